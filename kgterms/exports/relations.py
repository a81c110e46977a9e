"""The hierarchy and the associations between terms, pruned to what a thesaurus may assert."""

from collections.abc import Iterable
from graphlib import TopologicalSorter


class Hierarchy:
    """Terms under their nearest parents: a link that a longer path implies is dropped."""

    def __init__(self, terms: Iterable[int], links: Iterable[tuple[int, int]]) -> None:
        stated: dict[int, set[int]] = {term: set() for term in terms}
        for term, parent in links:
            stated[term].add(parent)
        self.parents: dict[int, set[int]] = {}
        self.ancestors: dict[int, set[int]] = {}
        for term in TopologicalSorter(stated).static_order():
            inherited = {ancestor for parent in stated[term] for ancestor in self.ancestors[parent]}
            self.parents[term] = stated[term] - inherited
            self.ancestors[term] = stated[term] | inherited

    def connects(self, first: int, second: int) -> bool:
        """Whether one is the other's ancestor or sibling, which `skos:related` must not or need not repeat."""
        return (
            first in self.ancestors[second]
            or second in self.ancestors[first]
            or not self.parents[first].isdisjoint(self.parents[second])
        )


def associations(links: Iterable[tuple[int, int]], hierarchy: Hierarchy) -> list[tuple[int, int]]:
    """The pairs, in both directions, that count each other among their best links and lie apart in the hierarchy."""
    pairs = set(links)
    return [(a, b) for a, b in sorted(pairs) if a != b and (b, a) in pairs and not hierarchy.connects(a, b)]
