"""The passes over the corpus. Each sums integers, so the order of the shards cannot matter."""

from dataclasses import dataclass, replace
from functools import partial

import polars as pl

from kgterms.corpus import Corpus, Shard
from kgterms.tables import CONTENT_TAGS
from kgterms.terms.finder import Finder
from kgterms.terms.phrases import acts_as, after, before, cache_name, marked_tokens, tagged
from kgterms.terms.spans import at, candidate_spans, forms
from kgterms.terms.word_types import normal_forms

FIXED_POINT = 1 << 16  # real numbers are summed as multiples of one over this
HALF = 1 << 32  # of a 64-bit number
SPELLING = ["hash", "form", "shape", "short", "merged"]

word, first, stop = pl.col("word"), pl.col("first"), pl.col("stop")


@dataclass(frozen=True)
class Counts:
    spellings: pl.DataFrame  # hash, form, shape, short, merged; count, free, forced_capital
    usage: pl.DataFrame  # hash; frequency, documents, count_log_count, and the columns of `_usage`
    contexts: pl.DataFrame  # hash, context (the hash of a neighbouring noun, adjective or verb); count
    words: pl.DataFrame  # word; count, the columns of `_word_usage`, and in the end those of `normal_forms`


def count_spans(corpus: Corpus, language: str) -> pl.DataFrame:
    """The `count` and `documents` of each `hash`, and how often it is `plain` or a name."""
    return corpus.reduce(partial(_cached_span_counts, language), _sum_by_hash)


