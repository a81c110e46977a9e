"""Which terms are kinds of which: from their heads, from what sentences say, and from a curator's decisions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import polars as pl

from kgterms.similarity.cues import HEAD_FIRST_LANGUAGES
from kgterms.tables import BROADER
from kgterms.terms.normalise import joined

if TYPE_CHECKING:
    from kgterms.similarity.evidence import Evidence

Link = tuple[int, int, str, str | None]  # a row of BROADER


def broader_terms(
    terms: pl.DataFrame, evidence: "Evidence", decided: Sequence[tuple[int, int]] = (), language: str = "en"
) -> pl.DataFrame:
    """BROADER. A term with a decided parent gets no other, and a link that would close a cycle is left out."""
    settled = {term for term, _ in decided}
    found = [*_by_head(terms, language), *_by_pattern(evidence.hyponyms)]
    links = [(term, parent, "decision", None) for term, parent in sorted(decided)]
    acyclic = _without_cycles([*links, *(link for link in found if link[0] not in settled)])
    return pl.DataFrame(list(acyclic), BROADER, orient="row").sort("term", "parent")


def _by_head(terms: pl.DataFrame, language: str) -> Iterator[Link]:
    """The longest term that is left when modifiers are dropped: *orphan nuclear receptor* is a *nuclear receptor*."""
    numbers = dict(terms.select("key", "term").iter_rows())
    for term, text, head in terms.select("term", "words", "head").iter_rows():
        words = text.split()
        for dropped in range(1, len(words)):
            rest = words[:-dropped] if language in HEAD_FIRST_LANGUAGES else words[dropped:]
            if head in rest and (parent := numbers.get(joined(rest))) is not None:
                yield term, parent, "head", None
                break


def _by_pattern(hyponyms: pl.DataFrame) -> Iterator[Link]:
    for term, parent, sentence in (
        hyponyms.sort("count", "term", "parent", descending=[True, False, False])
        .select("term", "parent", "sentence")
        .iter_rows()
    ):
        yield term, parent, "pattern", sentence


def _without_cycles(links: Sequence[Link]) -> Iterator[Link]:
    """The links in order, less those that earlier ones imply or contradict."""
    parents: dict[int, list[int]] = defaultdict(list)

    def at_or_above(term: int) -> set[int]:
        found, waiting = {term}, [term]
        while waiting:
            above = set(parents[waiting.pop()]) - found
            found |= above
            waiting += above
        return found

    for link in links:
        term, parent = link[:2]
        if term not in at_or_above(parent) and parent not in at_or_above(term):
            parents[term].append(parent)
            yield link
