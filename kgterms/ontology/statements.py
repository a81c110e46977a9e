"""What an ontology file says, whatever its format, and how that becomes an Ontology."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

import polars as pl

from kgterms.ontology.model import LABELS, Ontology, language_fit
from kgterms.tables import CONCEPT_PARENTS, CONCEPTS

Pair = tuple[str, str]
Wording = tuple[str, str, str, str]  # a row of LABELS


@dataclass
class Statements:
    styles: dict[str, str] = field(default_factory=dict)  # each concept's IRI, with skos or owl
    labels: list[Wording] = field(default_factory=list)
    definitions: list[Wording] = field(default_factory=list)  # of the kinds definition and note
    parents: list[Pair] = field(default_factory=list)
    genera: list[Pair] = field(default_factory=list)  # the X of "is an X that ...": a parent for those that state none
    schemes: list[Pair] = field(default_factory=list)
    replacements: list[Pair] = field(default_factory=list)
    obsolete: set[str] = field(default_factory=set)
    imports: list[str] = field(default_factory=list)

    def to_ontology(self, name: str, language: str) -> Ontology:
        labels = self._labels()
        shown, definitions = (
            _best(labels, "preferred", language),
            _best(_tidy(self.definitions), "definition", language),
        )
        schemes, replacements = (dict(sorted(pairs, reverse=True)) for pairs in (self.schemes, self.replacements))
        concepts = [
            {
                "iri": iri,
                "label": shown.get(iri) or local_name(iri),
                "ontology": name,
                "style": style,
                "scheme": schemes.get(iri),
                "definition": definitions.get(iri),
                "obsolete": iri in self.obsolete,
                "replaced_by": replacements.get(iri),
            }
            for iri, style in sorted(self.styles.items())
        ]
        return Ontology(pl.DataFrame(concepts, CONCEPTS), self._parents(), labels)

    def _labels(self) -> pl.DataFrame:
        stated = _tidy([label for label in self.labels if label[0] in self.styles])
        unnamed = self.styles.keys() - set(stated.filter(kind="preferred")["iri"])
        from_iris = _tidy([(iri, name_in_iri(iri), "preferred", "") for iri in unnamed])
        return pl.concat([stated, from_iris]).sort(pl.all())

    def _parents(self) -> pl.DataFrame:
        placed = {iri for iri, _ in self.parents}
        links = {*self.parents, *(link for link in self.genera if link[0] not in placed)}
        rows = sorted((iri, parent) for iri, parent in links if iri in self.styles and iri != parent)
        return pl.DataFrame(rows, CONCEPT_PARENTS, orient="row")


def valid_iri(text: str) -> str:
    """The text with what no IRI may hold percent-encoded, so that every export can write it."""
    return re.sub(r'[\x00-\x20\s<>"{}|\\^`]', lambda match: quote(match[0]), str(text))


def local_name(iri: str) -> str:
    return unquote(re.split(r"[/#:]", iri.rstrip("/#"))[-1]) or iri


def name_in_iri(iri: str) -> str:
    """The name that an IRI such as …#Cell_line or …/CellLine spells out, or "" for an opaque one."""
    name = local_name(iri)
    if re.search(r"\d{3}|^[\W\d]*$", name):
        return ""
    return re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", name).replace("_", " ")


def _tidy(wordings: list[Wording]) -> pl.DataFrame:
    text = pl.col("label").str.normalize("NFC").str.replace_all(r"\s+", " ").str.strip_chars()
    frame = pl.DataFrame(wordings, LABELS, orient="row").with_columns(text, pl.col("language").str.to_lowercase())
    return frame.filter(pl.col("label") != "").unique()


def _best(wordings: pl.DataFrame, kind: str, language: str) -> dict[str, str]:
    """Each concept's wording: of this kind if it has one, then in the language that fits best."""
    ordered = wordings.sort(pl.col("kind") != kind, language_fit(language), "language", "label")
    return dict(ordered.unique("iri", keep="first").select("iri", "label").iter_rows())
