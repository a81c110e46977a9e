"""A text's outline, which has one symbol for each noun phrase (T) and for each other word.

These are the cues of cues.py, v for a finite verb, p for a preposition, , ( ) / for themselves and . for the rest.
Each sentence starts with ^.
"""

import polars as pl

from kgterms.similarity.cues import CUES
from kgterms.similarity.marked import MarkedText

_TAG_SYMBOLS = {"VERB": "v", "AUX": "v", "ADP": "p", "DET": " "}


def find_outline(text: MarkedText, language: str) -> pl.DataFrame:
    """A `symbol` for the token rows [first, stop). Determiners are left out, but for the indefinite article."""
    tag = pl.col("tag")
    nominal = pl.col("term").is_not_null() | tag.is_in(["NOUN", "PROPN", "ADJ"])
    modifies = (tag == "PAST") & nominal.shift(-1) & ~(nominal | (tag == "AUX")).shift(1)
    symbol = pl.coalesce(
        pl.when(pl.col("continues") | pl.col("continues").shift(-1)).then(pl.lit("T")),
        *_cue_symbols(CUES.get(language, CUES["en"])),
        pl.when(pl.col("word").is_in([",", "(", ")", "/"])).then("word"),
        pl.when(nominal | modifies).then(pl.lit("T")),
        tag.replace_strict(_TAG_SYMBOLS, default="."),
    )
    new_line = pl.col("line").ne_missing(pl.col("line").shift())
    joins_phrase = (pl.col("symbol") == "T") & pl.col("symbol").shift().eq_missing("T") & ~new_line
    units = (
        text.tokens.select("line", symbol=symbol)
        .with_row_index("first")
        .filter(~joins_phrase)
        .with_columns(stop=pl.col("first").shift(-1, fill_value=len(text.tokens)))
    )
    starts = units.filter(new_line).with_columns(symbol=pl.lit("^"))
    return pl.concat([starts, units.filter(pl.col("symbol") != " ")]).sort("first", maintain_order=True)


def _cue_symbols(cues: dict[str, str]) -> list[pl.Expr]:
    """A cue's symbol at its first word, and a blank at its other words."""
    phrases = [(phrase.split(), symbol) for symbol, choices in cues.items() for phrase in choices.split("|")]
    symbols = []
    for words, symbol in sorted(phrases, key=lambda cue: -len(cue[0])):
        if len(words) > 1:
            found = pl.all_horizontal(pl.col("lower").shift(-at) == word for at, word in enumerate(words))
            symbols += [pl.when(found.shift(at)).then(pl.lit(" " if at else symbol)) for at in range(len(words))]
    single = {words[0]: symbol for words, symbol in phrases if len(words) == 1}
    not_a_name = pl.col("word").str.slice(1) == pl.col("lower").str.slice(1)  # OR, IS
    not_a_letter = (pl.col("word") != "A") | (pl.col("tag") == "DET")
    return [*symbols, pl.when(not_a_name & not_a_letter).then(pl.col("lower").replace_strict(single, default=None))]
