"""What a corpus has that an ontology lacks, and where it belongs."""

from collections.abc import Sequence

import polars as pl
from threadpoolctl import threadpool_limits

from kgterms.ontology.labels import CONJUNCTION
from kgterms.ontology.listing import describe, enrichment_table
from kgterms.ontology.matching import match_terms
from kgterms.ontology.model import Ontology
from kgterms.ontology.placement import Placer
from kgterms.ontology.taxonomy import NO_TERM, Phrase, Queries, Taxonomy
from kgterms.ontology.worth import worth_adding
from kgterms.tables import PROPOSALS, Tables, Term, Text
from kgterms.terms.normalise import term_key

__all__ = ["enrichment_table", "place_terms", "propose_parents"]


def propose_parents(ontology: Ontology, tables: Tables, language: str) -> pl.DataFrame:
    """PROPOSALS for the terms that match no concept."""
    new = tables.terms.join(tables.matches, on="term", how="anti").select("term", "label", found="term").sort("term")
    return _propose(new, ontology, tables, language)


def place_terms(labels: Sequence[str], ontology: Ontology, tables: Tables, language: str) -> pl.DataFrame:
    """The enrichment table of exactly these terms, in their order. The corpus adds what it knows of each."""
    given = pl.Series("label", labels, Text).unique(maintain_order=True).to_frame().with_row_index("term")
    given = given.with_columns(found=_find_terms(given["label"], tables.variants, language))
    other_spellings = (
        given.join(tables.variants, left_on="found", right_on="term")
        .filter(pl.col("form") != pl.col("label"))
        .with_columns(pl.col("kind").replace("label", "merged"))
    )
    matches = match_terms(ontology, given, other_spellings, language)
    settled = matches.join(_doubtful(matches, given, ontology), on="term", how="anti")
    proposals = _propose(given.join(settled, on="term", how="anti").sort("term"), ontology, tables, language)
    return describe(given, matches, proposals, tables).sort("order", "rank", "concept").drop("order", "rank")


def _propose(new: pl.DataFrame, ontology: Ontology, tables: Tables, language: str) -> pl.DataFrame:
    """`new` has each term's number and label, and its number in `tables` if it was `found` there."""
    if new.is_empty() or ontology.concepts["obsolete"].all():
        return PROPOSALS.to_frame()
    found = new["found"].cast(pl.Int64).fill_null(NO_TERM).to_numpy()
    queries = Queries([Phrase.of(label, language) for label in new["label"]], found)
    with threadpool_limits(1):  # sums in one order, whatever the machine
        placer = Placer(Taxonomy(ontology, language), tables)
        placed = placer.place(queries)
    worth = worth_adding(queries, placed, placer.finder.lexicon, tables)
    return (
        placed.with_columns(term=new["term"].gather(placed["row"]), worth=worth[placed["row"]], decided=False)
        .select(*PROPOSALS)
        .sort(-pl.col("worth"), "term", "rank")
    )


def _doubtful(matches: pl.DataFrame, terms: pl.DataFrame, ontology: Ontology) -> pl.DataFrame:
    """Matches after which a term may still want a concept of its own: a lone guess, or half of an `A & B`."""
    is_half = pl.col("name").str.contains(CONJUNCTION.pattern) & ~pl.col("label").str.contains(CONJUNCTION.pattern)
    is_guess = (pl.col("status") == "ambiguous") & (pl.len().over("term") == 1)
    named = matches.join(terms, on="term").join(ontology.concepts.select("iri", name="label"), on="iri")
    return named.filter(is_guess | ((pl.col("status") == "known") & is_half))


def _find_terms(labels: pl.Series, variants: pl.DataFrame, language: str) -> pl.Series:
    best_last = variants.sort("count", -pl.col("term").cast(pl.Int64))
    by_form, by_key = (dict(best_last.select(column, "term").iter_rows()) for column in ("form", "key"))
    return pl.Series([by_form.get(label, by_key.get(term_key(label, language))) for label in labels], dtype=Term)
