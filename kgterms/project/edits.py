"""Changes to a project's state, other than to its documents."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from kgterms.errors import InputError, KgtermsError, ProjectError
from kgterms.ontology.model import Ontology
from kgterms.project import store
from kgterms.project.settings_file import changed
from kgterms.project.state import State
from kgterms.readers.discovery import find_files
from kgterms.readers.lists import read_frequencies
from kgterms.readers.record import Columns
from kgterms.text import model_language

if TYPE_CHECKING:
    from kgterms.terms.background import Background

SET_ELSEWHERE = {"language": "--model", "neo4j_uri": "`kgterms publish`", "neo4j_database": "`kgterms publish`"}


@dataclass(frozen=True)
class OntologySummary:
    name: str
    concepts: int
    obsolete: int
    labels: int
    parent_links: int
    imports_not_loaded: list[str]


def with_settings(state: State, changes: Mapping[str, object]) -> State:
    for name in changes.keys() & SET_ELSEWHERE:
        raise KgtermsError(f"{name} is not set directly. Use {SET_ELSEWHERE[name]}.")
    settings = changed(state.settings, changes)
    if "model" in changes:
        settings = changed(settings, {"language": model_language(settings.model)})
    if settings.language != state.settings.language and state.manifest.texts:
        raise ProjectError(
            f"The project's documents are in {state.settings.language!r}, and that model is for "
            f"{settings.language!r}. Give each language a --project of its own."
        )
    return state.with_settings(settings)


def with_ontology(state: State, path: Path) -> tuple[State, OntologySummary]:
    """Add an ontology, in place of its earlier version."""
    from kgterms.ontology.reading import read_ontology

    ontology, imports = read_ontology(path, language=state.settings.language)
    name = _ontology_name(state, ontology)
    ontology = replace(ontology, concepts=ontology.concepts.with_columns(ontology=pl.lit(name)))
    stored = {**state.manifest.ontologies, name: store.put_ontology(state.folder, ontology)}
    if imports:
        logging.getLogger("kgterms").warning("%s: these imports were not loaded: %s", path, ", ".join(imports))
    obsolete = int(ontology.concepts["obsolete"].sum())
    counts = (ontology.concepts.height, obsolete, ontology.labels.height, ontology.parents.height)
    return state.with_manifest(ontologies=dict(sorted(stored.items()))), OntologySummary(name, *counts, imports)


def _ontology_name(state: State, ontology: Ontology) -> str:
    """Its file's name, with a number if that is taken by an ontology with which it has little in common."""
    stem, iris, stored = str(ontology.concepts["ontology"][0]), set(ontology.concepts["iri"]), state.manifest.ontologies

    def may_replace(name: str) -> bool:
        old = set(Ontology.load(state.folder.store / stored[name]).concepts["iri"])
        return 2 * len(old & iris) >= min(len(old), len(iris))

    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(name for name in names if name not in stored or may_replace(name))


def without_ontology(state: State, name: str) -> State:
    stored = dict(state.manifest.ontologies)
    if stored.pop(name, None) is None:
        raise ProjectError(f"There is no ontology {name!r}. The project has: {', '.join(stored) or 'none'}.")
    return state.with_manifest(ontologies=stored)


def with_background(state: State, background: str | Path) -> State:
    counts = read_background(background, state.settings.language)
    return state.with_manifest(
        background=counts if isinstance(counts, str) else store.put_table(state.folder, "background", counts)
    )


def read_background(background: str | Path, language: str) -> "Background":
    """The name of a built-in background, or the word counts of a frequency list or a corpus."""
    from kgterms.terms.background import count_words

    if background in ("wordfreq", "none"):
        return "none" if background == "none" else "wordfreq"
    path = Path(background)
    if path.is_file() and (listed := read_frequencies(path)):
        counts = pl.DataFrame({"word": list(listed), "count": list(listed.values())})
    else:
        counts = count_words(
            (record.text for file in find_files([path]) for record in file.records(Columns())), language
        )
    if counts.is_empty():
        raise InputError(path, "no words there", "Give a corpus, a list of words with counts, `wordfreq` or `none`.")
    return counts.sort("word")
