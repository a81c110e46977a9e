"""Why two terms are related, in plain words."""

from collections.abc import Sequence

from kgterms.graph.schema import Row
from kgterms.measures import MEASURES

PATTERNS_SHOWN = 2


def explain(term: Row, other: Row, link: Row, patterns: Sequence[Row]) -> str:
    """The evidence for a link.

    The terms need their `words`; `link` has the measures and the `sentence` that lists the two together, if any;
    `patterns` have the `side` and `text` of the context patterns that they share, best first.
    """
    evidence = [_shared_words(term, other), _listing(link), _shared_patterns(patterns)]
    return "; ".join(filter(None, evidence)) or _strongest_measure(link)


def _shared_words(term: Row, other: Row) -> str | None:
    shared = [word for word in dict.fromkeys(term["words"].split()) if word in other["words"].split()]
    return "share " + ", ".join(f'"{word}"' for word in shared) if shared else None


def _listing(link: Row) -> str | None:
    return f'listed together in "{link["sentence"]}"' if link.get("sentence") else None


def _shared_patterns(patterns: Sequence[Row]) -> str | None:
    if not patterns:
        return None
    shown = [
        f'"{row["text"]} _"' if row["side"] == "left" else f'"_ {row["text"]}"' for row in patterns[:PATTERNS_SHOWN]
    ]
    others = f" and {len(patterns) - len(shown)} more" if len(patterns) > len(shown) else ""
    return f"both occur in {', '.join(shown)}{others}"


def _strongest_measure(link: Row) -> str:
    strongest = max(MEASURES, key=lambda name: link.get(name) or 0)
    return f"{MEASURES[strongest]} ({link[strongest]:.2f})" if link.get(strongest) else "nothing in common"
