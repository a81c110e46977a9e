"""From an ontology file to an Ontology. Nothing here opens any other file, or the network."""

import json
import re
from pathlib import Path
from urllib.parse import quote

import pyoxigraph
from lxml import etree
from oxrdflib import OxigraphStore
from pyoxigraph import RdfFormat
from rdflib import OWL, RDF, Graph
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID

from kgterms.errors import InputError
from kgterms.ontology.model import Ontology
from kgterms.ontology.obo import read_obo
from kgterms.ontology.rdf import read_rdf
from kgterms.ontology.statements import Statements
from kgterms.readers.files import decode, read_bytes

ENDINGS = re.compile(r"(\.(gz|obo|owl|owx|ofn|rdfs?|skos|xml|ttl|turtle|trig|n3|nt|nq|json|jsonld|txt))+$", re.I)
MOST_QUOTED_TRIPLES = 2_000  # the parser's stack overflows on some thousands of them nested
EXPECTED = "Give SKOS, OWL or RDFS as Turtle, RDF/XML, N-Triples or JSON-LD, or an OBO file."

_COMMENT_LINES = r"(?:\s*+#.*+)*+\s*+"
_XML = re.compile(r"\s*<(\?xml|!|[\w.-]+(:[\w.-]+)?\s)")
_JSON = re.compile(r'\s*(\[\s*)?\{\s*["}]')
_OBO = re.compile(r"(?:\s*+!.*+)*+\s*+(\[(Term|Typedef)\]|[\w-]+: [^<]).*", re.I)
_OWL_SYNTAXES = {
    "OWL functional syntax": re.compile(_COMMENT_LINES + r"(Prefix|Ontology)\s*\("),
    "OWL Manchester syntax": re.compile(_COMMENT_LINES + r"(Prefix: \S*:\s+<|Ontology: <)"),
}
_QUAD = re.compile(_COMMENT_LINES + r'(<[^<>\s]*>|_:\S+) <[^<>\s]*> (<[^<>\s]*>|_:\S+|".*"\S*) <[^<>\s]*> ?\.')


def read_ontology(path: Path, *, language: str = "en") -> tuple[Ontology, list[str]]:
    """The ontology in a file, and the imports that it names, which are not loaded."""
    name = ENDINGS.sub("", path.name) or path.name
    statements = _read_statements(decode(read_bytes(path)), path, base=f"file:///{quote(name)}")
    if not statements.styles:
        imports = ", ".join(sorted(statements.imports))
        fix = f"It only imports {imports}: download those and import each." if imports else EXPECTED
        raise InputError(path, "it holds no concepts or classes", fix)
    return statements.to_ontology(name, language), sorted(set(statements.imports))


def _read_statements(text: str, path: Path, base: str) -> Statements:
    """The content decides the format: `.owl` alone is used for five of them."""
    for syntax, opening in _OWL_SYNTAXES.items():
        if opening.match(text):
            raise _needs_converting(path, syntax)
    if _OBO.match(text):
        return read_obo(text, path)
    if _XML.match(text):
        return _parse_rdf(_plain_xml(text, path), RdfFormat.RDF_XML, path, base)
    if _JSON.match(text):
        _check_json_ld(text, path)
        return _parse_rdf(text, RdfFormat.JSON_LD, path, base)
    if text.count("<<") > MOST_QUOTED_TRIPLES:
        cause = f"it quotes over {MOST_QUOTED_TRIPLES:,} triples, as RDF-star does"
        raise InputError(path, cause, "Save it as plain RDF.")
    # TriG takes in Turtle, which takes in N-Triples.
    return _parse_rdf(text, RdfFormat.N_QUADS if _QUAD.match(text) else RdfFormat.TRIG, path, base)


def _parse_rdf(source: str | bytes, syntax: RdfFormat, path: Path, base: str) -> Statements:
    """All of the file's graphs as one. Lenient, since published ontologies hold IRIs that are not quite valid."""
    store = pyoxigraph.Store()
    try:
        quads = pyoxigraph.parse(source, syntax, base_iri=base, lenient=True)
        store.extend(pyoxigraph.Quad(quad.subject, quad.predicate, quad.object) for quad in quads)
        return read_rdf(Graph(OxigraphStore(store=store), identifier=DATASET_DEFAULT_GRAPH_ID))
    except (SyntaxError, ValueError) as error:
        name = "Turtle" if syntax == RdfFormat.TRIG else syntax.name
        raise InputError(path, f"not valid {name}: {str(error.args[0])[:200]}", EXPECTED) from error


def _plain_xml(text: str, path: Path) -> bytes:
    """RDF/XML in UTF-8 with its own entities expanded. libxml2 bounds their growth, and reads no external one."""
    parser = etree.XMLParser(encoding="utf-8", resolve_entities="internal", no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        fix = "Mend it, or download it again. External entities are never read."
        raise InputError(path, f"not valid XML: {error.msg}", fix) from error
    if root.tag == f"{{{OWL}}}Ontology":
        raise _needs_converting(path, "OWL/XML")
    if str(RDF) not in root.nsmap.values():
        raise InputError(path, f"this is XML with the root <{etree.QName(root).localname}>, not RDF/XML", EXPECTED)
    return bytes(etree.tostring(root, encoding="utf-8"))


def _check_json_ld(text: str, path: Path) -> None:
    def refuse_remote_context(pairs: list[tuple[str, object]]) -> None:
        for key, value in pairs:
            if key in ("@context", "@import"):
                for address in value if isinstance(value, list) else [value]:
                    if isinstance(address, str):
                        fix = "kgterms never uses the network: paste that context into the file, or save it as Turtle."
                        raise InputError(path, f"its JSON-LD context is at {address}", fix)

    try:
        json.loads(text, object_pairs_hook=refuse_remote_context)
    except (ValueError, RecursionError) as error:
        raise InputError(path, f"not valid JSON: {error}", EXPECTED) from error


def _needs_converting(path: Path, syntax: str) -> InputError:
    command = f"robot convert --input {path.name} --output {path.stem}.ttl"
    return InputError(path, f"this is {syntax}, which is not RDF", f"Convert it with `{command}`.")
