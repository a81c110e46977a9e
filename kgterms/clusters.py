"""Groups of terms, by hierarchical clustering of the rows of the similarity matrix (Nenadic et al., section 4)."""

import math
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse
from scipy.cluster.hierarchy import dendrogram, linkage
from scipy.linalg import eigh

from kgterms.errors import InputError, KgtermsError
from kgterms.memory import release_freed_memory
from kgterms.settings import ClusterMethod, Settings
from kgterms.similarity.measure import Block, Indices, Vectors
from kgterms.similarity.model import Similarity
from kgterms.tables import CLUSTERS

TERMS_PER_CLUSTER = 8  # on average, at the default cut
EXACT_TERMS = 2500  # beyond, rows are reduced
FREE_TERMS = 6000  # beyond, only neighbours may merge
SAMPLED_COLUMNS, DIMENSIONS = 1000, 96
BLENDED_NEIGHBOURS, MERGEABLE_NEIGHBOURS = 3, 10
LABEL_TERMS, LABEL_CHARACTERS = 3, 60
DRAWN_BRANCHES = 80
BATCH = 256  # rows at a time


@dataclass(frozen=True)
class Clustering:
    """A tree over `terms` and a cut of it into `count` clusters. `merges` is a SciPy linkage matrix."""

    terms: pl.DataFrame
    merges: Vectors
    count: int

    @cached_property
    def table(self) -> pl.DataFrame:
        """CLUSTERS, numbered from 1 in the order of their best terms."""
        groups = self._groups(self.count).sort(pl.col("term").list.min()).with_row_index("cluster", 1)
        return groups.explode("term", empty_as_null=False).select(*CLUSTERS).sort("cluster", "term")

    def draw(self, path: Path) -> None:
        """A dendrogram, in the format that the file's ending names. A large tree is drawn down to its main branches."""
        from matplotlib.figure import Figure

        if len(self.terms) < 2:
            raise KgtermsError("A dendrogram needs at least two terms. Ingest more text.")
        branches = self._groups(min(len(self.terms), DRAWN_BRANCHES))
        names = {
            node: label if len(members) == 1 else f"{label} ({len(members):,})"
            for node, members, label in branches.select("node", "term", "label").iter_rows()
        }
        figure = Figure(figsize=(11, 1.2 + 0.17 * len(names)), layout="constrained")
        axes = figure.subplots()
        heights = np.concatenate([[0], self.merges[:, 2], [self.merges[-1, 2] * 1.05]])
        cut = heights[len(self.terms) - self.count :][:2].mean()
        dendrogram(
            self.merges,
            p=len(names),
            truncate_mode="lastp",
            orientation="left",
            color_threshold=cut,
            above_threshold_color="dimgray",
            leaf_label_func=lambda node: names[node].replace("$", r"\$"),
            leaf_font_size=8,
            ax=axes,
        )
        axes.axvline(cut, color="firebrick", linestyle="--", linewidth=1)
        axes.set(xlabel="height", title=f"{len(self.terms):,} terms, cut into {self.count:,} clusters at {cut:.3g}")
        axes.spines[["top", "left", "right"]].set_visible(False)
        try:
            figure.savefig(path, dpi=130, format=path.suffix[1:] or "png")
        except ValueError as error:
            raise InputError(
                path, "is no kind of picture that can be drawn", "End it in .png, .svg or .pdf."
            ) from error

    def _groups(self, count: int) -> pl.DataFrame:
        """The `node`, `label` and list of each `term` of the subtrees that a cut into `count` leaves."""
        leaves = len(self.terms)
        top = np.arange(2 * leaves)
        for step in reversed(range(leaves - count)):
            top[self.merges[step, :2].astype(np.intp)] = top[leaves + step]
        members = self.terms.with_columns(node=top[:leaves]).sort("frequency", "term", descending=[True, False])
        groups = members.group_by("node").agg("term", "label", "words")
        labels = map(cluster_label, groups["label"].to_list(), groups["words"].to_list())
        return groups.select("node", "term", label=pl.Series(labels, dtype=pl.String))


def cluster_terms(similarity: Similarity, links: pl.DataFrame, terms: pl.DataFrame, settings: Settings) -> Clustering:
    """Cut by the settings' count or height, or else into clusters of about TERMS_PER_CLUSTER."""
    if len(terms) < 2:
        return Clustering(terms, np.zeros((0, 4)), len(terms))
    order, method = similarity.alphabetical, settings.cluster_method
    if len(terms) <= EXACT_TERMS:
        merges = linkage(_distances(_rows(similarity, order, settings)), method)
    elif len(terms) <= FREE_TERMS:
        merges = linkage(_distances(_reduced_rows(similarity, links, settings)), method)
    else:
        merges = _connected_tree(
            _reduced_rows(similarity, links, settings), _graph(links, order, MERGEABLE_NEIGHBOURS), method
        )
    count = settings.cluster_count or math.ceil(max(len(terms) / TERMS_PER_CLUSTER, math.sqrt(len(terms))))
    if settings.cluster_height is not None:
        count = 1 + int((merges[:, 2] > settings.cluster_height).sum())
    return Clustering(terms[order], merges, min(count, len(terms)))


