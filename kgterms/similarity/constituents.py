"""Canonical context patterns (Nenadic et al., section 3.3): sentences as runs of NP, V, PREP and TERM."""

from collections.abc import Collection

import numpy as np
import polars as pl

from kgterms.settings import Constituent
from kgterms.similarity.marked import MarkedText
from kgterms.similarity.verbs import verb_lemma

MAX_LENGTH = 10
PLACES = [f"place {place}" for place in range(MAX_LENGTH)]  # counted outward from the term

Category = pl.Enum(["TERM", "NP", "V", "PREP"])
# Adjectives, adverbs, determiners, linking words and punctuation have no category, and are left out.
CATEGORIES = dict.fromkeys(("NOUN", "PROPN", "PRON"), "NP") | dict.fromkeys(("VERB", "AUX", "PAST", "GERUND"), "V")
CATEGORIES["ADP"] = "PREP"
INSTANTIATED = {"terms": "TERM", "verbs": "V", "prepositions": "PREP", "nouns": "NP"}
LINKING_VERBS, LINKING_PHRASES = ["entail"], [("result", "in"), ("lead", "to")]


def find_constituents(text: MarkedText, terms: pl.DataFrame, instantiate: Collection[Constituent]) -> pl.DataFrame:
    """The shard's constituents: the `row` of the last token, `line`, `head` word, and `name` in patterns."""
    in_term = pl.when(pl.col("term").is_not_null()).then(pl.lit("TERM", Category))
    category = in_term.otherwise(pl.col("tag").replace_strict(CATEGORIES, default=None, return_dtype=Category))
    ends_phrase = pl.any_horizontal(pl.col("category", "line").ne_missing(pl.col("category", "line").shift(-1)))
    last = pl.when(pl.col("category") == "TERM").then(~pl.col("continues").shift(-1, fill_value=False))
    chunks = (
        text.tokens.select("line", "term", "tag", "continues", category=category)
        .with_row_index("row")
        .filter(pl.col("category").is_not_null() | ~pl.col("tag").is_in(["ADV", "PART"]))  # has not been shown
        .filter(pl.col("category").is_not_null() & last.otherwise(ends_phrase))
    )
    spelling = ["category", "term", "lower", "lemma"]
    chunks = chunks.hstack(text.tokens.select("lower", "lemma")[chunks["row"]])
    names = _named(chunks.select(spelling).unique(), terms, instantiate)
    chunks = chunks.join(names, on=spelling, nulls_equal=True, maintain_order="left")
    return chunks.filter(~_linking_device()).select("row", "line", "head", "name")


def maximal_contexts(text: MarkedText, mentions: pl.DataFrame, constituents: pl.DataFrame) -> pl.DataFrame:
    """For each mention and `side`, its `term` and the names at PLACES, which are null beyond the sentence."""
    rows, lines = constituents["row"].to_numpy(), constituents["line"].to_numpy()
    own_line = text.tokens["line"].gather(mentions["first"]).to_numpy()
    sides = {
        "left": (np.searchsorted(rows, mentions["first"]) - 1, np.searchsorted(lines, own_line) - 1, -1),
        "right": (np.searchsorted(rows, mentions["stop"]), np.searchsorted(lines, own_line, "right"), 1),
    }
    tables = []
    for side, (nearest, beyond, step) in sides.items():
        places = {
            name: constituents["name"].gather(pl.Series(at).set(pl.Series((beyond - at) * step <= 0), None))
            for name, at in zip(PLACES, nearest + step * np.arange(MAX_LENGTH)[:, None], strict=True)
        }
        tables.append(mentions.select("term").with_columns(side=pl.lit(side, pl.Categorical), **places))
    return pl.concat(tables)


def _named(kinds: pl.DataFrame, terms: pl.DataFrame, instantiate: Collection[Constituent]) -> pl.DataFrame:
    is_verb = pl.col("category") == "V"
    verbs = kinds.filter(is_verb, pl.col("lemma").is_null())["lower"].to_list()
    guessed = pl.when(is_verb).then(pl.col("lower").replace({verb: verb_lemma(verb) for verb in verbs}))
    head = pl.coalesce(terms["head"].gather(kinds["term"]), pl.col("lemma").str.to_lowercase(), guessed, "lower")
    instance = pl.coalesce(terms["label"].gather(kinds["term"]).str.replace_all(" ", "_", literal=True), head)
    category = pl.col("category").cast(pl.String)
    name = pl.when(category.is_in([INSTANTIATED[kind] for kind in instantiate])).then(category + ":" + instance)
    return kinds.with_columns(head=head, name=name.otherwise(category).cast(pl.Categorical))


def _linking_device() -> pl.Expr:
    """True at the verb and the preposition of *result in* and its like."""
    head, is_verb, continues_line = (
        pl.col("head"),
        pl.col("category") == "V",
        pl.col("line") == pl.col("line").shift(-1),
    )
    opens = (
        is_verb
        & continues_line
        & pl.any_horizontal((head == verb) & (head.shift(-1) == after) for verb, after in LINKING_PHRASES)
    )
    return (opens | opens.shift() | (is_verb & head.is_in(LINKING_VERBS))).fill_null(False)
