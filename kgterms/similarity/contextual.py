"""CS, the contextual similarity: CP-value (formula 3) and formula 4 of Nenadic et al."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from kgterms.settings import Settings
from kgterms.similarity.constituents import MAX_LENGTH, PLACES
from kgterms.similarity.measure import Dice, Indices, Vectors, feature_matrix
from kgterms.tables import CONTEXTS, PATTERNS

MIN_LENGTH = 2
PATTERNS_PER_TERM = 20


@dataclass(frozen=True)
class ContextPatterns:
    """The significant patterns that terms share, the most telling first, and the number each term has in all."""

    patterns: pl.DataFrame  # PATTERNS
    contexts: pl.DataFrame  # CONTEXTS
    sizes: pl.DataFrame  # term, size

    def best(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Each term's first few. All terms choose in one order, so two that share patterns tend to keep the same."""
        contexts = self.contexts.filter(pl.int_range(pl.len()).over("term") < PATTERNS_PER_TERM)
        return self.patterns.join(contexts, on="pattern", how="semi", maintain_order="left"), contexts

    def shared(self, term: int, other: int) -> list[str]:
        ours, theirs = (self.contexts.filter(term=one)["pattern"] for one in (term, other))
        return self.patterns["text"].gather(np.intersect1d(ours, theirs)).unique(maintain_order=True).to_list()


def cp_value(length: int, frequency: Indices, containers: Indices, container_frequency: Indices) -> Vectors:
    """Formula 3. `containers` is |Tp|, the number of longer patterns that p is nested in, and may be 0."""
    return np.asarray(np.log2(length) * (frequency - container_frequency / np.maximum(containers, 1)))


def contextual_similarity(found: ContextPatterns, terms: int) -> Dice:
    """Formula 4. No pattern is both left and right, so one Dice coefficient covers both sides."""
    sizes = np.zeros(terms, dtype=np.float32)
    sizes[found.sizes["term"]] = found.sizes["size"]
    return Dice(feature_matrix(found.contexts.select("term", feature="pattern", value=1), terms), sizes)


def mine_patterns(maximal: pl.DataFrame, settings: Settings) -> ContextPatterns:
    """Nest, weigh and filter the patterns of `maximal_contexts`."""
    ordered = maximal.sort(pl.col("side", *PLACES).to_physical())
    nested, uses = _nested_patterns(ordered, settings.min_cp_value)
    most_general = (pl.len() * settings.general_pattern_share).floor()
    # Patterns of equal value stay or go together.
    significant = nested.filter((pl.col("cp_value").rank("max", descending=True) > most_general).over("side"))
    uses = uses.join(significant, on="node", how="semi")
    sharers = uses.group_by("node").len("terms").filter(pl.col("terms") > 1)
    patterns = (
        _with_text(significant.join(sharers, on="node"), ordered)
        .sort(~pl.col("text").str.contains(":", literal=True), -pl.col("cp_value"), "text", "side")
        .with_row_index("pattern")
    )
    contexts = uses.join(patterns.select("node", "pattern"), on="node").select(*CONTEXTS).sort("term", "pattern")
    return ContextPatterns(patterns.select(*PATTERNS), contexts, uses.group_by("term").len("size").sort("term"))


def _nested_patterns(ordered: pl.DataFrame, minimum: float) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Every pattern of at least the `minimum` CP-value, and how often each term has it.

    Sorted contexts are a trie: the rows that start with one pattern are adjacent, and each row adds one new longer
    pattern for every place beyond those it has in common with the row above.
    """
    lengths = ordered.select(pl.sum_horizontal(pl.col(PLACES).is_not_null())).to_series().to_numpy().astype(np.intp)
    alike = ordered.select((pl.col("side", *PLACES) == pl.col("side", *PLACES).shift()).fill_null(False)).to_numpy()
    common = np.logical_and.accumulate(alike, axis=1)[:, 1:].sum(axis=1)
    patterns, uses = [], []
    for length in range(MIN_LENGTH, MAX_LENGTH + 1):
        rows = np.flatnonzero(lengths >= length)
        opens = common[rows] < length
        starts, group = np.flatnonzero(opens), np.cumsum(opens) - 1
        containers = np.add.reduceat(lengths[rows] - np.maximum(common[rows], length), starts)
        container_frequency = np.add.reduceat(lengths[rows] - length, starts)
        values = cp_value(length, np.bincount(group), containers, container_frequency).round(4)
        nodes, kept = rows[starts] * (MAX_LENGTH + 1) + length, values >= minimum
        found = pl.DataFrame({"node": nodes, "row": rows[starts], "cp_value": values}).filter(kept)
        patterns.append(found.with_columns(ordered["side"].gather(found["row"]), length=length))
        used = pl.DataFrame({"node": nodes[group], "term": ordered["term"].gather(rows)}).filter(kept[group])
        uses.append(used.group_by("node", "term").len("count"))
    return pl.concat(patterns), pl.concat(uses)


def _with_text(patterns: pl.DataFrame, ordered: pl.DataFrame) -> pl.DataFrame:
    """Patterns in reading order, with _ for the term."""
    names = [pl.when(pl.col("length") > at).then(pl.col(place).cast(pl.String)) for at, place in enumerate(PLACES)]
    outward = [pl.lit("_"), *names]
    left, right = (pl.concat_str(parts, separator=" ", ignore_nulls=True) for parts in (outward[::-1], outward))
    return patterns.hstack(ordered.select(PLACES)[patterns["row"]]).with_columns(
        pl.col("side").cast(pl.String), text=pl.when(pl.col("side") == "left").then(left).otherwise(right)
    )
