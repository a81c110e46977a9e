"""Why two terms are related, in plain words."""

from collections.abc import Sequence

from kgterms.graph.schema import Row
from kgterms.measures import MEASURES

PATTERNS_SHOWN = 2


def explain(term: Row, other: Row, link: Row, patterns: Sequence[str]) -> str:
    """The evidence for a link, or else its strongest measure.

    The terms need their `words`. `link` has the measures, and the `sentence` that names the two together, if any.
    `patterns` are the context patterns that they share, best first.
    """
    evidence = []
    if words := [word for word in dict.fromkeys(term["words"].split()) if word in other["words"].split()]:
        evidence.append(f"share {_quoted(words)}")
    if link["sentence"]:
        evidence.append(f"{'listed' if link['ss'] else 'named'} together in {_quoted([link['sentence']])}")
    if patterns:
        evidence.append(f"both occur in {_quoted(patterns[:PATTERNS_SHOWN])}")
    return "; ".join(evidence) or _strongest_measure(link)


def _quoted(texts: Sequence[str]) -> str:
    return ", ".join(f'"{text}"' for text in texts)


def _strongest_measure(link: Row) -> str:
    name = max(MEASURES, key=link.__getitem__)
    return f"{name} {link[name]:.2f}: {MEASURES[name]}" if link[name] else "nothing in common"
