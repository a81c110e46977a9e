from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgterms.errors import InputError
from kgterms.ontology.obo import OBO_BASE, read_obo
from kgterms.ontology.reading import read_ontology

SAMPLE = r"""format-version: 1.2
ontology: demo
import: http://example.org/other.obo
idspace: LOCAL http://example.org/local# "our own"

! a comment
[Term]
id: EX:1
name: organ {source="a book"} ! the root
def: "A \"part\" of a body! Or so." [PMID:1]
is_a: BFO:0000040 ! in another file

[Term]
id: EX:2
name: Ménière\, heart
synonym: "cor" EXACT LATIN []
synonym: "pump" []
broad_synonym: "muscle" []
is_a: EX:1 {inferred="true"} ! organ
relationship: part_of EX:3
intersection_of: EX:3

[Term]
id: LOCAL:3
name: left heart
intersection_of: EX:2 ! heart
intersection_of: part_of EX:1

[Term]
id: EX:4
name: obsolete ticker
is_obsolete: true
replaced_by: EX:2

[Typedef]
id: part_of
name: part of
"""
ORGAN, HEART, OLD, LEFT = f"{OBO_BASE}EX_1", f"{OBO_BASE}EX_2", f"{OBO_BASE}EX_4", "http://example.org/local#3"


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE.encode(),
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("\n", "\r\n").encode("cp1252"),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.replace("\n\n", "\n").replace("\n", " \t\n").strip().encode(),
    ],
    ids=["plain", "bom", "utf-16", "windows", "mac", "spacing"],
)
def test_sample(tmp_path, data):
    (tmp_path / "demo.txt").write_bytes(data)
    ontology, imports = read_ontology(tmp_path / "demo.txt")
    assert ontology.concepts.select("iri", "label", "definition", "obsolete", "replaced_by").rows() == [
        (LEFT, "left heart", None, False, None),
        (ORGAN, "organ", 'A "part" of a body! Or so.', False, None),
        (HEART, "Ménière, heart", None, False, None),
        (OLD, "obsolete ticker", None, True, HEART),
    ]
    assert ontology.parents.rows() == [(LEFT, HEART), (ORGAN, f"{OBO_BASE}BFO_0000040"), (HEART, ORGAN)]
    kinds = dict(ontology.labels.filter(iri=HEART).select("label", "kind").rows())
    assert kinds == {"Ménière, heart": "preferred", "cor": "exact", "pump": "related", "muscle": "broad"}
    assert imports == ["http://example.org/other.obo"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("\n[Term]\nname: heart", "line 2: .*no id"), ('[Term]\nid: EX:1\nsynonym: "cor EXACT', "line 3: .*quotes")],
)
def test_faults_name_their_line(text, message):
    with pytest.raises(InputError, match=message):
        read_obo(text, Path("demo.obo"))


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_any_escaped_synonym_comes_back(synonym):
    escaped = synonym.replace("\\", "\\\\").replace('"', '\\"')
    found = read_obo(f'[Term]\nid: EX:1\nsynonym: "{escaped}" NARROW []', Path("demo.obo"))
    assert found.labels == [(ORGAN, synonym, "narrow", "")]


EDITS = st.tuples(st.integers(0, len(SAMPLE)), st.integers(0, 12), st.text('"\\![]{}:= \n<a', max_size=4))


@settings(max_examples=150)
@given(st.lists(EDITS, max_size=8))
def test_damaged_files_are_read_or_refused(edits):
    text = SAMPLE
    for start, length, insert in edits:
        text = text[:start] + insert + text[start + length :]
    try:
        ontology = read_obo(text, Path("demo.obo")).to_ontology("demo", "en")
    except InputError as error:
        assert error.place.startswith("demo.obo, line ")
    else:
        assert ontology.concepts["iri"].is_unique().all()
        assert ontology.concepts["label"].str.len_chars().gt(0).all()
        assert not ontology.concepts["iri"].str.contains(r'[\s<>"{}\\]').any()
        assert {*ontology.parents["iri"], *ontology.labels["iri"]} <= set(ontology.concepts["iri"])
