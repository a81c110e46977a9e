import shutil

import pytest
from hypothesis import settings

from kgterms import Project
from tests.support import EXAMPLES

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_inherited_project(monkeypatch):
    monkeypatch.delenv("KGTERMS_PROJECT", raising=False)


@pytest.fixture(scope="session")
def example_folder(tmp_path_factory):
    """The example project. Tests that change it take `example` instead."""
    folder = tmp_path_factory.mktemp("example") / "project"
    Project(folder).ingest(EXAMPLES / "abstracts.jsonl", ontology=EXAMPLES / "ontology.ttl")
    return folder


@pytest.fixture
def example(example_folder, tmp_path):
    with Project(shutil.copytree(example_folder, tmp_path / "example")) as project:
        yield project
