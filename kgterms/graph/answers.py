"""What the listing commands ask of a graph, on either backend. `top=None` means all."""

import math
import sys
import unicodedata
from collections.abc import Mapping
from itertools import groupby, islice
from operator import itemgetter

from kgterms.errors import GraphError, UnknownTermError
from kgterms.graph import statements
from kgterms.graph.reasons import explain
from kgterms.graph.schema import LARGEST_LIMIT, Graph, Row
from kgterms.measures import DEFAULT_CLS_WEIGHTS, LINK_COLUMNS

__all__ = ["describe_term", "explain", "find_term", "links", "related", "top_terms"]

SUGGESTIONS, SUGGESTION_CUTOFF = 3, 70
PAGE_NODES = 2500  # terms whose edges are fetched at once, so that memory follows the answer's size


def find_term(graph: Graph, text: str, language: str) -> Row:
    """The id, label, words, head, key and rank of the term that `text` spells, identifies or normalises to."""
    spelling = unicodedata.normalize("NFC", " ".join(text.split()))
    if found := graph.query(statements.TERM_BY_SPELLING, {"lower": spelling.lower()}):
        term = min(found, key=lambda row: (row["label"] != spelling, row["form"] != spelling, row["rank"]))
        del term["form"]
        return term
    if found := graph.query(statements.TERM_BY_ID, {"id": spelling}) or _by_key(graph, spelling, language):
        return found[0]
    raise UnknownTermError(text, _near_spellings(graph, spelling))


def top_terms(graph: Graph, top: int | None) -> list[Row]:
    return graph.query(statements.TOP_TERMS, {"top": _limit(top)})


def describe_term(graph: Graph, term: Row) -> Row:
    """A term's properties, and a list of rows under each name in `statements.TERM_DETAILS`."""
    [found] = graph.query(statements.TERM_PROPERTIES, term)
    details = {name: graph.query(statement, term) for name, statement in statements.TERM_DETAILS.items()}
    return {"acronym": None, **found["t"], **details}


def related(
    graph: Graph, term: Row, *, top: int | None, by: str = "score", weights: Mapping[str, float] | None = None
) -> list[Row]:
    """A term's neighbours, best first, and why. With `weights`, `cls` is recomputed and gives the order."""
    statement = statements.RELATED_REWEIGHTED if weights else statements.RELATED[_measure(by)]
    shares = _shares(weights) if weights else {}
    neighbours = graph.query(statement, {"id": term["id"], "top": min(_limit(top), LARGEST_LIMIT), **shares})
    return [
        {"term": term["label"], "related": neighbour["label"]}
        | {name: neighbour[name] for name in LINK_COLUMNS}
        | {"why": explain(term, neighbour, neighbour, neighbour["patterns"] or ())}
        for neighbour in neighbours
    ]


def links(graph: Graph, *, by: str, top: int | None) -> list[Row]:
    """Each term's `top` neighbours, best first, with the terms in rank order."""
    statement, [terms] = statements.PAGE_OF_LINKS[_measure(by)], graph.query(statements.TERM_COUNT)
    pages = ({"after": after, "last": after + PAGE_NODES} for after in range(0, terms["count"], PAGE_NODES))
    groups = (group for page in pages for _, group in groupby(graph.query(statement, page), itemgetter("term")))
    return [row for group in groups for row in islice(group, _limit(top))]


def _by_key(graph: Graph, spelling: str, language: str) -> list[Row]:
    from kgterms.terms.normalise import term_key

    return graph.query(statements.TERM_BY_KEY, {"key": term_key(spelling, language)})


def _near_spellings(graph: Graph, spelling: str) -> list[str]:
    from rapidfuzz import fuzz, process

    spellings = graph.query(statements.SPELLINGS)
    forms = [row["lower"] for row in spellings]
    for scorer in (fuzz.ratio, fuzz.token_set_ratio):  # a slip of the keys, or else some of a term's words
        if near := process.extract(spelling.lower(), forms, scorer=scorer, score_cutoff=SUGGESTION_CUTOFF, limit=None):
            return list(dict.fromkeys(spellings[index]["label"] for _, _, index in near))[:SUGGESTIONS]
    return []


def _limit(top: int | None) -> int:
    if top is not None and top < 0:
        raise GraphError(f"Cannot list the top {top}. Ask for 0 or more.")
    return sys.maxsize if top is None else min(top, sys.maxsize)


def _measure(name: str) -> str:
    if name not in LINK_COLUMNS:
        raise GraphError(f"{name!r} is not a measure. Choose from {', '.join(LINK_COLUMNS)}.")
    return name


def _shares(weights: Mapping[str, float]) -> dict[str, float]:
    """The weights of CLS, scaled to sum to 1."""
    total = sum(weights.values())
    if weights.keys() - DEFAULT_CLS_WEIGHTS.keys() or min(weights.values()) < 0 or not 0 < total < math.inf:
        raise GraphError(f"Cannot weigh by {dict(weights)}. Give cs, ls and ss weights of 0 or more, not all 0.")
    return {name: weights.get(name, 0) / total for name in DEFAULT_CLS_WEIGHTS}
