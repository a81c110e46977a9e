"""From a corpus to its terminology."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from kgterms.corpus import Corpus, Shard
from kgterms.settings import Settings
from kgterms.tables import ACRONYMS, TERMS
from kgterms.terms.background import Background, word_frequencies
from kgterms.terms.candidates import by_frequency, describe
from kgterms.terms.counting import Counts, count_spans, count_terms
from kgterms.terms.finder import Finder, Mentions
from kgterms.terms.guidance import Guidance, as_decided, given_spellings, identify
from kgterms.terms.learning import learned_shift
from kgterms.terms.lexicon import with_profiles
from kgterms.terms.matching import Matcher
from kgterms.terms.names import RANKERS
from kgterms.terms.ranking import parse_ranker, rank
from kgterms.terms.scoring import rounded, with_longer_terms, with_paper_scores
from kgterms.terms.senses import find_definitions, is_expansion
from kgterms.terms.termhood import log_odds
from kgterms.terms.variants import list_variants

__all__ = ["Guidance", "Terminology", "extract_terms"]

MOST_TERMS = 20_000
NO_GUIDANCE = Guidance()


@dataclass(frozen=True)
class Terminology:
    candidates: pl.DataFrame  # TERMS and a column for each ranker, best first
    terms: pl.DataFrame  # those in the graph, numbered anew, with their `status`
    variants: pl.DataFrame  # VARIANTS
    acronyms: pl.DataFrame  # ACRONYMS
    mentions: Callable[[Shard], pl.DataFrame]  # gives MENTIONS


def extract_terms(
    corpus: Corpus, settings: Settings, guidance: Guidance = NO_GUIDANCE, *, keep_rare: bool = False
) -> Terminology:
    """Find, rank and choose the terms. `keep_rare` keeps the candidates that a large corpus would drop."""
    parse_ranker(settings.ranker)  # a wrong name should fail before the work
    language = settings.language
    acronyms = find_definitions(corpus, language)
    definitions = acronyms.filter(is_expansion())
    frequencies = count_spans(corpus, language)
    identities = identify(guidance, definitions, frequencies, language)
    given = given_spellings(guidance, definitions, identities)

    if guidance.vocabulary is None:
        usual, rare = by_frequency(frequencies, given["hash"])
    else:
        usual, rare = by_frequency(frequencies.clear(), given.filter(pl.col("origin") != "merged")["hash"])
    del frequencies  # the largest table of all
    finder = Finder(identities, Matcher.from_labels(given["form"], language))
    counts = count_terms(corpus, finder, pl.concat([usual, rare]) if keep_rare else usual)

    candidates = as_decided(describe(counts, given, definitions, identities), guidance, identities)
    candidates = candidates.with_columns(rare=~pl.col("hash").is_in(usual.implode()))
    candidates = _scored(candidates, counts, corpus.documents, guidance.background, language)
    candidates = rank(candidates.filter(~pl.col("rejected")).with_columns(label="new_label"), settings.ranker)

    size = candidates.height if guidance.vocabulary is not None else settings.max_terms
    terms = _chosen(candidates, usual_size(int(counts.words["count"].sum())) if size is None else size)
    sought = Matcher.from_labels(given.join(terms, on="hash", how="semi")["form"], language)
    return Terminology(
        candidates.select(*TERMS, *RANKERS),
        terms.select(*TERMS, *RANKERS, "status"),
        list_variants(counts.spellings, terms.select("hash", "term", "label", "acronym"), language),
        acronyms.select(*ACRONYMS),
        Mentions(Finder(identities, sought), terms.select("hash", "term", "prepositional")),
    )


def usual_size(words: int) -> int:
    """How many terms a corpus of so many words supports: 64 for 500 words, 5,300 for half a million."""
    return min(round(1.2 * float(words) ** 0.64), MOST_TERMS)


def _scored(
    candidates: pl.DataFrame, counts: Counts, documents: int, background: Background, language: str
) -> pl.DataFrame:
    words = word_frequencies(counts.words, background, language)
    candidates = with_paper_scores(with_longer_terms(candidates), words, counts.contexts, documents)
    candidates = with_profiles(candidates, counts.words, words, language)
    taught = log_odds() + pl.Series(learned_shift(candidates))
    return candidates.with_columns(termhood=rounded(taught.exp().log1p())).select(
        *(name for name in TERMS if name not in ("term", "score")),
        *RANKERS,
        *("hash", "prepositional", "new_label", "accepted", "rejected"),
    )


def _chosen(candidates: pl.DataFrame, size: int) -> pl.DataFrame:
    return candidates.filter((pl.col("term") < size) | pl.col("accepted")).with_columns(
        term=pl.int_range(pl.len(), dtype=pl.UInt32),
        status=pl.when("accepted").then(pl.lit("accepted")).otherwise(pl.lit("candidate")),
    )
