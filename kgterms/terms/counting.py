"""The passes over the corpus. Each sums integers, so the order of the shards cannot matter."""

from dataclasses import dataclass
from functools import partial

import polars as pl

from kgterms.corpus import Corpus, Shard
from kgterms.terms.finder import Finder
from kgterms.terms.phrases import acts_as, after, before, marked_tokens, tagged
from kgterms.terms.spans import at, candidate_spans, forms

FIXED_POINT = 1 << 16  # real numbers are summed as multiples of one over this

word, first, stop = pl.col("word"), pl.col("first"), pl.col("stop")


@dataclass(frozen=True)
class Counts:
    spellings: pl.DataFrame  # hash, form, shape, short, merged, plural; count, free, forced_capital
    usage: pl.DataFrame  # hash; documents, count_log_count, and the columns of `_usage`
    contexts: pl.DataFrame  # hash, context (the hash of a neighbouring noun, adjective or verb); count
    words: pl.DataFrame  # word; count and the columns of `_word_usage`


def count_spans(corpus: Corpus, language: str) -> pl.DataFrame:
    """The `count` and the number of `documents` of every `hash` that has a term's shape."""
    return corpus.reduce(partial(_count_spans, language), _sum_by_hash)


def count_terms(corpus: Corpus, finder: Finder, wanted: pl.Series) -> Counts:
    """All that the rankers need to know of the terms with the `wanted` hashes."""
    return corpus.reduce(partial(_count_terms, finder, wanted.to_frame("hash")), _sum_counts)


def _count_spans(language: str, shard: Shard) -> pl.DataFrame:
    spans = candidate_spans(shard, language).filter(pl.col("shape") != "coordination")
    document = at(marked_tokens(shard, language), pl.col("document"), first)
    in_documents = spans.with_columns(document=document).group_by("hash", "document").len()
    return in_documents.group_by("hash").agg(count=pl.col("len").sum(), documents=pl.len())


def _count_terms(finder: Finder, wanted: pl.DataFrame, shard: Shard) -> Counts:
    tokens = marked_tokens(shard, finder.language)
    spans = finder.spans(shard, tokens).join(wanted, on="hash", how="semi")
    usage = _usage(tokens)
    spans = spans.with_columns(forms(tokens, spans), **usage)
    count = pl.col("len")
    spread = (
        spans.group_by("hash", "document")
        .len()
        .group_by("hash")
        .agg(documents=pl.len(), count_log_count=(count * count.log() * FIXED_POINT).round().cast(pl.Int64).sum())
    )
    return Counts(
        spans.group_by(SPELLING).agg(pl.col("free", "forced_capital").sum(), count=pl.len()),
        spans.group_by("hash").agg(pl.col(*usage).sum()).join(spread, on="hash"),
        _contexts(tokens, spans),
        tokens.filter(pl.col("key") != "").group_by("word").agg(count=pl.len(), **_word_usage()),
    )


SPELLING = ["hash", "form", "shape", "short", "merged"]


def _usage(tokens: pl.DataFrame) -> dict[str, pl.Expr]:
    """What is noted of each occurrence."""

    def at_first(column: pl.Expr) -> pl.Expr:
        return at(tokens, column, first)

    def at_last(column: pl.Expr) -> pl.Expr:
        return at(tokens, column, stop - 1)

    def within(column: pl.Expr) -> pl.Expr:
        return at_last(column.cum_sum()) - at_first(column.cum_sum() - column)

    lower = word.str.to_lowercase()
    opens, closes = at_first(pl.col("opens")), at_last(pl.col("closes"))
    free = opens & closes
    return {
        "free": free,
        "opening": opens,
        "closing": closes,
        "doubtful": within(pl.col("doubtful")) > at_first(pl.col("doubtful")),
        "forced_capital": within(pl.col("forced_capital")) > 0,
        "named": within(pl.col("capitalised") & ~pl.col("forced_capital")) == within(~pl.col("breaks")),
        "plural": at_last(pl.col("plural")),
        "nominal": at_last(acts_as("noun", "number")),
        "heading": at_first(pl.col("heading")),
        "before_of": at_last(after(lower == "of")),
        "after_of": closes & at_first(before(lower == "of") | (before(tagged("DET")) & before(lower == "of", 2))),
        "after_a": closes & at_first(before(lower.is_in(["a", "an"]))),
        "after_the": closes & at_first(before(lower == "the")),
        "after_this": closes & at_first(before(lower.is_in(["this", "these", "our"]))),
        "after_adp": closes & at_first(before(tagged("ADP"))),
        "after_num": at_first(before(tagged("NUM"))),
        "after_adj": closes & at_first(before(tagged("ADJ") & pl.col("role").is_null())),
        "listed": free & (at_first(before(tagged("CCONJ"))) | at_last(after(tagged("CCONJ")))),
        "bracketed": at_first(before(word == "(")) & at_last(after(word == ")")),
        "quoted": at_first(before(word.is_in(list("\"'“‘")))) & at_last(after(word.is_in(list("\"'”’")))),
        "cited": at_last(after(lower == "et")),
        "first_adj": at_first(acts_as("adjective")),
        "first_part": at_first(acts_as("participle")),
        "last_number": at_last(acts_as("number")),
        "last_gerund": at_last(tagged("GERUND")),
        "prev_noun": closes & at_first(before(acts_as("noun"))),
    }


def _word_usage() -> dict[str, pl.Expr]:
    return {
        "forced_capital": pl.col("forced_capital").sum(),
        "as_noun": tagged("NOUN", "PROPN").sum(),
        "as_adjective": tagged("ADJ").sum(),
        "as_verb": tagged("VERB", "PAST", "GERUND").sum(),
    }


def _contexts(tokens: pl.DataFrame, spans: pl.DataFrame) -> pl.DataFrame:
    is_content = tagged("NOUN", "PROPN", "ADJ", "VERB", "PAST", "GERUND")
    key = pl.col("key").hash()
    left, right = pl.when(before(is_content)).then(key.shift(1)), pl.when(after(is_content)).then(key.shift(-1))
    sides = [spans.select("hash", context=at(tokens, *side)) for side in ((left, first), (right, stop - 1))]
    return pl.concat(sides).drop_nulls().group_by("hash", "context").len("count")


def _sum(keys: list[str], parts: list[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(parts).group_by(keys).sum()


def _sum_by_hash(parts: list[pl.DataFrame]) -> pl.DataFrame:
    return _sum(["hash"], parts)


def _sum_counts(parts: list[Counts]) -> Counts:
    return Counts(
        _sum(SPELLING, [part.spellings for part in parts]),
        _sum_by_hash([part.usage for part in parts]),
        _sum(["hash", "context"], [part.contexts for part in parts]),
        _sum(["word"], [part.words for part in parts]),
    )
