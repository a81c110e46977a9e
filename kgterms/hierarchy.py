"""Which terms are kinds of which: from their heads, from what sentences say, and from a curator's decisions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import polars as pl

from kgterms.tables import BROADER
from kgterms.terms.normalise import ROMANCE, joined

if TYPE_CHECKING:
    from kgterms.similarity.evidence import Evidence

Link = tuple[int, int, str, str | None]  # a row of BROADER

PATTERN_PARENTS = 2  # of one term
DENYING_WORDS = {"non", "no", "not", "anti", "pseudo", "quasi"}


def broader_terms(
    terms: pl.DataFrame, evidence: "Evidence", decided: Sequence[tuple[int, int]] = (), language: str = "en"
) -> pl.DataFrame:
    """BROADER. A term with a decided parent gets no other. No link closes a cycle, or repeats what others imply."""
    settled = {term for term, _ in decided}
    found = [link for link in (*_by_head(terms, language), *_by_pattern(evidence.hyponyms)) if link[0] not in settled]
    chosen: list[Link] = [(term, parent, "decision", None) for term, parent in sorted(decided)]
    tree = _Tree()
    acyclic = [link for link in [*chosen, *found] if tree.add(*link[:2])]
    direct = [link for link in acyclic if link[0] in settled or tree.is_direct(*link[:2])]
    return pl.DataFrame(direct, BROADER, orient="row").sort("term", "parent")


def _by_head(terms: pl.DataFrame, language: str) -> Iterator[Link]:
    """The longest term left when modifiers are dropped: an *orphan nuclear receptor* is a *nuclear receptor*."""
    numbers = dict(terms.select("key", "term").iter_rows())
    for term, label, text, head in terms.select("term", "label", "words", "head").iter_rows():
        words = text.split()
        cuts = range(1, len(words))
        for cut in reversed(cuts) if language in ROMANCE else cuts:
            rest = words[:cut] if language in ROMANCE else words[cut:]
            splits_compound = f"{words[cut - 1]}-" in label.lower()  # a *two-photon* is no *photon*
            is_kind = head in rest and not splits_compound and words[cut - 1] not in DENYING_WORDS
            if is_kind and (parent := numbers.get(joined(rest))) is not None:
                yield term, parent, "head", None
                break


def _by_pattern(hyponyms: pl.DataFrame) -> Iterator[Link]:
    """Each term's best attested parents, the surest links first."""
    count = pl.col("count")
    ordered = hyponyms.sort("count", "term", "parent", descending=[True, False, False])
    best = ordered.filter(((2 * count > count.max()) & (pl.int_range(pl.len()) < PATTERN_PARENTS)).over("term"))
    for term, parent, sentence in best.select("term", "parent", "sentence").iter_rows():
        yield term, parent, "pattern", sentence


class _Tree:
    """Terms under any number of parents."""

    def __init__(self) -> None:
        self.parents: dict[int, set[int]] = defaultdict(set)

    def add(self, term: int, parent: int) -> bool:
        """Link the two, unless they are linked already or the link would close a cycle."""
        if parent in self.parents[term] or term in self.at_or_above({parent}):
            return False
        self.parents[term].add(parent)
        return True

    def is_direct(self, term: int, parent: int) -> bool:
        return parent not in self.at_or_above(self.parents[term] - {parent})

    def at_or_above(self, terms: set[int]) -> set[int]:
        found, waiting = set(terms), list(terms)
        while waiting:
            above = self.parents[waiting.pop()] - found
            found |= above
            waiting += above
        return found
