"""Commands that send the terminology elsewhere."""

from typing import Annotated

from typer import Argument, Option

from kgterms import KgtermsError
from kgterms.cli.common import FOLDER, Folder, Output, command_group, given, opened
from kgterms.exports.formats import FORMATS

app = command_group()


@app.command()
def export(
    format: Annotated[str, Argument(metavar="FORMAT", help=f"One of {', '.join(FORMATS)}, neo4j-import.")],
    output: Output,
    syntax: Annotated[str | None, Option(metavar="NAME", help="The RDF syntax. Default: by the file's ending.")] = None,
    base: Annotated[str | None, Option(metavar="IRI", help="The base of the concepts' IRIs. It is kept.")] = None,
    links: Annotated[bool, Option("--links", help="SKOS: write weighted links and provenance beside it.")] = False,
    additions: Annotated[bool, Option("--additions", help="SKOS: only what the ontology lacks, in its style.")] = False,
    accepted_only: Annotated[bool, Option("--accepted-only", help="Only the terms accepted in review.")] = False,
    neighbours: Annotated[int | None, Option(min=0, metavar="N", help="Related terms for each term.")] = None,
    min_confidence: Annotated[float | None, Option(min=0, max=1, metavar="P", help="Of an unreviewed parent.")] = None,
    id_range: Annotated[str | None, Option(metavar="EX:0001-0999", help="Where new classes' ids come from.")] = None,
    license: Annotated[str | None, Option(metavar="IRI", help="The licence to state.")] = None,
    folder: Folder = FOLDER,
) -> None:
    """Write the terminology as SKOS, or for another tool."""
    options = given(
        syntax=syntax, neighbours=neighbours, min_confidence=min_confidence, id_range=id_range, license=license
    )
    with opened(folder) as project:
        if base is not None:
            project.settings(base_iri=base)
        files = project.export(format, output, links=links, additions=additions, accepted_only=accepted_only, **options)
    print(f"Wrote {' and '.join(map(str, files))}.")


@app.command()
def report(output: Output, folder: Folder = FOLDER) -> None:
    """Write one HTML page to explore and review the terms."""
    with opened(folder) as project:
        project.report(output)
    print(f"Wrote {output}. Open it in a browser.")


@app.command()
def publish(
    neo4j: Annotated[str | None, Option(metavar="URI", help="The server. Default: the one last published to.")] = None,
    database: Annotated[str | None, Option(metavar="NAME", help="Default: the server's own default.")] = None,
    embedded: Annotated[bool, Option("--embedded", help="Stop using Neo4j, and leave what is there.")] = False,
    folder: Folder = FOLDER,
) -> None:
    """Send the graph to Neo4j, as NEO4J_USERNAME with NEO4J_PASSWORD."""
    if embedded and (neo4j or database):
        raise KgtermsError("Give --embedded or a Neo4j server, not both.")
    with opened(folder) as project:
        if embedded:
            project.detach()
        outcome = (
            "The project answers from its embedded graph." if embedded else project.publish(neo4j, database=database)
        )
    print(outcome)
