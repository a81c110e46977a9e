"""What a user can set for a project."""

from dataclasses import dataclass, field
from typing import Literal

from kgterms.measures import DEFAULT_CLS_WEIGHTS, DEFAULT_SCORE_WEIGHTS

Constituent = Literal["terms", "verbs", "prepositions", "nouns"]
ClusterMethod = Literal["ward", "single"]


@dataclass(frozen=True)
class Settings:
    """The contents of a project's settings.toml. `None` leaves the choice to kgterms."""

    name: str = "kgterms"  # the `project` property of every node
    title: str = "Terminology"  # of the explorer page and the exports
    model: str | None = None  # a spaCy pipeline, in place of the built-in English tagger
    language: str = "en"  # follows the model
    ranker: str = "default"
    max_terms: int | None = None
    cls_weights: dict[str, float] = field(default_factory=DEFAULT_CLS_WEIGHTS.copy)
    score_weights: dict[str, float] = field(default_factory=DEFAULT_SCORE_WEIGHTS.copy)
    instantiate: tuple[Constituent, ...] = ("terms", "verbs")
    min_cp_value: float = 2.0
    general_pattern_share: float = 0.05
    cluster_method: ClusterMethod = "ward"
    cluster_count: int | None = None
    cluster_height: float | None = None
    base_iri: str | None = None
    neo4j_uri: str | None = None
    neo4j_database: str | None = None
