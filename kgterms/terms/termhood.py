"""The default ranker: a weighted sum of evidence, which reads roughly as the log-odds of being a term.

It asks three things. Does the phrase recur? Is it a unit, with both of its ends in the right place? Are its words
particular to this corpus?
"""

import polars as pl

Evidence = dict[str, tuple[float, pl.Expr]]

frequency, label = pl.col("frequency").clip(1), pl.col("label")
single, phrase = pl.col("size") <= 1, pl.col("size") > 1
weirdness = pl.col("mean_weirdness").clip(-1, 8)


def share(occurrences: str) -> pl.Expr:
    return pl.col(occurrences) / frequency


def has(pattern: str) -> pl.Expr:
    return label.str.contains(pattern)


# How often the candidate is a whole noun phrase, as `T cell` is in `the T cell` but not in `the T cell receptor`.
# Repeats within one document count for less.
log_free = (pl.col("free") * share("nominal") * share("documents") ** 0.3).log1p()

RECURRENCE: Evidence = {
    "free phrase": (1.0, phrase * log_free),
    "free word": (0.05, single * log_free * (10 + weirdness.clip(0, 6))),
    "ubiquitous word": (-0.5, single * (log_free - 4).clip(0)),
    "frequent": (0.2, frequency.log()),
    "bursty": (0.15, (frequency / pl.col("documents").clip(1)).log()),
    "has an acronym": (0.2, pl.col("acronym").is_not_null()),
    # Where noun phrases are mostly compounds, as in research abstracts, one sighting of a compound says more.
    "compounding corpus": (1.3, phrase * (0.3 + pl.col("compounding")) / frequency.sqrt()),
}
UNITHOOD: Evidence = {
    "ends a noun phrase": (1.0, share("closing")),
    "begins a noun phrase": (0.6, phrase * share("opening")),
    "seldom free": (0.2, phrase * ((pl.col("free") + 1) / (frequency + 1)).log()),
    "follows a preposition": (0.5, share("after_preposition")),
    "cohesive": (0.1, phrase * (frequency / pl.col("rarest_count").clip(1)).log()),
    "usual head": (0.7, pl.col("head_modified") - 0.4),
    "usual modifier": (0.6, (0.5 + 0.5 * phrase) * pl.col("modifier_modifying")),
    "modifier as head": (-0.4, phrase * pl.col("head_modifying")),
    "part of one longer term": (-0.5, share("commonest_longer").clip(0, 1) ** 2 * (1 - share("free"))),
    "clipped": (-1.0, phrase * share("commonest_longer").clip(0, 1) ** 4 * share("free")),
    "cut off": (-1.0, share("cut_off")),
    "spans a doubtful join": (-1.2, share("doubtful")),
    "verb as head": (-1.5, pl.col("head_verbal")),
    "verb as modifier": (-1.0, phrase * pl.col("modifier_verbal")),
    "verb and object": (-0.7, has(r"^\p{Ll}+ing ") / frequency.sqrt()),
    "adjective alone": (-0.5, single * pl.col("head_adjectival")),
    "hyphenated modifier": (-2.0, single * pl.col("head_hyphenated") * (1 - share("closing"))),
    "of-phrase": (-2.0, has(" of ") * (1 - share("named"))),
    "French definite complement": (-1.5, has(r" (du|des|de la|de l['’])\b") * (1 - share("named"))),
    "possessive": (-2.0, has(r"['’]s? ") * (1 - pl.col("modifier_named"))),
    "numbered item": (-2.0, share("numbered") * (1 - pl.col("head_abbreviated")) * (pl.col("head_commonness") > 3)),
    "cross-reference": (-5.0, pl.col("modifier_references") * has(r" (\d|[IVX]+$|S\d)")),
    "punctuation": (-1.5, has(r"[(),;:\[\]]")),
    "long": (-0.3, (pl.col("size") - 3).clip(0)),
}
SPECIFICITY: Evidence = {
    "weird word": (0.45, single * weirdness),
    "weird phrase": (0.1, phrase * weirdness * (3.5 - 1 / frequency.sqrt())),
    "everyday word": (-0.07, single * (pl.col("head_commonness") - 2.5)),
    "abbreviation": (0.5, pl.col("modifier_abbreviated") * (single | (pl.col("head_commonness") < 5))),
    # In research papers, which are full of compounds, most names are those of people and suppliers.
    "name": (0.5, share("named") * (1.6 - pl.col("compounding")).clip(1.4, 2.9)),
    "name in an aside": (-2.0, share("named") * share("bracketed")),
    "cited author": (-5.0, share("cited").sqrt()),
    "needs a complement": (-1.0, single * pl.col("head_relational")),
    "general noun": (-0.5, single * pl.col("head_general_nouns") * (4 + log_free)),
    "general head": (-0.1, phrase * pl.col("head_general_nouns") * (3 + log_free)),
    "general throughout": (-1.5, phrase * pl.col("head_general_nouns") * pl.col("modifier_general_modifiers")),
    "general modifier": (-1.3, pl.col("modifier_general_modifiers") * pl.col("acronym").is_null()),
    "superlative": (-1.5, pl.col("modifier_adjectival") * has(r"^\p{Ll}+(est|ier)\b")),
    "describing adjective": (-0.4, pl.col("modifier_adjectival") * has(r"^\p{Ll}+(ive|[ae]nt|ble|ful|ous|ate) ")),
    "unit of measure": (-3.0, pl.col("mean_units") * has(r"\p{Ll}")),
    "lone letter": (-2.0, has(r"^.$")),
}
EVIDENCE = RECURRENCE | UNITHOOD | SPECIFICITY


def log_odds() -> pl.Expr:
    return pl.sum_horizontal(weight * evidence for weight, evidence in EVIDENCE.values())
