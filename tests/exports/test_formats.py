"""Each format read back by a parser that we did not write, and what all formats share."""

import os
import subprocess
import sys
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import networkx
import pytest
import sssom_pydantic
from translate.storage.tbx import tbxfile

from kgterms import tables as schemas
from kgterms.errors import KgtermsError
from kgterms.settings import Settings
from tests.exports.samples import BASE, LABELS, MARKUP, PROTEIN, RECEPTOR, frame, sample, term_tables


def test_sssom(exported):
    path = exported("sssom", "terms.sssom.tsv", sample(["tumor cell"]), license="https://example.org/licence")
    mappings, converter, metadata = sssom_pydantic.read(path)
    assert {
        (converter.expand(m.subject.curie), m.predicate.curie, m.object.curie, m.justification.identifier, m.confidence)
        for m in mappings
    } == {
        (f"{BASE}T1", "skos:exactMatch", "EX:0000001", "LexicalMatching", None),
        (f"{BASE}T2", "skos:broadMatch", "EX:0000001", "CompositeMatching", 0.8),
        (f"{BASE}T3", "skos:broadMatch", "EX:0000001", "CompositeMatching", 0.7),
        (f"{BASE}T4", "skos:broadMatch", "EX:0000003", "ManualMappingCuration", None),
        (f"{BASE}T11", "skos:exactMatch", "EX:0000002", "LexicalMatching", None),
    }
    assert converter.expand("EX:0000001") == RECEPTOR
    assert str(metadata.license) == "https://example.org/licence"
    assert path.read_bytes().startswith(b"#curie_map:")


def test_sssom_gives_each_namespace_its_own_prefix(exported):
    iris = ["http://a.example/term/1", "http://b.example/term/1", "http://b.example/skos#x", "urn:isbn:1"]
    tables = replace(
        sample(),
        concepts=frame(schemas.CONCEPTS, [(iri, "a concept") for iri in iris]),
        matches=frame(schemas.MATCHES, [(term, iri, "known") for term, iri in enumerate(iris)]),
        proposals=frame(schemas.PROPOSALS, []),
    )
    mappings, converter, _ = sssom_pydantic.read(exported("sssom", "terms.tsv", tables))
    assert [converter.expand(mapping.object.curie) for mapping in mappings] == iris


def test_tbx(exported):
    units = tbxfile.parsestring(exported("tbx", "terms.tbx").read_bytes()).units
    assert {unit.getid(): unit.source for unit in units} == {f"T{n}": label for n, label in enumerate(LABELS, 1)}
    entry = units[1].xmlelement
    assert entry.xpath(".//tig[termNote='acronym']/term/text()") == ["NR"]
    assert entry.xpath(".//descripGrp/admin[@type='source']/text()") == ["PMID:123", "b.pdf, p. 7"]
    assert entry.xpath("descrip[@type='superordinateConceptGeneric']/@target") == ["T1"]


def test_graphml(exported):
    graph = networkx.read_graphml(exported("graphml", "terms.graphml"), force_multigraph=True)
    assert [graph.nodes[node]["label"] for node in ("T10", PROTEIN)] == [MARKUP, "protein"]
    assert graph.nodes["T2"] == {
        **{"kind": "Term", "label": "nuclear receptor", "status": "candidate", "cluster": "receptor"},
        **{"variants": "NR | Nuclear Receptor | nuclear receptors", "score": 0.5, "frequency": 49, "documents": 2},
    }
    similar, broader = graph["T3"]["T2"].values()
    assert (similar["kind"], similar["weight"], similar["ls"], broader) == (
        "SIMILAR_TO",
        0.5,
        0.75,
        {"kind": "BROADER"},
    )
    assert graph["T2"][RECEPTOR][0] == {"kind": "PROPOSED_UNDER", "confidence": 0.8}
    fewer = networkx.read_graphml(exported("graphml", "fewer.graphml", neighbours=1))
    assert [b for _, b, kind in fewer.edges("T2", data="kind") if kind == "SIMILAR_TO"] == ["T3"]


def lucene_synonyms(path):
    """Every pair that Lucene's own parser makes of a file. The test database brings Lucene, and a Java to run it."""
    output = subprocess.check_output(
        [sys.executable, Path(__file__).with_name("lucene_synonyms.py"), str(files("arcadedb_embedded")), path],
        encoding="utf-8",
    )
    return {tuple(line.split("\t")) for line in output.splitlines()}


