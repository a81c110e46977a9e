"""IRIs: the project's own, and the short forms of other people's."""

import re
from urllib.parse import quote

from pyoxigraph import NamedNode

from kgterms.errors import KgtermsError
from kgterms.settings import Settings

OBO = "http://purl.obolibrary.org/obo/"
RESOLVERS = {"PMID": "https://pubmed.ncbi.nlm.nih.gov/", "doi": "https://doi.org/"}


def base_iri(settings: Settings) -> str:
    """What a term's id is appended to. Without a setting it is a placeholder made from the project's name."""
    base = settings.base_iri or f"https://example.org/{quote(settings.name, safe='')}/"
    return checked_iri(base if base.endswith(("/", "#", "_", ":")) else f"{base}/", "base_iri in settings.toml")


def checked_iri(iri: str, origin: str) -> str:
    try:
        NamedNode(iri)
    except ValueError as error:
        raise KgtermsError(f"{origin} is not an IRI: {iri!r}. Give a whole address, from https:// on.") from error
    return iri


def source_iri(source: str) -> str | None:
    """The address of a document that has a PMID or a DOI."""
    prefix, _, identifier = source.partition(":")
    return RESOLVERS[prefix] + quote(identifier) if prefix in RESOLVERS else None


def split_iri(iri: str) -> tuple[str, str]:
    """An IRI's namespace and local name. OBO ontologies end their namespace with an underscore."""
    namespace = re.match(rf"{re.escape(OBO)}[A-Za-z][A-Za-z0-9]*_(?=.)|.*[/#:](?=.)|", iri)
    assert namespace  # the last alternative is empty
    return iri[: namespace.end()], iri[namespace.end() :]


def obo_curie(iri: str) -> str | None:
    """`CL:0000084` for http://purl.obolibrary.org/obo/CL_0000084."""
    namespace, name = split_iri(iri)
    return f"{namespace[len(OBO) : -1]}:{name}" if namespace.startswith(OBO) and namespace.endswith("_") else None
