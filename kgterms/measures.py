"""The names of the similarity measures, and their default weights."""

# What the default `score` is mixed from. Each is a column of the links table and a property of SIMILAR_TO.
MEASURES = {
    "ls": "shared words (Nenadic et al., formula 1)",
    "ss": "listed or coordinated together (Nenadic et al., section 3.2)",
    "cs": "shared context patterns (Nenadic et al., formula 4)",
    "spelling": "approximate string match",
    "syntax": "lists, coordinations and appositions, weighted by count and kind",
    "context": "used among the same words",
    "neighbourhood": "the terms that they resemble or are listed with are used alike",
    "ontology": "belong in the same part of the imported ontology",
}
LINK_COLUMNS = ("score", "ls", "ss", "cs", "cls", *(name for name in MEASURES if name not in ("ls", "ss", "cs")))

DEFAULT_CLS_WEIGHTS = {"cs": 0.3, "ls": 0.3, "ss": 0.4}
DEFAULT_SCORE_WEIGHTS = dict.fromkeys(MEASURES, 0.0) | {
    "ls": 0.05,
    "spelling": 0.15,
    "syntax": 0.2,
    "context": 0.2,
    "neighbourhood": 0.4,
}
