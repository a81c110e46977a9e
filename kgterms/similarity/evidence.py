"""The one pass over the text that gathers what the measures and the hierarchy are computed from."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kgterms.corpus import Corpus, Shard
from kgterms.settings import Settings
from kgterms.similarity.constituents import find_constituents, maximal_contexts
from kgterms.similarity.contextual import ContextPatterns, mine_patterns
from kgterms.similarity.coordination import name_terms
from kgterms.similarity.distributional import count_contexts, find_contexts, find_documents
from kgterms.similarity.hyponyms import add_hyponyms, find_hyponyms
from kgterms.similarity.marked import MarkedText
from kgterms.similarity.outline import Outline
from kgterms.similarity.parallel import find_parallel_phrases
from kgterms.similarity.syntactic import MAX_ENUMERATION, add_pairs, find_pairs

if TYPE_CHECKING:
    from kgterms.terms.extraction import Terminology

MENTION_BUDGET = 600_000  # beyond it, the contexts of the most frequent terms are sampled

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Evidence:
    context_patterns: ContextPatterns
    patterns: pl.DataFrame  # PATTERNS and CONTEXTS: the few of each term that enter the graph
    contexts: pl.DataFrame
    context_counts: pl.DataFrame  # see count_contexts
    document_counts: pl.DataFrame
    pairs: pl.DataFrame  # see find_pairs
    hyponyms: pl.DataFrame  # see find_hyponyms


@dataclass(frozen=True)
class _Lexicon:
    mentions: Callable[[Shard], pl.DataFrame]
    terms: pl.DataFrame
    keys: pl.DataFrame  # key, term
    attested: pl.Series  # the keys of all that occurs on its own, whether or not it is in the graph
    sampled_shares: NDArray[np.float64]


@dataclass(frozen=True)
class _Findings:
    maximal_contexts: pl.DataFrame
    word_contexts: pl.Series
    documents: pl.Series
    pairs: pl.DataFrame
    hyponyms: pl.DataFrame
    overlong_lists: int


def gather_evidence(corpus: Corpus, terminology: "Terminology", settings: Settings) -> Evidence:
    terms = terminology.terms
    keys = terminology.variants.group_by("key").agg(pl.col("term").min())
    independent = terminology.variants.filter(pl.col("count") > 0, pl.col("kind") != "coordination")["key"]
    attested = pl.concat([independent, terminology.candidates.join(terms, on="key", how="anti")["key"]])
    shares = sampled_shares(terms["frequency"].to_numpy(), MENTION_BUDGET)
    lexicon = _Lexicon(terminology.mentions, terms.select("label", "head"), keys, attested, shares)
    found = corpus.reduce(partial(_read, lexicon, settings), _add)
    if found.overlong_lists:
        log.warning(
            f"{found.overlong_lists:,} list(s) of more than {MAX_ENUMERATION} items did not count toward similarity. "
            "Split them into sentences if their items belong together."
        )
    patterns = mine_patterns(found.maximal_contexts, settings)
    counts = count_contexts(found.word_contexts), count_contexts(found.documents)
    return Evidence(patterns, *patterns.best(), *counts, found.pairs.sort("term", "other"), found.hyponyms)


def sampled_shares(frequencies: NDArray[np.uint32], budget: int) -> NDArray[np.float64]:
    """The share of each term's mentions to read, under the highest cap per term that keeps to the budget."""
    ascending = np.sort(frequencies).astype(np.int64)
    below = np.cumsum(ascending) - ascending
    cap = ((budget - below) / np.arange(len(ascending), 0, -1)).max(initial=1)
    return np.asarray(np.minimum(cap / np.maximum(frequencies, 1), 1))


def _read(lexicon: _Lexicon, settings: Settings, shard: Shard) -> _Findings:
    text = MarkedText.from_shard(shard, lexicon.mentions(shard))
    outline = Outline.from_text(text, settings.language)
    constituents = find_constituents(text, lexicon.terms, settings.instantiate)
    sample = _sample(text, lexicon.sampled_shares)
    phrases = find_parallel_phrases(outline)
    overlong = pl.len().over("match") > MAX_ENUMERATION
    named = name_terms(phrases.filter(~overlong), text, lexicon.keys, lexicon.attested, settings.language)
    return _Findings(
        maximal_contexts(text, sample.filter("outermost"), constituents),
        find_contexts(text, sample, outline, constituents, settings.language),
        find_documents(text, sample),
        find_pairs(named, text),
        find_hyponyms(named, text, settings.language),
        text.tokens["line"].gather(phrases.filter(overlong)["first"]).n_unique(),
    )


def _sample(text: MarkedText, shares: NDArray[np.float64]) -> pl.DataFrame:
    """Mentions drawn by a hash of their place in their document, which no shard or order changes."""
    places = text.tokens.select("document", "start")[text.mentions["first"]]
    golden_ratio = np.uint64(0x9E3779B97F4A7C15)
    draws = (places["document"].to_numpy() + places["start"].to_numpy()) * golden_ratio / 2.0**64
    return text.mentions.filter(draws <= shares[text.mentions["term"].to_numpy()])


def _add(parts: list[_Findings]) -> _Findings:
    return _Findings(
        pl.concat(part.maximal_contexts for part in parts),
        pl.concat([part.word_contexts for part in parts], rechunk=False),
        pl.concat([part.documents for part in parts], rechunk=False),
        add_pairs([part.pairs for part in parts]),
        add_hyponyms([part.hyponyms for part in parts]),
        sum(part.overlong_lists for part in parts),
    )
