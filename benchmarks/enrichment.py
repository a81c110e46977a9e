"""Measure `enrich` by hiding parts of published ontologies: its statuses, its parents and their confidence."""

import argparse
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl
from rdflib import RDF, SKOS, Graph, Literal, URIRef

from benchmarks.quality import CORPUS_FOR_PARENTS
from kgterms import Project
from kgterms.ontology.enrichment import place_terms
from kgterms.ontology.model import Ontology
from kgterms.ontology.reading import read_ontology
from kgterms.tables import Tables

ONTOLOGIES = ("EDAM_1.25.owl", "UAT.rdf", "unesco-thesaurus.ttl", "physh.nt.gz", "UBERON.obo")
HIDDEN = 300
CONFIDENCE_BANDS = (0.05, 0.15, 0.3, 0.5, 0.7)

# How running text would write a label.
REWRITINGS: tuple[Callable[[str], str], ...] = (
    lambda label: re.sub(r"\b[A-Z](?=[a-z]{2})", lambda capital: capital[0].lower(), label),
    lambda label: re.sub(r"(?<=[a-z]{3}[bdglmnprt])(s?)$", lambda ending: "" if ending[1] else "s", label),
    lambda label: re.sub(r"(?<=\w)-(?=\w)", " ", label),
    lambda label: re.sub(r"^([a-z]+) of ([a-z]+)$", r"\2 \1", label),
    lambda label: re.sub(" of (?!the )", " of the ", label).replace(" & ", " and "),
    lambda label: re.sub(r" \(.*\)$", "", label),
)


def without_corpus(path: Path) -> Iterator[str]:
    whole = Ontology.union([read_ontology(path)[0]])
    live = whole.concepts.filter(~pl.col("obsolete")).select("iri", term="label")
    leaves = live.join(whole.parents, on="iri", how="semi").join(
        whole.parents, left_on="iri", right_on="parent", how="anti"
    )
    hidden = leaves.sort("iri").sample(HIDDEN, seed=0)
    reduced = without_concepts(whole, hidden["iri"])
    synonyms = reduced.labels_in("en").filter(kind="exact").sample(HIDDEN, seed=0)
    reduced = Ontology(reduced.concepts, reduced.parents, reduced.labels.join(synonyms, ["iri", "label"], "anti"))
    kept = reduced.labels_in("en").join(live, on="iri", how="semi").sort(pl.all()).sample(2000, seed=0)
    rewritten = pl.DataFrame(
        [
            (iri, new)
            for iri, label in kept["iri", "label"].rows()
            for way in REWRITINGS
            if (new := way(label)) != label
        ],
        schema=["iri", "term"],
        orient="row",
    )
    groups = {
        "rewritten labels": rewritten,
        "hidden synonyms": synonyms.select("iri", term="label"),
        "hidden leaves": hidden,
    }
    terms = pl.concat(groups.values())["term"].to_list()
    table = place_terms(terms, reduced, Tables(concepts=reduced.concepts), "en")
    for name, asked in groups.items():
        yield f"{name}: {statuses(asked, table)}"
    yield parents(hidden, whole, table)


def with_corpus(corpus: Path, path: Path, work: Path) -> Iterator[str]:
    """Hide every other concept that an extracted term matches, leaf or not, and see what becomes of the term."""
    whole = Ontology.union([read_ontology(path)[0]])
    with Project(work / "project") as project:
        project.ingest(corpus, ontology=path)
        known = pl.DataFrame(project.enrich(), infer_schema_length=None).filter(status="known")
        hidden = known.select("term", iri="concept").unique("iri", keep="first").sort("iri").gather_every(2)
        write_skos(without_concepts(whole, hidden["iri"]), work / path.name)
        project.ingest(corpus, ontology=work / path.name)
        table = pl.DataFrame(project.enrich(), infer_schema_length=None)
    yield f"hidden terms: {statuses(hidden, table)}"
    yield parents(hidden, Ontology(whole.concepts, links_past(whole.parents, hidden["iri"])), table)


def links_past(links: pl.DataFrame, hidden: pl.Series) -> pl.DataFrame:
    """The links, with each hidden parent replaced by its own parents."""
    is_hidden = pl.col("parent").is_in(hidden.implode())
    while (lost := links.filter(is_hidden)).height:
        raised = lost.join(links, left_on="parent", right_on="iri").select("iri", parent="parent_right")
        links = pl.concat([links.filter(~is_hidden), raised]).unique()
    return links


def without_concepts(ontology: Ontology, hidden: pl.Series) -> Ontology:
    tables = ontology.concepts, links_past(ontology.parents, hidden), ontology.labels
    return Ontology.union([Ontology(*(table.filter(~pl.col("iri").is_in(hidden.implode())) for table in tables))])


def write_skos(ontology: Ontology, path: Path) -> None:
    graph = Graph()
    for iri, label, kind, language in ontology.labels.iter_rows():
        graph.add((URIRef(iri), RDF.type, SKOS.Concept))
        graph.add((URIRef(iri), SKOS.prefLabel if kind == "preferred" else SKOS.altLabel, Literal(label, language)))
    for iri, parent in ontology.parents.iter_rows():
        graph.add((URIRef(iri), SKOS.broader, URIRef(parent)))
    graph.serialize(path, "nt", encoding="utf-8")


def statuses(asked: pl.DataFrame, table: pl.DataFrame) -> str:
    status = pl.col("status").first()
    is_right = (pl.col("concept") == pl.col("iri")).any()
    outcome = (
        pl.when(status.is_in(["known", "synonym"]))
        .then(pl.when(is_right).then(pl.lit("its concept")).otherwise(pl.lit("another concept")))
        .otherwise(status)
    )
    outcomes = asked.join(table, on="term").group_by("term").agg(outcome=outcome)["outcome"]
    return ", ".join(f"{name} {count}" for name, count in outcomes.value_counts(sort=True).iter_rows())


def parents(hidden: pl.DataFrame, truth: Ontology, table: pl.DataFrame) -> str:
    """Hits among the first one and five, then each band's mean confidence beside the share of it that was right."""
    true = hidden.join(truth.parents, on="iri").select("term", "parent", right=True).unique()
    proposed = (
        table.join(hidden, on="term", how="semi", maintain_order="left")
        .drop_nulls("parent")
        .join(true, on=["term", "parent"], how="left", maintain_order="left")
        .with_columns(pl.col("right").fill_null(False))
    )
    hits = proposed.group_by("term").agg(first=pl.col("right").first(), any=pl.col("right").any()).sum()
    band = sum((pl.col("confidence") >= edge).cast(int) for edge in CONFIDENCE_BANDS)
    bands = proposed.group_by(band=band).agg(pl.col("confidence", "right").mean(), pl.len()).sort("band")
    calibration = ", ".join(f"{said:.2f}/{right:.2f} ({count})" for _, said, right, count in bands.iter_rows())
    first, any_of_five = (hits[column].item() / hidden.height for column in ("first", "any"))
    return f"hit@1 {first:.2f}, hit@5 {any_of_five:.2f}; confidence/right (proposals): {calibration}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of benchmark data")
    data = parser.parse_args().data
    for name in ONTOLOGIES:
        print(name, *without_corpus(data / "ontologies" / name), sep="\n  ", flush=True)
    for name, corpus in CORPUS_FOR_PARENTS.items():
        with tempfile.TemporaryDirectory() as work:
            lines = with_corpus(data / "corpora" / corpus, data / "parents" / name / "ontology.ttl", Path(work))
            print(f"{name} with {corpus}", *lines, sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
