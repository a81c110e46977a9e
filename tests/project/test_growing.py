import json
import shutil

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kgterms.corpus
import kgterms.project.store
import kgterms.text
from kgterms import InputError, Project, ProjectError
from tests.support import abstracts, files_in, results, write_records
from tests.support import kgterms as run_kgterms

TEXTS = [f"{record['title']}\n\n{record['abstract']}" for record in abstracts()[:8]]
FRENCH = (
    "Les batteries sont utilisées dans la plupart des voitures, et nous avons montré que leur durée de vie dépend "
    "de la température. Il est donc important de les refroidir pendant la charge, mais cela coûte de l'énergie."
)


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "project") as opened:
        yield opened


def records(**texts):
    return [{"id": name, "text": TEXTS[number]} for name, number in texts.items()]


def document_ids(project):
    return sorted(row["id"] for row in project.query("MATCH (d:Document) RETURN d.id AS id"))


def stored_texts(project):
    return {text for path in project.path.glob("store/texts-*") for text in pl.read_parquet(path)["text"]}


def test_the_same_files_again_change_nothing(project, tmp_path):
    path = write_records(tmp_path / "a.jsonl", records(a=0, b=1))
    assert project.ingest(path).documents == (2, 0, 0)
    before = files_in(project.path)
    assert project.ingest(path).documents == (0, 0, 0)
    assert files_in(project.path) == before


def test_an_edit_replaces_a_record_and_only_sync_drops_one(project, tmp_path):
    path = write_records(tmp_path / "in" / "a.jsonl", records(a=0, b=1))
    other = write_records(tmp_path / "in" / "b.jsonl", records(c=2))
    project.ingest(path.parent, write_records(tmp_path / "input.jsonl", records(d=4)))
    write_records(path, records(a=3))
    other.unlink()
    assert project.ingest(path.parent).documents == (0, 1, 0)
    assert document_ids(project) == ["a", "b", "c", "d"]
    assert project.ingest(path.parent, sync=True).documents == (0, 0, 2)
    assert document_ids(project) == ["a", "d"]
    assert stored_texts(project) == {TEXTS[3], TEXTS[4]}


def test_sync_keeps_the_documents_of_a_file_that_became_unreadable(project, tmp_path):
    path = write_records(tmp_path / "in" / "a.jsonl", records(a=0))
    write_records(tmp_path / "in" / "b.jsonl", records(b=1))
    project.ingest(path.parent)
    path.write_text('{"id": "a", "text": ')
    summary = project.ingest(path.parent, sync=True)
    assert [skipped.path for skipped in summary.skipped] == ["in/a.jsonl"]
    assert document_ids(project) == ["a", "b"]
    assert "a.jsonl" in project.status()["skipped"][0]["cause"]
    write_records(path, records(a=0))
    project.ingest(path.parent)
    assert project.status()["skipped"] == []


def test_a_project_inside_the_ingested_folder_is_not_read(tmp_path):
    write_records(tmp_path / "a.jsonl", records(a=0))
    with Project(tmp_path / "kgterms-project") as project:
        project.ingest(tmp_path)
        summary = project.ingest(tmp_path, sync=True)
    assert (summary.files_read, summary.documents, summary.skipped) == (1, (0, 0, 0), [])


def test_a_paper_in_two_exports_counts_once_and_goes_with_its_last_source(project, tmp_path):
    short = [{"id": "x", "doi": "10.1000/abc", "text": TEXTS[0][:300]}]
    full = [{"id": "y", "doi": "https://doi.org/10.1000/ABC", "text": TEXTS[0]}]
    project.ingest(write_records(tmp_path / "short.jsonl", short), corpus="short")
    project.ingest(write_records(tmp_path / "full.jsonl", full), corpus="full")
    assert document_ids(project) == ["y"]
    project.remove(corpus="full")
    assert document_ids(project) == ["x"]
    assert project.remove(corpus="short") == 1
    assert stored_texts(project) == set()
    with pytest.raises(ProjectError, match="no documents"):
        project.terms()


def test_different_documents_that_share_an_id_are_both_kept(project, tmp_path):
    project.ingest(
        write_records(tmp_path / "one/a.jsonl", records(a=0)), write_records(tmp_path / "two/a.jsonl", records(a=1))
    )
    assert document_ids(project) == ["a", "a"]
    with pytest.raises(ProjectError, match=r"one/a\.jsonl#a, two/a\.jsonl#a"):
        project.remove("a")
    assert project.remove("one/a.jsonl#a") == 1
    assert stored_texts(project) == {TEXTS[1]}