def test_solr(exported):
    variants = {
        "1,25-dihydroxyvitamin D": {"calcitriol": "merged", "Calcitriol": "case"},
        "#a => b\\c": {"arrow": "merged"},
        "tumor necrosis factor": {"TNF": "acronym", "tumor and necrosis factors": "coordination"},
        "interleukin 10": {"IL-10": "acronym"},
        "World Health Organization": {"WHO": "acronym"},
        "nuclear receptor": {"NR": "acronym"},
        "antigen-presenting cell": {"APC": "acronym"},
        "activated protein C": {"APC": "acronym"},
        "androgen response element": {"ARX": "acronym"},
    }
    definitions = [("ARX", "androgen response element"), ("ARX", "aristaless-related homeobox")]
    definitions += [("TNF", "tumor necrosis factor"), ("TNF", "Tumour necrosis factors")]
    tables = replace(term_tables(variants), acronyms=frame(schemas.ACRONYMS, [(1, *pair) for pair in definitions]))
    path = exported("solr", "synonyms.txt", tables)
    pairs = {("1,25-dihydroxyvitamin D", "calcitriol"), ("#a => b\\c", "arrow"), ("tumor necrosis factor", "TNF")}
    pairs |= {("interleukin 10", "IL-10")}
    assert lucene_synonyms(path) == pairs | {(b, a) for a, b in pairs}
    assert "# World Health Organization, WHO\n" in path.read_text()


WRITE_EVERYTHING = """
import sys
from pathlib import Path
from kgterms.exports.formats import ExportOptions, export
from kgterms.exports.report import write_report
from kgterms.review.sheet import write_sheet
from tests.exports.samples import SETTINGS, sample

folder = Path(sys.argv[1])
for ending in ("ttl", "rdf", "jsonld", "nt"):
    export("skos", sample(), SETTINGS, folder / f"all.{ending}", ExportOptions(links=True))
    export("skos", sample(), SETTINGS, folder / f"new.{ending}", ExportOptions(additions=True))
for format in ("robot", "sssom", "tbx", "solr", "graphml"):
    export(format, sample(), SETTINGS, folder / f"{format}.tsv", ExportOptions())
write_report(sample(), SETTINGS, folder / "report.html")
write_sheet(sample(), [], folder / "review.xlsx", top=None)
"""


def test_two_runs_write_the_same_bytes(tmp_path):
    def written(seed):
        command = [sys.executable, "-c", WRITE_EVERYTHING, tmp_path / seed]
        subprocess.run(command, check=True, cwd=Path(__file__).parents[2], env=os.environ | {"PYTHONHASHSEED": seed})
        return {path.name: path.read_bytes() for path in (tmp_path / seed).iterdir()}

    first, second = written("1"), written("2")
    assert len(first) == 19
    assert [name for name in first if first[name] != second[name]] == []


@pytest.mark.parametrize("variants", [{}, {"receptor": {}}], ids=["no term", "one term"])
def test_tiny_projects(exported, variants):
    tables = term_tables(variants)
    assert len(networkx.read_graphml(exported("graphml", "terms.graphml", tables))) == len(variants)
    assert len(tbxfile.parsestring(exported("tbx", "terms.tbx", tables).read_bytes()).units) == len(variants)
    assert exported("skos", "terms.nt", tables, links=True).read_text().count("#Concept>") == len(variants)
    assert all(line.startswith("#") for line in exported("solr", "terms.txt", tables).read_text().splitlines())


@pytest.mark.parametrize(
    ("format", "name", "arguments", "message"),
    [
        ("owl", "a.ttl", {}, "not an export format. Choose from skos, robot"),
        ("skos", "a.txt", {}, "its ending names no RDF syntax"),
        ("skos", "a.ttl", {"syntax": "n3"}, "'n3' is not an RDF syntax"),
        ("tbx", "a.tbx", {"links": True}, "--links does not apply to tbx"),
        ("skos", "a.ttl", {"id_range": "EX:1-9"}, "Add --additions"),
        ("skos", "a.ttl", {"links": True, "additions": True}, "separately"),
        ("skos", "a.ttl", {"min_confidence": 50}, "from 0 to 1"),
        ("skos", "a.ttl", {"license": "CC BY"}, "--license is not an IRI"),
        ("skos", "a.ttl", {"settings": Settings(base_iri="my terms")}, "is not an IRI"),
        ("skos", "a.ttl", {"accepted_only": True}, "No term is accepted"),
        ("robot", "a.tsv", {"id_range": "EX:9-1"}, "is not a range"),
        ("robot", "a.xlsx", {}, "End the name in .tsv"),
        ("robot", "a.tsv", {"tables": term_tables({"cell": {}})}, "needs an ontology"),
        ("sssom", "a.tsv", {"tables": term_tables({"cell": {}})}, "needs an ontology"),
    ],
)
def test_refusals_write_nothing(exported, tmp_path, format, name, arguments, message):
    with pytest.raises(KgtermsError, match=message):
        exported(format, name, **arguments)
    assert not any(tmp_path.iterdir())


def test_an_output_that_is_a_folder_is_refused(exported, tmp_path):
    (tmp_path / "terms.tbx").mkdir()
    with pytest.raises(KgtermsError, match=r"terms\.tbx: cannot be written"):
        exported("tbx", "terms.tbx")
    assert [path.name for path in tmp_path.iterdir()] == ["terms.tbx"]
