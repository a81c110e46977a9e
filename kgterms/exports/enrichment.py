"""Which terms and spellings to add to the imported ontology."""

import logging
from dataclasses import dataclass

import polars as pl

from kgterms.exports.entries import Entry, Variant, one_line
from kgterms.exports.id_ranges import IdRange, assign_iris
from kgterms.exports.vocabulary import Vocabulary

MIN_WORTH = 0.5

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Addition:
    """A new concept, or new synonyms for one that exists. It follows the style and scheme of the concept `model`."""

    iri: str
    entry: Entry
    synonyms: list[Variant]
    model: str
    is_new: bool = False
    parent: str | None = None


@dataclass(frozen=True)
class Enrichment:
    additions: list[Addition]
    summary: str


def choose_enrichment(vocabulary: Vocabulary) -> Enrichment:
    """What a curator has accepted or placed; before any review, the confident proposals that are worth adding."""
    vocabulary.require_ontology()
    proposed = {m.term: m.iri for m in vocabulary.mappings if m.relation == "broadMatch"}
    known = {m.term: m.iri for m in vocabulary.mappings if m.relation == "exactMatch"}
    under_term = dict(vocabulary.broader.filter(kind="decision").select("term", "parent").iter_rows())
    reviewed = {term for term, entry in vocabulary.entries.items() if entry.accepted}
    reviewed |= under_term.keys() | {m.term for m in vocabulary.mappings if m.reviewed}
    if reviewed:
        wanted, basis = reviewed, "accepted or placed in review"
    else:
        worthwhile = set(vocabulary.tables.proposals.filter(pl.col("worth") >= MIN_WORTH)["term"])
        wanted = (worthwhile & proposed.keys()) | known.keys()
        basis = f"not yet reviewed: chosen by confidence ({vocabulary.options.min_confidence:g} or more) and worth"
    concepts = _new_concepts(vocabulary, wanted, known, proposed, under_term)
    synonyms = _new_synonyms(vocabulary, {term: iri for term, iri in known.items() if term in wanted})
    summary = f"New concepts: {len(concepts)}. Concepts with new synonyms: {len(synonyms)}. They are {basis}."
    logger.info(summary)
    return Enrichment(concepts + synonyms, summary)


def _new_concepts(
    vocabulary: Vocabulary,
    wanted: set[int],
    known: dict[int, str],
    proposed: dict[int, str],
    under_term: dict[int, int],
) -> list[Addition]:
    """The wanted terms that the ontology lacks, with any other new term that a curator put above one of them."""

    def lineage(term: int) -> list[int]:
        return [term, *lineage(under_term[term])] if term in under_term and term not in known else [term]

    matched = {m.term for m in vocabulary.mappings if m.relation != "broadMatch"}
    unmatched = [term for term in wanted if term not in matched or term in proposed or term in under_term]
    terms = sorted({ancestor for term in unmatched for ancestor in lineage(term)} - known.keys())
    if vocabulary.options.id_range:
        iris = assign_iris(vocabulary, terms, IdRange.parse(vocabulary.options.id_range))
    else:
        iris = {term: vocabulary.iri(term) for term in terms}
    concept_of = iris | known
    additions = []
    for term in terms:
        entry, top = vocabulary.entries[term], lineage(term)[-1]
        parent = concept_of[under_term[term]] if term in under_term else proposed.get(term)
        model = known.get(top) or proposed.get(top) or vocabulary.tables.concepts["iri"][0]
        additions.append(Addition(iris[term], entry, entry.synonyms, model, is_new=True, parent=parent))
    return additions


def _new_synonyms(vocabulary: Vocabulary, known: dict[int, str]) -> list[Addition]:
    matches = vocabulary.tables.matches.filter(pl.col("new_labels").list.len() > 0).sort("term", "iri")
    additions = []
    for term, iri, labels in matches.select(
        "term", "iri", pl.col("new_labels").list.eval(one_line(pl.element()))
    ).rows():
        if known.get(term) == iri:
            entry = vocabulary.entries[term]
            variants = {variant.form: variant for variant in entry.variants}
            synonyms = [variants.get(label, Variant(label, label, "label")) for label in labels]
            additions.append(Addition(iri, entry, synonyms, model=iri))
    return additions
