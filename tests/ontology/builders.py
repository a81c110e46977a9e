"""Small ontologies and term tables, written out by hand."""

import polars as pl

from kgterms.ontology.model import Ontology
from kgterms.ontology.statements import Statements
from kgterms.tables import TERMS, VARIANTS
from kgterms.terms.normalise import term_head, term_key, term_words


def ontology_of(parents, synonyms=(), obsolete=()):
    """`parents` maps each label, which is also the IRI, to its parents'. A synonym is (concept, label, kind)."""
    names = {*parents, *(parent for listed in parents.values() for parent in listed)}
    statements = Statements(
        styles=dict.fromkeys(names, "skos"),
        labels=[(name, name, "preferred", "en") for name in names] + [(*synonym, "en") for synonym in synonyms],
        parents=[(name, parent) for name, listed in parents.items() for parent in listed],
        obsolete=set(obsolete),
    )
    return Ontology.union([statements.to_ontology("test", "en")])


def terms_of(labels, variants=()):
    """TERMS and VARIANTS. A variant is (label, form, kind)."""
    terms = [
        (term, term_key(label), " ".join(term_words(label)), term_head(term_words(label)), label, None, 1.0, 9, 3)
        for term, label in enumerate(labels)
    ]
    spellings = [*((label, label, "label") for label in labels), *variants]
    forms = [(labels.index(label), form, term_key(form), kind, 3) for label, form, kind in spellings]
    return pl.DataFrame(terms, TERMS, orient="row"), pl.DataFrame(forms, VARIANTS, orient="row")
