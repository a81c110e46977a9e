"""The tables that the stages hand to one another.

A `term` is a row number in the terms table, which is in rank order. A `document` is a hash of its text. Neither
depends on the order in which files were ingested.
"""

import io
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Self

import polars as pl

from kgterms.measures import LINK_COLUMNS

Term, Document, Count, Score, Text = pl.UInt32(), pl.UInt64(), pl.UInt32(), pl.Float64(), pl.String()

# Universal Dependencies tags, with participles (PAST, GERUND) and the possessive ending (POSS) told apart.
TAGS = (
    *("NOUN", "PROPN", "ADJ", "PAST", "GERUND", "VERB", "AUX", "ADV", "ADP", "DET", "PRON"),
    *("NUM", "CCONJ", "SCONJ", "PART", "POSS", "PUNCT", "SYM", "X"),
)
CONTENT_TAGS = ("NOUN", "PROPN", "ADJ", "PAST", "GERUND", "VERB")

# Inside one shard.
TEXTS = pl.Schema({"document": Document, "text": Text})
# In reading order. `sentence` counts from 0 in each document, and `word` is text[start : start + len(word)].
# `lemma` is null unless a spaCy pipeline gave one.
TOKENS = pl.Schema(
    {"document": Document, "sentence": Count, "start": Count, "word": Text, "lemma": Text, "tag": pl.Enum(TAGS)}
)
SENTENCE_IN_SHARD = pl.struct("document", "sentence").rle_id()  # numbers the sentences of TOKENS from 0
# Rows [first, stop) of the shard's tokens, ordered by first, then longest first. An `outermost` mention is one of
# the leftmost-longest set, which does not overlap.
MENTIONS = pl.Schema({"first": Count, "stop": Count, "term": Term, "outermost": pl.Boolean()})

# `key` is what all of a term's spellings normalise to; `words` is its normalised words, and `head` one of them.
# After these come a column for each ranker and, once ids are minted, `id` and `status` (candidate or accepted).
TERMS = pl.Schema(
    {"term": Term, "key": Text, "words": Text, "head": Text, "label": Text, "acronym": Text, "score": Score}
    | {"frequency": Count, "documents": Count}
)
# Every spelling, the label too. Kinds: label, case, hyphen, plural, spelling, possessive, prepositional,
# coordination, acronym, merged. `key` is the spelling's own, which differs from the term's for acronyms and merges.
VARIANTS = pl.Schema({"term": Term, "form": Text, "key": Text, "kind": Text, "count": Count})
ACRONYMS = pl.Schema({"document": Document, "short": Text, "long": Text})
# Ids that were once published for what is now part of `term`.
REDIRECTS = pl.Schema({"id": Text, "term": Term})

# `id` is the user's, and need not be unique. `source` is "PMID:…", "doi:…" or a file.
DOCUMENTS = pl.Schema({"document": Document, "id": Text, "title": Text, "source": Text, "corpus": Text})
# `score` says how telling the term is of the document. A few rows of each term have a sentence, and maybe its page.
OCCURRENCES = pl.Schema(
    {"term": Term, "document": Document, "count": Count, "score": Score, "sentence": Text, "page": Count}
)
# Each term's best partners, so a pair may stand in both directions.
COOCCURRENCES = pl.Schema({"term": Term, "other": Term, "sentences": Count, "npmi": Score})

# Ordered by term, then best score first. `sentence` is one that lists the two together, if any does.
LINKS = pl.Schema({"term": Term, "related": Term} | dict.fromkeys(LINK_COLUMNS, Score) | {"sentence": Text})
PATTERNS = pl.Schema({"pattern": Count, "side": Text, "text": Text, "cp_value": Score})
CONTEXTS = pl.Schema({"term": Term, "pattern": Count, "count": Count})
CLUSTERS = pl.Schema({"cluster": Count, "label": Text, "term": Term})
# Without cycles. Kinds: head, pattern (with its sentence), decision.
BROADER = pl.Schema({"term": Term, "parent": Term, "kind": Text, "sentence": Text})

# `style` is skos or owl; `scheme` is a SKOS concept's scheme.
CONCEPTS = pl.Schema(
    {"iri": Text, "label": Text, "ontology": Text, "style": Text, "scheme": Text, "definition": Text}
    | {"obsolete": pl.Boolean(), "replaced_by": Text}
)
CONCEPT_PARENTS = pl.Schema({"iri": Text, "parent": Text})
# Statuses: known, synonym, ambiguous (a row for each concept), obsolete. `new_labels` are spellings of the term that
# the concept lacks. A term with no row is new.
MATCHES = pl.Schema({"term": Term, "iri": Text, "status": Text, "new_labels": pl.List(Text)})
# New terms, the most `worth` adding first; `rank` counts each one's parents from 1. A curator's choice is `decided`.
PROPOSALS = pl.Schema(
    {"term": Term, "worth": Score, "rank": Count, "parent": Text, "confidence": Score, "decided": pl.Boolean()}
)
# A sample of the text, kept when there is an ontology to place terms in.
PASSAGES = pl.Schema({"words": pl.List(Text)})


@dataclass(frozen=True)
class Tables:
    """Everything derived from a project: what the graph is published from, and what the exports read."""

    terms: pl.DataFrame = field(default_factory=TERMS.to_frame)
    variants: pl.DataFrame = field(default_factory=VARIANTS.to_frame)
    acronyms: pl.DataFrame = field(default_factory=ACRONYMS.to_frame)
    redirects: pl.DataFrame = field(default_factory=REDIRECTS.to_frame)
    documents: pl.DataFrame = field(default_factory=DOCUMENTS.to_frame)
    occurrences: pl.DataFrame = field(default_factory=OCCURRENCES.to_frame)
    cooccurrences: pl.DataFrame = field(default_factory=COOCCURRENCES.to_frame)
    links: pl.DataFrame = field(default_factory=LINKS.to_frame)
    patterns: pl.DataFrame = field(default_factory=PATTERNS.to_frame)
    contexts: pl.DataFrame = field(default_factory=CONTEXTS.to_frame)
    clusters: pl.DataFrame = field(default_factory=CLUSTERS.to_frame)
    broader: pl.DataFrame = field(default_factory=BROADER.to_frame)
    concepts: pl.DataFrame = field(default_factory=CONCEPTS.to_frame)
    concept_parents: pl.DataFrame = field(default_factory=CONCEPT_PARENTS.to_frame)
    matches: pl.DataFrame = field(default_factory=MATCHES.to_frame)
    proposals: pl.DataFrame = field(default_factory=PROPOSALS.to_frame)
    passages: pl.DataFrame = field(default_factory=PASSAGES.to_frame)

    def save(self, folder: Path) -> None:
        for table in fields(self):
            write_table(getattr(self, table.name), folder / f"{table.name}.parquet")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**{table.name: read_table(folder / f"{table.name}.parquet") for table in fields(cls)})


def read_table(path: Path) -> pl.DataFrame:
    """Read a Parquet file, taking brackets and stars in its path literally."""
    return pl.read_parquet(path, glob=False)


def write_table(table: pl.DataFrame, path: Path) -> None:
    """Write a Parquet file through Python, since Polars may report a full disk without saying so."""
    parquet = io.BytesIO()
    table.write_parquet(parquet, compression="lz4", statistics=False)
    path.write_bytes(parquet.getbuffer())
