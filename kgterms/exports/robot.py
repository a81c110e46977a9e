"""The additions as a template for `robot template`."""

from collections.abc import Iterable
from pathlib import Path

from kgterms.errors import InputError
from kgterms.exports.enrichment import Addition, choose_enrichment
from kgterms.exports.files import delimited
from kgterms.exports.iris import obo_curie, source_iri
from kgterms.exports.vocabulary import Vocabulary

DELIMITERS = {".tsv": "\t", ".tab": "\t", ".csv": ","}
# Row 1 is for people and row 2 for ROBOT, which skips a column without a template string.
COLUMNS = {
    "ID": "ID",
    "Label": "LABEL",
    "Parent": "SC %",
    "Exact synonyms": "A oboInOwl:hasExactSynonym SPLIT=|",
    "Related synonyms": "A oboInOwl:hasRelatedSynonym SPLIT=|",
    "Example": "A IAO:0000112",
    "Example source": ">A oboInOwl:hasDbXref",
    "Parent label": "",
    "Existing label": "",
}


def files(vocabulary: Vocabulary, output: Path) -> dict[Path, bytes]:
    delimiter = DELIMITERS.get(output.suffix.lower())
    if not delimiter:
        raise InputError(output, "ROBOT knows a template by its ending", "End the name in .tsv or .csv.")
    additions = choose_enrichment(vocabulary).additions
    labels = dict(vocabulary.tables.concepts.select("iri", "label").iter_rows())
    labels |= {addition.iri: addition.entry.label for addition in additions if addition.is_new}
    rows = [COLUMNS, *(_row(addition, labels) for addition in additions)]
    table = [list(COLUMNS), *([row.get(column, "") for column in COLUMNS] for row in rows)]
    return {output: delimited(table, delimiter).encode()}


def _row(addition: Addition, labels: dict[str, str]) -> dict[str, str]:
    row = {
        "ID": obo_curie(addition.iri) or addition.iri,
        "Label" if addition.is_new else "Existing label": labels[addition.iri],
        "Exact synonyms": _joined(synonym.form for synonym in addition.synonyms if synonym.kind != "acronym"),
        "Related synonyms": _joined(synonym.form for synonym in addition.synonyms if synonym.kind == "acronym"),
    }
    if parent := addition.parent:
        # In a class expression "#" starts a comment, so such a parent is named by its label.
        row["Parent"] = labels[parent] if "#" in parent else obo_curie(parent) or parent
        row["Parent label"] = labels[parent]
    if addition.is_new and addition.entry.examples:
        example = addition.entry.examples[0]
        if source_iri(example.source):
            row |= {"Example": example.sentence, "Example source": example.source}
        else:
            row["Example"] = example.cited
    return row


def _joined(values: Iterable[str]) -> str:
    return "|".join(value.replace("|", r"\|") for value in values)
