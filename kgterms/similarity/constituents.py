"""Canonical context patterns (Nenadic et al., section 3.3): sentences as runs of NP, V, PREP and TERM."""

import re
from collections.abc import Collection
from functools import cache

import numpy as np
import polars as pl
from wordfreq import word_frequency

from kgterms.settings import Constituent
from kgterms.similarity.marked import MarkedText

MAX_LENGTH = 10
PLACES = [f"place {place}" for place in range(MAX_LENGTH)]  # counted outward from the term

Category = pl.Enum(["TERM", "NP", "V", "PREP"])
# Adjectives, adverbs, determiners, linking words and punctuation have no category, and are left out.
CATEGORIES = dict.fromkeys(("NOUN", "PROPN", "PRON"), "NP") | dict.fromkeys(("VERB", "AUX", "PAST", "GERUND"), "V")
CATEGORIES["ADP"] = "PREP"
INSTANTIATED = {"terms": "TERM", "verbs": "V", "prepositions": "PREP", "nouns": "NP"}
LINKING_VERBS = {"result": "in", "lead": "to", "entail": None}
IRREGULAR_VERBS = dict.fromkeys(("am", "is", "are", "was", "were", "been", "being"), "be") | {
    **{"has": "have", "had": "have", "does": "do", "did": "do", "done": "do", "made": "make", "led": "lead"},
    **{"shown": "show", "known": "know", "seen": "see", "given": "give", "taken": "take", "found": "find"},
    **{"bound": "bind", "built": "build", "held": "hold", "driven": "drive", "written": "write", "grown": "grow"},
    **dict.fromkeys(("uses", "used", "using"), "use"),
}


@cache
def verb_lemma(word: str) -> str:
    """The base form of an English verb: of the stems it could have, the likeliest to take -s."""
    inflected = re.fullmatch(r"(.{2,}?)(?:e?[ds](?<!ss)(?<![^e]d)(?<!eed)|ing)", word)
    if word in IRREGULAR_VERBS or not inflected:
        return IRREGULAR_VERBS.get(word, word)
    stem = inflected[1]
    stems = [stem + "e", stem] if stem.endswith(("at", "iz", "is", "ys", "c", "v")) else [stem, stem + "e"]
    stems += [re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem)]
    return max(stems, key=lambda base: min(word_frequency(base, "en"), word_frequency(_third_person(base), "en")))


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
    words = text.tokens.select("lower", "lemma")[chunks["row"]].select(
        word=pl.coalesce(pl.col("lemma").str.to_lowercase(), "lower")
    )
    chunks = chunks.hstack(words)
    kinds = _named(
        chunks.select("category", "word", "term").unique(),
        terms,
        instantiate,
        lemmatise=text.tokens["lemma"].has_nulls(),
    )
    chunks = chunks.join(kinds, on=["category", "word", "term"], nulls_equal=True, maintain_order="left")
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


def _named(
    kinds: pl.DataFrame, terms: pl.DataFrame, instantiate: Collection[Constituent], *, lemmatise: bool
) -> pl.DataFrame:
    is_verb = pl.col("category") == "V"
    verbs = kinds.filter(is_verb & lemmatise)["word"].to_list()
    lemma = pl.when(is_verb).then(pl.col("word").replace({verb: verb_lemma(verb) for verb in verbs}))
    head = pl.coalesce(terms["head"].gather(kinds["term"]), lemma, "word")
    instance = pl.coalesce(terms["label"].gather(kinds["term"]).str.replace_all(" ", "_", literal=True), head)
    category = pl.col("category").cast(pl.String)
    name = pl.when(category.is_in([INSTANTIATED[kind] for kind in instantiate])).then(category + ":" + instance)
    return kinds.with_columns(head=head, name=name.otherwise(category).cast(pl.Categorical))


def _third_person(verb: str) -> str:
    return re.sub("(?<=[^aeiou])y$", "ie", verb) + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")


def _linking_device() -> pl.Expr:
    """True at the verb and the preposition of *result in* and its like."""
    word, is_verb = pl.col("head"), pl.col("category") == "V"
    marks = []
    for verb, preposition in LINKING_VERBS.items():
        found = is_verb & (word == verb)
        marks += (
            [found & (word.shift(-1) == preposition), found.shift(1) & (word == preposition)]
            if preposition
            else [found]
        )
    return pl.any_horizontal(marks).fill_null(False)
