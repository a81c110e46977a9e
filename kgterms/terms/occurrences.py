"""Where terms occur: in which documents, with which other terms, and in which sentences worth quoting."""

import bisect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import polars as pl

from kgterms.corpus import Corpus, Shard
from kgterms.tables import COOCCURRENCES, OCCURRENCES, SENTENCE_IN_SHARD, Count

Mentions = Callable[[Shard], pl.DataFrame]

SENTENCES_PER_TERM = 3
IDEAL_SENTENCE_TOKENS = 24
PARTNERS_PER_TERM = 10
NESTED_WEIGHT = 0.2  # of a mention inside a longer term, which is what the document is more likely about
OPENING_WEIGHT = 2.0  # of a mention in the title or first sentence


@dataclass(frozen=True)
class _Counts:
    in_documents: list[pl.DataFrame]  # term, document, count, weight
    quotable: pl.DataFrame  # term, document, start, end, awkwardness
    in_sentences: pl.DataFrame  # term, other, sentences; a term is paired with itself too
    sentences: int


def find_occurrences(
    corpus: Corpus, terms: pl.DataFrame, mentions: Mentions, page_starts: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """OCCURRENCES and COOCCURRENCES. `page_starts` has that column for each `document`."""
    counts = corpus.reduce(partial(_count, mentions, terms["label"].str.count_matches(" ") + 1), _add)
    quotes = corpus.reduce(partial(_quote, counts.quotable), pl.concat)
    quotes = _with_pages(quotes, page_starts)
    occurrences = (
        _with_keyword_scores(pl.concat(counts.in_documents), terms, corpus.documents)
        .join(quotes, on=["term", "document"], how="left")
        .select(*OCCURRENCES)
        .sort("term", "document")
    )
    return occurrences, _best_partners(counts.in_sentences, counts.sentences)


def npmi(together: pl.Expr, one: pl.Expr, other: pl.Expr, sentences: int) -> pl.Expr:
    """Normalised pointwise mutual information: 0 for independent terms, and 1 for those never seen apart."""
    joint = together / sentences
    return ((joint / (one / sentences) / (other / sentences)).log() / -joint.log()).fill_nan(1.0)


def _count(mentions: Mentions, label_words: pl.Series, shard: Shard) -> _Counts:
    tokens = shard.tokens().with_columns(line=SENTENCE_IN_SHARD)
    sentences = tokens.group_by("line", maintain_order=True).agg(
        pl.col("document", "sentence", "start").first(),
        end=pl.col("start").last() + pl.col("word").last().str.len_chars(),
        tokens=pl.len().cast(pl.Int32),
        noise=pl.col("tag").is_in(["X", "SYM"]).sum().cast(pl.Int32),
    )
    found = mentions(shard)
    lines = tokens["line"].gather(found["first"])
    shortened = pl.col("stop") - pl.col("first") < label_words.gather(found["term"])  # as an acronym is
    found = found.select("term", "outermost", shortened=shortened).hstack(sentences[lines])

    weight = pl.when("outermost").then(1.0).otherwise(NESTED_WEIGHT)
    opening = pl.when(pl.col("sentence") == 0).then(OPENING_WEIGHT).otherwise(1.0)
    in_documents = found.group_by("term", "document").agg(
        count=pl.len(), weight=(weight * opening).sum().round(2).cast(pl.Float32)
    )
    faults = 10 * pl.col("noise") + 20 * pl.col("shortened") + 50 * ~pl.col("outermost")
    awkwardness = (pl.col("tokens") - IDEAL_SENTENCE_TOKENS).abs() + faults
    quotable = found.select("term", "document", "start", "end", awkwardness=awkwardness)
    present = found.filter("outermost").select("line", "term").unique()
    pairs = present.join(present.rename({"term": "other"}), on="line").filter(pl.col("term") <= pl.col("other"))
    return _Counts(
        [in_documents], _most_quotable(quotable), pairs.group_by("term", "other").len("sentences"), len(sentences)
    )


def _add(parts: list[_Counts]) -> _Counts:
    return _Counts(
        [table for part in parts for table in part.in_documents],
        _most_quotable(pl.concat(part.quotable for part in parts)),
        pl.concat(part.in_sentences for part in parts).group_by("term", "other").sum(),
        sum(part.sentences for part in parts),
    )


def _most_quotable(sentences: pl.DataFrame) -> pl.DataFrame:
    return (
        sentences.sort("term", "awkwardness", "document", "start")
        .unique(["term", "document"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over("term") < SENTENCES_PER_TERM)
    )


def _quote(spans: pl.DataFrame, shard: Shard) -> pl.DataFrame:
    texts = dict(shard.texts().iter_rows())
    here = spans.filter(pl.col("document").is_in(shard.documents().implode()))
    # Polars finds a character offset by scanning from the start, which is slow in a book.
    cut = (texts[document][start:end] for document, start, end in here.select("document", "start", "end").iter_rows())
    return here.with_columns(sentence=pl.Series([" ".join(text.split()) for text in cut], dtype=pl.String))


def _with_pages(quotes: pl.DataFrame, page_starts: pl.DataFrame) -> pl.DataFrame:
    paged = dict(page_starts.filter(pl.col("page_starts").list.len() > 0).iter_rows())
    pages = [
        bisect.bisect_right(paged[document], start) if document in paged else None
        for document, start in quotes.select("document", "start").iter_rows()
    ]
    return quotes.select("term", "document", "sentence", page=pl.Series(pages, dtype=Count))


def _with_keyword_scores(in_documents: pl.DataFrame, terms: pl.DataFrame, documents: int) -> pl.DataFrame:
    """TF-IDF, with more for phrases than for words, and for the corpus's best terms than for its last."""
    rarity = (1 + documents / pl.col("documents").clip(1)).log()
    phrase = (pl.col("label").str.count_matches(" ") + 1).clip(upper_bound=3).sqrt()
    standing = 1 - 0.6 * (pl.col("term") / pl.len()).sqrt()
    telling = terms.select(rarity * phrase * standing).to_series().gather(in_documents["term"])
    return in_documents.with_columns(score=(pl.col("weight").cast(pl.Float64).log1p() * telling).round(4))


def _best_partners(pairs: pl.DataFrame, sentences: int) -> pl.DataFrame:
    """Pairs met at least twice and more than by chance. NPMI alone would favour the rarest, so counts weigh in."""
    alone = dict(pairs.filter(pl.col("term") == pl.col("other")).select("term", "sentences").iter_rows())
    one, other = (pl.col(name).replace_strict(alone, default=0, return_dtype=Count) for name in ("term", "other"))
    scored = (
        pairs.filter(pl.col("term") != pl.col("other"), pl.col("sentences") > 1)
        .with_columns(npmi=npmi(pl.col("sentences"), one, other, sentences).round(4))
        .filter(pl.col("npmi") > 0)
    )
    return (
        pl.concat([scored, scored.rename({"term": "other", "other": "term"}).select(scored.columns)])
        .sort("term", -pl.col("npmi") * pl.col("sentences").log1p(), "other")
        .filter(pl.int_range(pl.len()).over("term") < PARTNERS_PER_TERM)
        .cast(COOCCURRENCES)
    )
