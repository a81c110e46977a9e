"""Clusters grouped into a few regions, so that a map can put related clusters together."""

import heapq
import math
from collections import Counter

import polars as pl

MOST_REGIONS = 20


def group_clusters(clusters: pl.DataFrame, links: pl.DataFrame) -> dict[int, int]:
    """Each cluster's region. The smallest group joins the one it is best linked to, until few enough are left."""
    sizes = Counter(clusters["cluster"])
    ties = _ties(clusters, links)
    members = {cluster: [cluster] for cluster in sizes}
    queue = sorted((size, cluster) for cluster, size in sizes.items())
    while len(members) > min(MOST_REGIONS, math.isqrt(len(sizes))):
        size, group = heapq.heappop(queue)
        if group not in members or size != sizes[group]:
            continue  # it has joined another, or grown, since it was queued
        joining, its_ties = members.pop(group), ties.pop(group)
        host = max(its_ties or members, key=lambda other: (its_ties[other] / sizes[other], -sizes[other], -other))
        members[host] += joining
        sizes[host] += size
        heapq.heappush(queue, (sizes[host], host))
        for other, strength in its_ties.items():
            del ties[other][group]
            if other != host:
                ties[other][host] += strength
                ties[host][other] += strength
    return {cluster: region for region, group in enumerate(sorted(members)) for cluster in members[group]}


def _ties(clusters: pl.DataFrame, links: pl.DataFrame) -> dict[int, Counter[int]]:
    """The summed scores of the links between each two clusters, in hundredths so that the sums are exact."""
    between = (
        links.join(clusters.select("term", first="cluster"), on="term")
        .join(clusters.select(related="term", second="cluster"), on="related")
        .filter(pl.col("first") != pl.col("second"))
        .group_by("first", "second")
        .agg((pl.col("score") * 100).cast(pl.Int64).sum())
    )
    ties = {cluster: Counter[int]() for cluster in clusters["cluster"].unique()}
    for first, second, strength in between.iter_rows():
        ties[first][second] += strength
        ties[second][first] += strength
    return ties
