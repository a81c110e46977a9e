"""What a user can ask of an export."""

from dataclasses import dataclass

SYNTAXES = {
    "turtle": (".ttl",),
    "rdfxml": (".rdf", ".xml", ".owl"),
    "jsonld": (".jsonld", ".json"),
    "ntriples": (".nt",),
}


@dataclass(frozen=True)
class ExportOptions:
    """Each field is the option of that name of `kgterms export`."""

    syntax: str | None = None  # one of SYNTAXES; by default the file's ending decides
    links: bool = False  # also write the weighted links and their provenance, in a file beside the output
    additions: bool = False  # only what the imported ontology lacks
    accepted_only: bool = False
    id_range: str | None = None  # ids for new concepts, such as "EX:0001000-0001999"
    license: str | None = None  # an IRI
    neighbours: int = 10  # how many of each term's best links are used
    min_confidence: float = 0.5  # that a proposed parent needs, unless a curator accepted the term
