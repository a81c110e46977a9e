"""A curator's decisions about terms."""

from dataclasses import dataclass
from typing import Literal

Action = Literal["accept", "reject", "relabel", "merge", "split", "parent"]


@dataclass(frozen=True, order=True)
class Decision:
    """One decision. Terms are named by a spelling found in the text, so a decision outlives ranks, ids and rebuilds.

    `value` is the new label (relabel), the term to join (merge), the variant to set free (split),
    or a concept's IRI or another term (parent).
    """

    term: str
    action: Action
    value: str = ""
