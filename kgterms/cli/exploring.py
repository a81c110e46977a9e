"""Commands that list terms and their links."""

import json
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kgterms import KgtermsError, Project
from kgterms.cli.common import (
    FOLDER,
    All,
    As,
    Background,
    Folder,
    Top,
    abridged,
    assignments,
    command_group,
    given,
    limit,
    opened,
)
from kgterms.cli.output import Format, print_json, print_rows, print_table
from kgterms.cli.term_page import print_term_page, term_page_rows
from kgterms.measures import LINK_COLUMNS
from kgterms.terms.names import RANKERS

app = command_group()

Term = Annotated[str, Argument(help="Any spelling of a term, or its id.")]
By = Annotated[str, Option(metavar="MEASURE", help=f"Rank by one of: {', '.join(LINK_COLUMNS)}.")]

LINK = ("term", "related", "score", "ls", "ss", "cs", "cls")
RANKER_HELP = f"One of {', '.join(RANKERS)}, or a vote such as 2*weirdness+tfidf."


@app.command()
def terms(
    ranker: Annotated[str | None, Option(metavar="NAME", help=RANKER_HELP)] = None,
    corpus: Annotated[str | None, Option(metavar="NAME", help="What is characteristic of this corpus.")] = None,
    background: Background = None,
    top: Top = 50,
    everything: All = False,
    format: As = Format.table,
    folder: Folder = FOLDER,
) -> None:
    """List the terms, best first. --all includes those seen once."""
    with opened(folder) as project:
        rows = project.terms(top=None if everything else top, ranker=ranker, corpus=corpus, background=background)
    print_rows(
        rows, format, ("term", "acronym", "score", "frequency", "documents", *(("elsewhere", "new") if corpus else ()))
    )


@app.command()
def keywords(
    document: Annotated[str | None, Argument(help="A document's id. Default: every document.")] = None,
    top: Top = 10,
    everything: All = False,
    format: As = Format.table,
    folder: Folder = FOLDER,
) -> None:
    """List the most telling terms of each document."""
    with opened(folder) as project:
        rows = project.keywords(document, top=None if everything else top)
    print_rows(rows, format, ("document", "term", "score"))


@app.command()
def show(term: Term, format: As = Format.table, folder: Folder = FOLDER) -> None:
    """Show a term's variants, scores, sentences and patterns."""
    with opened(folder) as project:
        page = project.show(term)
    if format == Format.table:
        print_term_page(page)
    elif format == Format.json:
        print_json(page)
    else:
        print_rows(term_page_rows(page), format)


@app.command()
def related(
    term: Term,
    by: By = "score",
    weights: Annotated[str | None, Option(metavar="cs=A,ls=B,ss=C", help="Re-rank with these weights.")] = None,
    top: Top = 10,
    everything: All = False,
    format: As = Format.table,
    folder: Folder = FOLDER,
) -> None:
    """List a term's neighbours, and why they are related."""
    with opened(folder) as project:
        rows = project.related(term, top=None if everything else top, by=by, weights=weights)
    print_rows(rows, format, list(dict.fromkeys((*LINK, by))), note="why")


@app.command()
def compare(
    term: Term,
    other: Term,
    top: Top = None,
    everything: All = False,
    format: As = Format.table,
    folder: Folder = FOLDER,
) -> None:
    """Show every measure for any two terms."""
    with opened(folder) as project:
        row = project.compare(term, other)
    print_rows([row][: None if everything else top], format, ("term", "related", *LINK_COLUMNS), note="why")


@app.command()
def links(
    by: By = "score", top: Top = 10, everything: All = False, format: As = Format.table, folder: Folder = FOLDER
) -> None:
    """List every term's neighbours, best first. --top counts for each term."""
    with opened(folder) as project:
        rows = project.links(by=by, top=None if everything else top)
    print_rows(rows, format, list(dict.fromkeys((*LINK, by))))


@app.command()
def acronyms(top: Top = None, everything: All = False, format: As = Format.table, folder: Folder = FOLDER) -> None:
    """List acronyms as each document defines them."""
    with opened(folder) as project:
        rows = project.acronyms(top=limit(top, everything, format, 50))
    print_rows(rows, format, ("document", "short", "long"))


@app.command()
def clusters(
    method: Annotated[str | None, Option(metavar="ward|single", help="Ward's method, or nearest neighbour.")] = None,
    count: Annotated[int | None, Option(min=1, metavar="N", help="Cut into this many clusters.")] = None,
    height: Annotated[float | None, Option(min=0, metavar="H", help="Cut the tree at this height.")] = None,
    dendrogram: Annotated[Path | None, Option(metavar="FILE", help="Draw the tree, as PNG, SVG or PDF.")] = None,
    keep: Annotated[bool, Option("--keep", help="Use this method and cut in the graph and the exports.")] = False,
    top: Top = None,
    everything: All = False,
    format: As = Format.table,
    folder: Folder = FOLDER,
) -> None:
    """List groups of similar terms. --top counts clusters."""
    with opened(folder) as project:
        if keep:
            project.settings(**given(cluster_method=method, cluster_count=count, cluster_height=height))
        rows = project.clusters(method=method, count=count, height=height, dendrogram=dendrogram)
    groups = [list(members) for _, members in groupby(rows, itemgetter("cluster"))][
        : limit(top, everything, format, 25)
    ]
    if format == Format.table:
        listed = [
            group[0] | {"size": len(group), "members": abridged([row["term"] for row in group], 30)} for group in groups
        ]
        print_table(listed, ("cluster", "size", "label"), note="members")
    else:
        print_rows([row for group in groups for row in group], format, ("cluster", "label", "term"))


@app.command()
def query(
    cypher: Annotated[str | None, Argument(help="A query that only reads.")] = None,
    name: Annotated[str | None, Option("--name", metavar="NAME", help="Run a named query instead.")] = None,
    param: Annotated[list[str] | None, Option(metavar="NAME=VALUE", help="A parameter. Repeatable.")] = None,
    list_names: Annotated[bool, Option("--list", help="Describe the named queries.")] = False,
    top: Top = None,
    everything: All = False,
    format: As = Format.table,
    folder: Folder = FOLDER,
) -> None:
    """Run Cypher on the graph."""
    if list_names:
        return print_rows(Project.named_queries(), format, ("name", "parameters"), note="description")
    if (cypher is None) == (name is None):
        raise KgtermsError("Give a Cypher query or --name, one of the two. `kgterms query --list` has the names.")
    parameters = assignments(param or ())
    with opened(folder) as project:
        if cypher is None:
            rows = project.named_query(str(name), parameters)
        else:
            rows = project.query(cypher, {key: _literal(value) for key, value in parameters.items()})
    return print_rows(rows[: None if everything else top], format)


def _literal(text: str) -> object:
    """A number, list or quoted string as JSON has them; anything else is text."""
    try:
        return json.loads(text)
    except ValueError:
        return text