def test_a_project_moves_with_its_files(tmp_path):
    Project(tmp_path / "old/project").ingest(write_records(tmp_path / "old/a.jsonl", records(a=0)))
    shutil.move(tmp_path / "old", tmp_path / "new")
    edited = write_records(tmp_path / "new/a.jsonl", records(a=1))
    assert Project(tmp_path / "new/project").ingest(edited).documents == (0, 1, 0)


def test_old_documents_are_never_tagged_again(project, tmp_path, monkeypatch):
    path = write_records(tmp_path / "a.jsonl", records(a=0, b=1, c=2))
    project.ingest(path)
    tagged, tag_texts = [], kgterms.text.tag_texts
    monkeypatch.setattr(
        kgterms.text, "tag_texts", lambda texts, model: tagged.extend(texts["text"]) or tag_texts(texts)
    )
    project.ingest(write_records(path, records(a=3, d=4)))
    project.remove("b")
    assert set(tagged) & set(TEXTS) == {TEXTS[3], TEXTS[4]}


def test_text_in_another_language_is_named(project, tmp_path):
    path = write_records(tmp_path / "a.jsonl", [*records(a=0), {"id": "fr", "text": FRENCH}])
    with pytest.raises(InputError, match="record fr: it is in French"):
        project.ingest(path, strict=True)
    assert [skipped.record for skipped in project.ingest(path).skipped] == ["fr"]
    assert document_ids(project) == ["a"]


def test_terms_of_one_corpus(project, tmp_path):
    bread = "The sourdough starter ferments slowly. A sourdough starter needs rye flour, not a lithium-ion battery."
    project.ingest(write_records(tmp_path / "a.jsonl", abstracts()[:20]), corpus="batteries")
    project.ingest(write_records(tmp_path / "b.jsonl", [{"id": "b", "text": bread}]), corpus="bread")
    rows = project.terms(corpus="bread", top=None)
    assert (rows[0]["term"], rows[0]["new"]) == ("sourdough starter", True)
    assert all(not row["new"] and row["elsewhere"] > 0 for row in rows if "battery" in row["term"])
    with pytest.raises(ProjectError, match="batteries, bread"):
        project.terms(corpus="cakes")


contents = st.dictionaries(st.sampled_from("abcd"), st.integers(0, len(TEXTS) - 1), min_size=1)
steps = st.tuples(st.sampled_from(["ingest", "ingest", "sync", "remove"]), st.sampled_from(["x", "y"]), contents)


@settings(max_examples=8)
@given(st.lists(steps, min_size=3, max_size=5))
def test_any_history_ends_as_a_fresh_build(tmp_path_factory, history):
    folder = tmp_path_factory.mktemp("history")
    expected = {}
    with Project(folder / "grown", workers=3) as grown, pytest.MonkeyPatch.context() as patch:
        for module in (kgterms.corpus, kgterms.project.store):
            patch.setattr(module, "SHARD_CHARACTERS", 2000)
        for action, name, content in history:
            if action == "remove" and name in expected:
                grown.remove(corpus=name)
                del expected[name]
            else:
                grown.ingest(
                    write_records(folder / f"{name}.jsonl", records(**content)), corpus=name, sync=action == "sync"
                )
                expected[name] = content if action == "sync" else expected.get(name, {}) | content
        found = results(grown)
    with Project(folder / "fresh", workers=1) as fresh:
        for name, content in sorted(expected.items(), reverse=True):
            fresh.ingest(write_records(folder / f"{name}.jsonl", records(**content)[::-1]), corpus=name)
        assert found == (results(fresh) if expected else None)


def test_an_ontology_replaces_its_earlier_version_but_not_a_namesake(project, tmp_path):
    def imported(*names):
        concepts = (f'<https://example.org/{name}> a skos:Concept ; skos:prefLabel "{name}" .' for name in names)
        (tmp_path / "my.ttl").write_text("@prefix skos: <http://www.w3.org/2004/02/skos/core#> ." + "".join(concepts))
        return project.import_ontology(tmp_path / "my.ttl").name, project.status()["concepts"]

    assert imported("anode", "cathode") == ("my", 2)
    assert imported("rye", "wheat", "spelt") == ("my-2", 5)
    assert imported("anode") == ("my", 4)


def test_standard_input_never_replaces_a_record(project):
    for number in (0, 1):
        run = run_kgterms("ingest", "-", "--project", project.path, input=json.dumps(records(a=number)[0]))
        assert "1 document added" in run.stdout
    assert project.status()["sources"] == [{"corpus": "default", "path": "<input>", "records": 2, "documents": 2}]
    assert project.remove("-") == 2