def count_terms(corpus: Corpus, finder: Finder, wanted: pl.Series) -> Counts:
    """All that the rankers need to know of the terms with the `wanted` hashes."""
    numbered = wanted.to_frame("hash").with_row_index("number")
    counts = corpus.reduce(partial(_count_terms, finder, numbered), _sum_counts)
    pair = pl.col("pair")
    return replace(
        counts,
        contexts=counts.contexts.select(hash=pl.lit(wanted).gather(pair // HALF), context=pair % HALF, count="count"),
        words=counts.words.hstack(normal_forms(counts.words["word"], finder.identities.language)),
    )


def _cached_span_counts(language: str, shard: Shard) -> pl.DataFrame:
    return shard.cached(cache_name("counts", language), partial(_count_spans, language, shard))


def _count_spans(language: str, shard: Shard) -> pl.DataFrame:
    tokens, shape = marked_tokens(shard, language), pl.col("shape")
    is_name = at(tokens, pl.col("capitalised"), first) & at(tokens, pl.col("capitalised"), stop - 1)
    return (
        candidate_spans(shard, language)
        .filter(shape != "coordination")
        .with_columns(document=at(tokens, pl.col("document"), first), plain=(shape == "plain") | is_name)
        .group_by("hash")
        .agg(pl.col("plain").sum(), count=pl.len(), documents=pl.col("document").n_unique())
    )


def _count_terms(finder: Finder, wanted: pl.DataFrame, shard: Shard) -> Counts:
    tokens = marked_tokens(shard, finder.identities.language)
    spans = finder.spans(shard, tokens).join(wanted, on="hash")
    usage = _usage(tokens)
    spans = spans.with_columns(forms(tokens, spans), **usage)
    count = pl.col("len")
    spread = (
        spans.group_by("hash", "document")
        .len()
        .group_by("hash")
        .agg(
            frequency=count.sum(),
            documents=pl.len(),
            count_log_count=(count * count.log() * FIXED_POINT).round().cast(pl.Int64).sum(),
        )
    )
    return Counts(
        spans.group_by(SPELLING).agg(pl.col("free", "forced_capital").sum(), count=pl.len()),
        spans.group_by("hash").agg(pl.col(*usage).sum()).join(spread, on="hash"),
        _contexts(tokens, spans),
        tokens.select("word", count=pl.lit(1, pl.UInt32), **_word_usage())
        .filter(tokens["key"] != "")
        .group_by("word")
        .sum(),
    )


def _usage(tokens: pl.DataFrame) -> dict[str, pl.Expr]:
    """What is noted of each occurrence."""

    def at_first(column: pl.Expr) -> pl.Expr:
        return at(tokens, column, first)

    def at_last(column: pl.Expr) -> pl.Expr:
        return at(tokens, column, stop - 1)

    def within(column: pl.Expr) -> pl.Expr:
        return at_last(column.cum_sum()) - at_first(column.cum_sum() - column)

    opens, closes = at_first(pl.col("opens")), at_last(pl.col("closes"))
    is_name = pl.col("capitalised") & ~pl.col("forced_capital")
    follows_conjunct = before(tagged("CCONJ")) & before(acts_as("adjective") | word.str.ends_with("-"), 2)
    return {
        "free": opens & closes & (pl.col("shape") != "coordination"),
        "opening": opens,
        "closing": closes,
        "after_preposition": closes & at_first(before(tagged("ADP"))),
        "cut_off": at_first(follows_conjunct | (before(tagged("ADV")) & ~acts_as("noun"))),
        "doubtful": within(pl.col("doubtful")) > at_first(pl.col("doubtful")),
        "nominal": at_last(acts_as("noun", "number")),
        "numbered": at_last(acts_as("number")),
        "forced_capital": within(pl.col("forced_capital")) > 0,
        "named": within(is_name) == within(~pl.col("breaks")),
        "bracketed": at_first(_is_in_brackets()),
        "cited": at_last(pl.col("capitalised") & _before_citation()),
    }


def _is_in_brackets() -> pl.Expr:
    is_bracket = word.is_in(["(", ")"]) | (pl.col("line") != pl.col("line").shift(1))
    return pl.when(is_bracket).then(word == "(").forward_fill().fill_null(False)


def _before_citation() -> pl.Expr:
    """Before `et al.`, `(1998)`, `, 1998)`, or a second author and one of those."""
    is_year = pl.col("year") & after(word.is_in([")", ";", "]", ","]))
    dated = after(is_year) | (after(word.is_in(["(", "[", ","])) & after(is_year, 2))
    last_author = dated | (after(word == "et") & after(word.is_in(["al", "al."]), 2))
    return last_author | (after(word.is_in(["and", "&"])) & after(pl.col("capitalised") & dated, 2))


def _word_usage() -> dict[str, pl.Expr]:
    """What is noted of each token."""
    is_ending = pl.col("closes") & (acts_as("noun") | ~pl.col("opens"))
    return {
        "forced_capital": pl.col("forced_capital"),
        "named": pl.col("capitalised") & ~pl.col("forced_capital"),
        "abbreviated": pl.col("abbreviated"),
        "as_adjective": tagged("ADJ"),
        "as_verb": tagged("VERB", "PAST", "GERUND"),
        "before_of": after(word == "of"),
        "modifying": pl.col("role").is_not_null() & ~pl.col("closes"),
        "modified": acts_as("noun") & ~pl.col("opens"),
        "ending": is_ending,
        "compound": is_ending & ~pl.col("opens"),
    }


def _contexts(tokens: pl.DataFrame, spans: pl.DataFrame) -> pl.DataFrame:
    """The largest of the tables. A term's number and a word's hash share one column, which sums faster than two."""
    is_content = tagged(*CONTENT_TAGS)
    key, term = pl.col("key").hash() % HALF, pl.col("number").cast(pl.UInt64) * HALF
    left, right = pl.when(before(is_content)).then(key.shift(1)), pl.when(after(is_content)).then(key.shift(-1))
    sides = [spans.select(pair=term + at(tokens, *side)) for side in ((left, first), (right, stop - 1))]
    return pl.concat(sides).drop_nulls().group_by("pair").len("count")


def _sum(keys: list[str], parts: list[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(parts).group_by(keys).sum()


def _sum_by_hash(parts: list[pl.DataFrame]) -> pl.DataFrame:
    return _sum(["hash"], parts)


def _sum_counts(parts: list[Counts]) -> Counts:
    return Counts(
        _sum(SPELLING, [part.spellings for part in parts]),
        _sum_by_hash([part.usage for part in parts]),
        _sum(["pair"], [part.contexts for part in parts]),
        _sum(["word"], [part.words for part in parts]),
    )
