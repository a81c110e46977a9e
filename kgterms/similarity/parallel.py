"""The parallel patterns of Nenadic et al., Tables 2 and 3, as regular expressions over a text's outline."""

import re

import polars as pl

_ITEM = "a?T"
_SERIES = rf"{_ITEM}(?:,{_ITEM})*+"
_LIST = rf"{_SERIES}(?:,?&{_ITEM})?"
_START = r"(?<!T,)(?<!a)"  # so that a long series is read once, and not again from each of its items

PATTERNS = {
    "such as": rf"(?P<general>T),?\(?s,?(?P<members>{_LIST})",
    "and other": rf"{_START}(?P<members>{_SERIES}),?&o(?P<general>T)",
    "including": rf"(?P<general>T),?\(?i(?P<members>{_LIST})",
    "both": rf"b[pf]?(?P<members>{_ITEM}&[pf]?{_ITEM})",
    "and": rf"{_START}(?P<members>{_SERIES},?&{_ITEM}(?:&{_ITEM})*+)",
    "slash": r"(?<!T/)(?P<members>T(?:/T)++)",
    # These two go beyond the paper, and do not count toward SS.
    "is a": r"(?<![pf])(?P<members>T)(?:=|,|\()a(?P<general>T)",
    "apposition": r"(?P<members>T\(T)\)",
}
# Commas and conjunctions that join something other than the noun phrases on either side. They are read as breaks.
_FALSE_JOINTS = (
    r"\^[pf]a?T(?:[pf]a?T)?(,)(?!a?T,&|&)",  # In T cells, IL-2 and IL-4 ...
    r"(?<!T,)T(,)&a?Tv",  # ... binds DNA, and p50 is ...
    r"fa?T,?(&)a?Tf",  # binding of p50 and activation of ...
)
_ASIDE = r"(?<=T)(\([T,.]{1,3}\))"  # as in "estrogen receptor (ER) and ..."


def find_parallel_phrases(outline: pl.DataFrame) -> pl.DataFrame:
    """Each phrase in a pattern: `match`, `kind`, whether it is the `general` one, `first` and `stop`."""
    full = outline
    for joint in _FALSE_JOINTS:
        full = full.with_columns(full["symbol"].clone().scatter(_spans(joint, full, [1])["start"], "."))
    asides = _spans(_ASIDE, full, [1]).select(pl.int_ranges("start", "end")).to_series().explode(empty_as_null=False)
    plain = full.filter(~pl.int_range(pl.len()).is_in(asides.implode()))
    phrases = [_phrases(kind, full if kind == "apposition" else plain) for kind in PATTERNS]
    return pl.concat(phrases).with_columns(match=pl.struct("kind", "match").rle_id())


def _spans(pattern: str, outline: pl.DataFrame, groups: list[int] | list[str]) -> pl.DataFrame:
    matches = enumerate(re.finditer(pattern, outline["symbol"].str.join().item()))
    rows = [(number, group == "general", *match.span(group)) for number, match in matches for group in groups]
    return pl.DataFrame(
        rows, {"match": pl.UInt32, "general": pl.Boolean, "start": pl.UInt32, "end": pl.UInt32}, orient="row"
    )


def _phrases(kind: str, outline: pl.DataFrame) -> pl.DataFrame:
    spans = _spans(PATTERNS[kind], outline, list(re.compile(PATTERNS[kind]).groupindex))
    units = spans.select("match", "general", at=pl.int_ranges("start", "end")).explode("at", empty_as_null=False)
    return (
        units.hstack(outline[units["at"]])
        .filter(pl.col("symbol") == "T")
        .select("match", "general", "line", "first", "stop", kind=pl.lit(kind, pl.Enum(list(PATTERNS))))
    )
