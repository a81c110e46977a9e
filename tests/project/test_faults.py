"""Whatever happens to a command, the project is the old one or the new one, whole."""

import errno
import json
import os
import shutil
import subprocess
import sys
import threading

import pytest

from kgterms import InputError, KgtermsError, Project, ProjectError
from kgterms.project.folder import Folder
from tests.support import ROOT, abstracts, files_in, kgterms, results, write_records

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


@pytest.fixture(scope="module")
def change(tmp_path_factory):
    """A project, a file that edits one of its documents and adds another, and the results before and after."""
    folder = tmp_path_factory.mktemp("change")
    first, second, third, fourth = abstracts()[:4]
    with Project(folder / "old") as old:
        old.ingest(write_records(folder / "a.jsonl", [first, second]))
        path = write_records(folder / "a.jsonl", [third | {"id": first["id"]}, fourth])
        with Project(shutil.copytree(old.path, folder / "new")) as new:
            new.ingest(path, max_terms=30)
            return old.path, path, results(old), results(new)


def copy_of(change, name):
    return shutil.copytree(change[0], change[0].with_name(name))


def assert_whole(folder, change):
    """Returns whether the change was made."""
    with Project(folder) as project:
        found = results(project)
        assert found in change[2:]
        assert (project.settings().max_terms == 30) == (found == change[3])
        project.ingest(change[1], max_terms=30)
        assert results(project) == change[3]
    assert not [*folder.glob("*/*.unfinished"), *folder.glob(".kgterms-staging"), *folder.glob(".kgterms-committed")]
    return found == change[3]


def stopped_copies(original, path, stop, stride):
    command = [sys.executable, "-m", "tests.project.stopper", original, path, stop, str(stride)]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True, timeout=500)
    assert "Traceback" not in run.stderr, run.stderr
    return list(original.parent.glob(f"{original.name}-{stop}-*"))


@posix
@pytest.mark.parametrize(("stop", "stride"), [("SIGKILL", 1), ("SIGINT", 4)])
def test_a_stopped_ingest_leaves_the_old_or_the_new_project(change, stop, stride):
    made = [assert_whole(folder, change) for folder in stopped_copies(*change[:2], stop, stride)]
    assert min(made.count(True), made.count(False)) >= 2


@posix
@pytest.mark.parametrize("room", [100, 6_000, 200_000])
def test_a_disk_that_takes_no_more(change, room):
    import resource

    folder = copy_of(change, f"full-{room}")
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))  # noqa: E731
    run = kgterms("ingest", change[1], "--project", folder, preexec_fn=limit, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert run.returncode == 1
    assert run.stderr.splitlines() == [
        f"Error: {folder}: {os.strerror(errno.EFBIG)}. The project is whole; make room and try again."
    ]
    assert not assert_whole(folder, change)


@posix
def test_a_killed_first_ingest_leaves_a_folder_that_can_be_used(change):
    folders = stopped_copies(change[0].with_name("first"), change[1], "SIGKILL", 3)
    assert len(folders) > 3
    for folder in folders:
        with Project(folder) as project:
            project.ingest(change[1], max_terms=30)
            assert project.status()["documents"] == 2


def test_a_second_writer_is_refused_while_readers_carry_on(example, tmp_path):
    expected = example.terms(top=3)
    with Folder(example.path).locked():
        second = kgterms("remove", "--corpus", "default", "--project", example.path)
        reader = kgterms("terms", "--top", 3, "--format", "json", "--project", example.path)
    assert (second.returncode, "another command is changing it" in second.stderr) == (1, True)
    assert json.loads(reader.stdout) == expected


def test_readers_see_one_build_or_the_other(change):
    folder = copy_of(change, "busy")
    writer = threading.Thread(target=lambda: [Project(folder).settings(max_terms=count) for count in (10, 20, 10, 20)])
    with Project(folder) as reader:
        seen = [reader.status()["terms"]]
        writer.start()
        while writer.is_alive():
            with Project(folder) as fresh:
                seen.append(fresh.query("MATCH (t:Term) RETURN count(t) AS terms")[0]["terms"])
        assert set(seen) <= {seen[0], 10, 20}
        assert reader.status()["terms"] == 20


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "bad.jsonl"), ("", "bad.jsonl"), ('{"id": "a", "text": "Fine."}\n{"id": ', r"bad\.jsonl.*2")],
)
def test_bad_input_leaves_everything_as_it_was(change, tmp_path, content, message):
    path = tmp_path / "bad.jsonl"
    if content is not None:
        path.write_text(content)
    old = shutil.copytree(change[0], tmp_path / "old")
    before = files_in(old)
    for folder in (old, tmp_path / "new"):
        with pytest.raises(InputError, match=message):
            Project(folder).ingest(path, max_terms=5)
    assert files_in(old) == before
    assert not (tmp_path / "new").exists()


def test_a_folder_that_is_not_ours_is_left_alone(change, tmp_path):
    (tmp_path / "settings.toml").write_text("mine")
    with pytest.raises(ProjectError, match="not a kgterms project"):
        Project(tmp_path).ingest(change[1])
    assert [path.name for path in tmp_path.iterdir()] == ["settings.toml"]


def test_files_that_a_user_keeps_in_the_project_stay(change):
    folder = copy_of(change, "notes")
    notes = [folder / "notes.txt", folder / "store" / "notes.txt", folder / "derived" / "notes.txt"]
    for note in notes:
        note.write_text("mine")
    Project(folder).remove(corpus="default")
    assert all(note.exists() for note in notes)


def test_what_is_derived_is_rebuilt_when_missing_or_outdated(change):
    folder = copy_of(change, "cloned")
    shutil.rmtree(folder / "derived")
    with Project(folder) as project:
        assert results(project) == change[2]
        (folder / "settings.toml").write_text("max_terms = 7\n" + (folder / "settings.toml").read_text())
        assert project.status()["terms"] == 7


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("kgterms.json", '{"format": 99}', "later kgterms"),
        ("kgterms.json", "<<<<<<< HEAD", "kgterms.json: not a kgterms manifest"),
        ("settings.toml", "max_terms = -1", "settings.toml: max_terms cannot be -1"),
        ("settings.toml", "maxterms = 1", "no setting 'maxterms'"),
        ("decisions.tsv", "term\taction\tvalue\nanode\tburn\t\n", "decisions.tsv: 'burn' is not an action"),
        ("ids.tsv", "id\tkey\twords\n=======\n", "ids.tsv: row 2"),
    ],
)
def test_a_damaged_or_later_project_is_refused_untouched(change, tmp_path, name, content, message):
    folder = shutil.copytree(change[0], tmp_path / "project")
    (folder / name).write_text(content)
    before = files_in(folder)
    with pytest.raises(KgtermsError, match=message):
        Project(folder).ingest(change[1])
    assert files_in(folder) == before
