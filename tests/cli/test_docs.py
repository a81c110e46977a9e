import re
import shlex
import shutil

import pytest
import rdflib
from rdflib import SKOS

from tests.cli.reference import PAGE, reference
from tests.support import EXAMPLES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def code(page, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL))


@pytest.fixture
def follow(run, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")

    def commands_of(page):
        lines = [line for line in code(page, "console").splitlines() if line.startswith("kgterms ")]
        assert lines
        for line in lines:
            assert run(*shlex.split(line, comments=True)[1:]).strip(), line

    return commands_of


def test_the_readme(follow):
    follow("README.md")


def test_enriching_an_ontology(follow):
    follow("docs/enriching-an-ontology.md")
    additions, original = rdflib.Graph().parse("additions.ttl"), rdflib.Graph().parse(EXAMPLES / "ontology.ttl")
    parents = set(additions.objects(None, SKOS.broader))
    assert parents & set(original.subjects())
    assert all((parent, SKOS.prefLabel, None) in additions + original for parent in parents)


def test_building_a_thesaurus(follow):
    follow("docs/building-a-thesaurus.md")
    thesaurus = rdflib.Graph().parse("bread.ttl")
    rye, flour = (thesaurus.value(None, SKOS.prefLabel, rdflib.Literal(name, "en")) for name in ("rye flour", "flour"))
    assert rye.startswith("https://example.org/bread/")
    assert flour in thesaurus.transitive_objects(rye, SKOS.broader)


def test_the_python_page(follow, capsys):
    exec(code("docs/python.md", "python"), {})
    assert "anode" in capsys.readouterr().out


def test_the_command_reference_is_current():
    assert PAGE.read_text("utf-8") == reference(), "Run `python -m tests.cli.reference`."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_every_page(page):
    text = page.read_text("utf-8")
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")
