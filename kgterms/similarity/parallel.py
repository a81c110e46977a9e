"""The parallel patterns of Nenadic et al., Tables 2 and 3, as regular expressions over a text's outline."""

import numpy as np
import polars as pl

from kgterms.similarity.measure import Indices
from kgterms.similarity.outline import PHRASE, Outline

# Matching the T before looking behind it lets a search skip ahead, and a long series is read once, from its start.
_FIRST = "T(?<!T,T)(?<!T,aT)"
_MORE = "(?:,a?T)*+"
_LIST = f"T{_MORE}(?:,?&a?T)?"
_GLOSS = "(?<!T,T)(?<!T,aT)[,(](?!aT(?:v|,?&|,a))"  # "TNF, a cytokine,", unless part of a list or a clause

PATTERNS = {
    "such as": rf"(?P<general>T),?\(?s,?a?(?P<members>{_LIST})",
    "and other": rf"(?P<members>{_FIRST}{_MORE}),?&o(?P<general>T)",
    "including": rf"(?P<general>T),?\(?ia?(?P<members>{_LIST})",
    "both": r"b[pf]?a?(?P<members>T&[pf]?a?T)",  # also either ... or, and neither ... nor
    # Table 3. Whether these are coordinations or conjunctions is settled in coordination.py.
    "and": rf"(?P<members>{_FIRST}{_MORE},?(?:&a?T)++)",
    "slash": r"(?P<members>T(?:/T)++)",
    # These two go beyond the paper, and do not count toward SS.
    "is a": rf"(?P<members>T)(?<![pf]T)(?:=|{_GLOSS})a(?P<general>T)(?!/|\.T)",
    "apposition": r"(?P<members>T\(T)\)",
}
BEYOND_THE_PAPER = ["is a", "apposition"]

# Commas and conjunctions that join something other than the noun phrases on either side.
_FALSE_JOINTS = (
    r"\^[pf]a?T(?:[pf]a?T)?(,)(?!a?T,&|&)",  # In T cells, IL-2 and IL-4 ...
    r"T(?<!T,T)(,)&a?Tv",  # ... binds DNA, and p50 is ...
    r"fa?T,?(&)a?Tf",  # binding of p50 and activation of ...
)
_ASIDE = r"T(\([T,.]{1,3}\))"  # estrogen receptor (ER) and ...


def find_parallel_phrases(outline: Outline) -> pl.DataFrame:
    """Each phrase in a pattern: its `match` and `kind`, whether it is the `general` one, and where it stands."""
    for joint in _FALSE_JOINTS:
        outline = outline.broken_at(outline.spans(joint, 1)[:, 0])
    plain = outline.without(_places(outline.spans(_ASIDE, 1))["place"].to_numpy())
    phrases = [_phrases(kind, outline if kind == "apposition" else plain) for kind in PATTERNS]
    return pl.concat(phrases).with_columns(match=pl.struct("kind", "match").rle_id())


def _phrases(kind: str, outline: Outline) -> pl.DataFrame:
    groups = [group for group in ("members", "general") if group in PATTERNS[kind]]
    found = pl.concat(
        _places(outline.spans(PATTERNS[kind], group)).with_columns(general=group == "general") for group in groups
    )
    found = found.filter(outline.symbols[found["place"].to_numpy()] == PHRASE).sort("match", "place")
    places = found["place"].to_numpy()
    around = np.pad(outline.symbols, 1)
    return found.select("match", "general").with_columns(
        first=pl.Series(outline.first[places], dtype=pl.UInt32),
        stop=pl.Series(outline.stop[places], dtype=pl.UInt32),
        after_preposition=np.isin(around[places], list(b"pf")),
        before_preposition=np.isin(around[places + 2], list(b"pf")),
        kind=pl.lit(kind, pl.Enum(list(PATTERNS))),
    )


def _places(spans: Indices) -> pl.DataFrame:
    """Each `place` in the spans, and the number of its `match`."""
    ranges = pl.DataFrame(spans, ["start", "end"], orient="row").select(place=pl.int_ranges("start", "end"))
    return ranges.with_row_index("match").explode("place", empty_as_null=False)