def cluster_label(labels: list[str], words: list[str]) -> str:
    """The first few of a cluster's terms, less those whose `words` only lengthen or shorten an earlier one's."""
    chosen = {words[0]: labels[0]}
    for label, text in zip(labels[1:], words[1:], strict=True):
        adds_something = not any(f" {earlier} " in f" {text} " or f" {text} " in f" {earlier} " for earlier in chosen)
        if (
            adds_something
            and len(chosen) < LABEL_TERMS
            and len(", ".join([*chosen.values(), label])) <= LABEL_CHARACTERS
        ):
            chosen[text] = label
    return ", ".join(chosen.values())


def _rows(similarity: Similarity, columns: Indices, settings: Settings) -> Block:
    batches = np.array_split(similarity.alphabetical, 1 + len(similarity.terms) // BATCH)
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        return np.vstack(list(threads.map(lambda rows: similarity.block(rows, columns, settings)["score"], batches)))


def _distances(rows: Block | Vectors) -> Vectors:
    """Euclidean distances in SciPy's condensed form, from matrix products, which are far faster than `pdist`."""
    points, count = rows.astype(np.float64), len(rows)
    squares, condensed, filled = (points**2).sum(axis=1), np.empty(count * (count - 1) // 2), 0
    for start in range(0, count, BATCH):
        block = (
            squares[start : start + BATCH, None]
            + squares[start:]
            - 2 * points[start : start + BATCH] @ points[start:].T
        )
        later = block[np.arange(len(block))[:, None] < np.arange(count - start)]
        condensed[filled : filled + len(later)] = np.sqrt(later.clip(0)).round(6)
        filled += len(later)
    release_freed_memory()  # `linkage` copies the distances, which is the peak of a small corpus's ingest
    return condensed


def _reduced_rows(similarity: Similarity, links: pl.DataFrame, settings: Settings) -> Vectors:
    """Short rows, each blended with its nearest neighbours' to bring back the close links that sampling misses."""
    rows, near = _components(similarity, settings), _graph(links, similarity.alphabetical, BLENDED_NEIGHBOURS)
    blended = (rows + near @ rows / np.maximum(near.sum(axis=1), 1e-9)[:, None]) / 2
    return np.asarray(blended).round(6)


def _components(similarity: Similarity, settings: Settings) -> Vectors:
    """The principal components of a sample of the columns, about as far apart as whole rows are.

    The largest are damped, since they tell only distant terms apart.
    """
    sample = np.random.default_rng(0).choice(similarity.alphabetical, SAMPLED_COLUMNS, replace=False)
    rows = _rows(similarity, sample, settings).astype(np.float64)
    rows -= rows.mean(axis=0)
    covariance = rows.T @ rows
    variances, directions = eigh(covariance, subset_by_index=(SAMPLED_COLUMNS - DIMENSIONS, SAMPLED_COLUMNS - 1))
    spreads = np.sqrt(variances.clip(1e-9))
    scale = len(rows) / len(sample) * covariance.trace() / spreads.sum()
    return np.asarray(rows @ directions * np.sqrt(scale / spreads))


def _graph(links: pl.DataFrame, order: Indices, neighbours: int) -> sparse.csr_array:
    """The scores of each term's best neighbours, in both directions."""
    near = links.filter(pl.int_range(pl.len()).over("term") < neighbours)
    place = np.argsort(order).astype(np.int32)
    graph = sparse.csr_array((near["score"], (place[near["term"]], place[near["related"]])), (len(order), len(order)))
    return graph + graph.T


def _connected_tree(rows: Vectors, graph: sparse.csr_array, method: ClusterMethod) -> Vectors:
    from scipy.sparse.csgraph import connected_components
    from sklearn.cluster import AgglomerativeClustering  # takes over a second to import

    # Left to itself, scikit-learn would join the graph's separate parts by comparing each with each.
    firsts = np.unique(connected_components(graph)[1], return_index=True)[1].astype(np.int32)
    chain = sparse.csr_array((np.ones(len(firsts) - 1), (firsts[:-1], firsts[1:])), graph.shape)
    tree = AgglomerativeClustering(1, linkage=method, connectivity=graph + chain, compute_distances=True).fit(rows)
    sizes = [1] * len(rows)
    for left, right in tree.children_.tolist():
        sizes.append(sizes[left] + sizes[right])
    return np.column_stack([tree.children_, np.maximum.accumulate(tree.distances_), sizes[len(rows) :]])
