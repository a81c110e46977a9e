"""What the explorer page shows, as JSON. Terms are referred to by position, and concepts by IRI."""

from typing import Any

import polars as pl

from kgterms.exports.cells import as_text
from kgterms.exports.entries import Entry, read_entries
from kgterms.exports.iris import source_iri
from kgterms.exports.regions import group_clusters
from kgterms.measures import MEASURES
from kgterms.settings import Settings
from kgterms.tables import Tables

Json = dict[str, Any]


def page_data(tables: Tables, settings: Settings) -> Json:
    iris = pl.concat([tables.matches["iri"], tables.proposals["parent"]]).implode()
    concepts = tables.concepts.filter(pl.col("iri").is_in(iris)).sort("iri")
    return {
        "name": settings.title,
        "language": settings.language,
        "documents": tables.documents["document"].n_unique(),
        "measures": MEASURES,
        "weights": {"score": settings.score_weights, "cls": settings.cls_weights},
        "terms": [_term(entry) for entry in read_entries(tables).values()],
        "links": _links(tables.links),
        "broader": tables.broader.select("term", "parent").sort("term", "parent").rows(),
        "clusters": _clusters(tables),
        "concepts": concepts.select("iri", pl.coalesce("label", "iri"), "definition").to_dicts(),
        "matches": tables.matches.select("term", "iri", "status").sort("term", "iri").rows(),
        "proposals": tables.proposals.select("term", "parent", pl.col("confidence").round(2), "decided").rows(),
    }


def _term(entry: Entry) -> Json:
    return {
        "id": entry.id,
        "label": entry.label,
        "cell": as_text(entry.label),
        "accepted": entry.accepted,
        "frequency": entry.frequency,
        "documents": entry.documents,
        "variants": [(variant.form, variant.kind) for variant in entry.variants],
        "examples": [(e.sentence, e.citation, e.title, source_iri(e.source)) for e in entry.examples],
    }


def _links(links: pl.DataFrame) -> Json:
    """The largest table by far, so it goes as columns of whole hundredths, with each term's rows together."""
    hundredths = (pl.col("score", *MEASURES) * 100).round().cast(pl.Int32)
    return links.select("term", "related", hundredths).to_dict(as_series=False)


def _clusters(tables: Tables) -> list[Json]:
    members = tables.clusters.group_by("cluster").agg(pl.col("label").first(), terms=pl.col("term").sort())
    members = members.sort(pl.col("terms").list.first())
    region_of = group_clusters(tables.clusters, tables.links)
    return [{"label": label, "terms": terms, "region": region_of[cluster]} for cluster, label, terms in members.rows()]
