"""rdflib's triples as bytes that are the same from run to run."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import pyoxigraph
from rdflib import DCTERMS, OWL, PROV, RDF, RDFS, SKOS, Literal
from rdflib.term import Node

from kgterms.errors import KgtermsError
from kgterms.exports.options import SYNTAXES

Triple = tuple[Node, Node, Node]

PREFIXES = {"dcterms": DCTERMS, "owl": OWL, "prov": PROV, "rdf": RDF, "rdfs": RDFS, "skos": SKOS}
# What a subject's description opens with, for people who read the file.
LEADING = (RDF.type.n3(), SKOS.prefLabel.n3(), RDFS.label.n3())


def rdf_format(syntax: str | None, output: Path) -> pyoxigraph.RdfFormat:
    """The format that was asked for, else the one that the file's ending stands for."""
    by_ending = {ending: name for name, endings in SYNTAXES.items() for ending in endings}
    name = syntax or by_ending.get(output.suffix.lower())
    if name not in SYNTAXES:
        problem = f"{syntax!r} is not an RDF syntax" if syntax else f"{output}: its ending names no RDF syntax"
        raise KgtermsError(f"{problem}. Use one of {', '.join(by_ending)}, or --syntax {'|'.join(SYNTAXES)}.")
    format = pyoxigraph.RdfFormat.from_extension(SYNTAXES[name][0].lstrip("."))
    assert format
    return format


def serialise(triples: Iterable[Triple], format: pyoxigraph.RdfFormat, prefixes: dict[str, str]) -> bytes:
    """Sort the triples and hand them to Oxigraph's writers: rdflib's own are slower, and only Turtle has an order."""
    written = cache(_as_ntriples)
    descriptions = defaultdict(list)
    for subject, predicate, value in triples:
        descriptions[written(subject)].append(f"{written(predicate)} {written(value)} .\n")
    text = "".join(
        f"{subject} {statement}"
        for subject in sorted(descriptions, key=lambda iri: (len(iri), iri))  # T9 before T10
        for statement in sorted(descriptions[subject], key=lambda line: (not line.startswith(LEADING), line))
    )
    ordered = pyoxigraph.parse(text, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)
    namespaces = {prefix: str(namespace) for prefix, namespace in PREFIXES.items()} | prefixes
    return pyoxigraph.serialize(ordered, format=format, prefixes=namespaces) or b""


def _as_ntriples(node: Node) -> str:
    if not isinstance(node, Literal):
        return f"<{node}>"
    datatype = pyoxigraph.NamedNode(node.datatype) if node.datatype else None
    return str(pyoxigraph.Literal(str(node), language=node.language, datatype=datatype))
