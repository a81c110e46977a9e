"""Tables made by hand, with the awkward text that exports must survive, and a strategy for arbitrary ones."""

from dataclasses import replace

import polars as pl
from hypothesis import strategies as st

from kgterms import tables as schemas
from kgterms.measures import LINK_COLUMNS
from kgterms.settings import Settings
from kgterms.tables import Tables
from kgterms.terms.normalise import term_key

BASE = "https://terms.example/bio/"
SETTINGS = Settings(name="bio", title="bio", base_iri=BASE)
OBO = "http://purl.obolibrary.org/obo/"
RECEPTOR, PROTEIN, CELL, OTHER_CELL, OLD = (f"{OBO}EX_000000{number}" for number in range(1, 6))
MARKUP = '<img src=x onerror="window.ran=1"></script><b>&amp;'

# Each term's id is T and its position, counted from 1.
VARIANTS = {
    "receptor": {"receptors": "plural"},
    "nuclear receptor": {"NR": "acronym", "Nuclear Receptor": "case", "nuclear receptors": "plural"},
    "orphan nuclear receptor": {"ONR": "acronym", "orphan and nuclear receptors": "coordination"},
    "tumor cell": {"tumour cell": "spelling", "cancer cell": "merged"},
    "1,25-dihydroxyvitamin D": {"calcitriol": "merged"},
    "SEPT2": {},
    "=A1": {},
    "multiple sclerosis": {"MS": "acronym"},
    "mass spectrometry": {"MS": "acronym"},
    MARKUP: {},
    "protéine": {},
}
LABELS = list(VARIANTS)


def frame(schema, rows):
    """Rows may stop short of the last columns, which are then null."""
    return pl.DataFrame([(*row, *[None] * (len(schema) - len(row))) for row in rows], schema=schema, orient="row")


def term_tables(variants, accepted=()):
    terms = [
        (term, term_key(label), label, label, label, None, 1 / (term + 1), 50 - term, 2, f"T{term + 1}", status)
        for term, label in enumerate(variants)
        for status in ["accepted" if label in accepted else "candidate"]
    ]
    forms = [
        (term, form, term_key(form), kind, 9 - place)
        for term, (label, others) in enumerate(variants.items())
        for place, (form, kind) in enumerate(({label: "label"} | others | {label: "label"}).items())
    ]
    schema = schemas.TERMS | {"id": pl.String, "status": pl.String}
    return Tables(terms=frame(schema, terms), variants=frame(schemas.VARIANTS, forms))


def links(rows):
    """From (term, related, score, other measures by name)."""
    values = [(a, b, score, *(measures.get(name, 0.0) for name in LINK_COLUMNS[1:])) for a, b, score, measures in rows]
    return frame(schemas.LINKS, values).sort("term", "score", descending=[False, True], maintain_order=True)


def sample(accepted=(), style="owl"):
    pairs = [(0, 2, 0.6, {"ls": 0.9}), (1, 2, 0.5, {"ls": 0.75, "cs": 0.25}), (1, 4, 0.2, {"ss": 1.0})]
    pairs += [(1, 9, 0.1, {"cs": 0.3})]
    scheme = f"{OBO}ex" if style == "skos" else None
    concepts = {RECEPTOR: "receptor", PROTEIN: "protein", CELL: "cell", OTHER_CELL: "Cell", OLD: "gone"}
    return replace(
        term_tables(VARIANTS, accepted),
        redirects=frame(schemas.REDIRECTS, [("T40", 3)]),
        documents=frame(
            schemas.DOCUMENTS, [(1, "a", f"A title {MARKUP}", "PMID:123", "main"), (2, "b", None, "b.pdf", "main")]
        ),
        occurrences=frame(
            schemas.OCCURRENCES,
            [
                (1, 1, 2, 0.9, "Nuclear receptors bind\n\x0bDNA, and an NR is no NRF."),
                (1, 2, 1, 0.5, f"A nuclear receptor {MARKUP}.", 7),
                (2, 1, 1, 0.5, "An orphan nuclear receptor has no ligand."),
                (3, 2, 1, 0.5),
            ],
        ),
        links=links([*pairs, *((b, a, *rest) for a, b, *rest in pairs), (3, 4, 0.1, {"cs": 0.1})]),
        clusters=frame(
            schemas.CLUSTERS,
            [(0, "receptor", 0), (0, "receptor", 1), (0, "receptor", 2), (1, "tumor cell", 3), (2, MARKUP, 9)],
        ),
        broader=frame(schemas.BROADER, [(1, 0, "head"), (2, 1, "head"), (2, 0, "pattern")]),
        concepts=frame(
            schemas.CONCEPTS, [(iri, label, "ex", style, scheme, None, iri == OLD) for iri, label in concepts.items()]
        ),
        matches=frame(schemas.MATCHES, [(0, RECEPTOR, "known", []), (10, PROTEIN, "synonym", ["protéine"])]),
        proposals=frame(
            schemas.PROPOSALS,
            [
                (1, 0.9, 1, RECEPTOR, 0.8, False),
                (1, 0.9, 2, PROTEIN, 0.1, False),
                (3, 0.8, 1, CELL, 0.3, False),
                (2, 0.1, 1, RECEPTOR, 0.7, False),
            ],
        ),
    )


@st.composite
def arbitrary_tables(draw):
    """Any tables that keep the contract: the hierarchy has no cycle, and nothing else is tidy."""
    text = st.text("aAb é<&\"'\\,=>|#\n\x01", min_size=1, max_size=5).filter(lambda label: term_key(label))
    kinds = st.sampled_from(["case", "plural", "acronym", "merged", "coordination"])
    variants = draw(st.dictionaries(text, st.dictionaries(text, kinds, max_size=3), min_size=1, max_size=7))
    term = st.integers(0, len(variants) - 1)
    pairs = st.lists(st.tuples(term, term).filter(lambda pair: pair[0] != pair[1]), unique=True, max_size=20)
    pairs = pairs if len(variants) > 1 else st.just([])
    height = draw(st.permutations(range(len(variants))))
    mapped = st.lists(st.tuples(term, st.sampled_from([RECEPTOR, PROTEIN, f"{BASE}T1"])), unique=True, max_size=5)
    status = st.sampled_from(["known", "synonym", "ambiguous", "obsolete"])
    related = draw(pairs)
    return replace(
        term_tables(variants),
        redirects=frame(schemas.REDIRECTS, [("T40", draw(term))]),
        links=links([(a, b, 0.5, {}) for a, b in sorted({*related, *((b, a) for a, b in related[::2])})]),
        broader=frame(schemas.BROADER, [(a, b, "head") for a, b in draw(pairs) if height[a] < height[b]]),
        clusters=frame(schemas.CLUSTERS, [(draw(st.integers(0, 2)), draw(text), t) for t in range(len(variants))]),
        concepts=sample().concepts,
        matches=frame(schemas.MATCHES, [(*pair, draw(status), []) for pair in draw(mapped)]),
        proposals=frame(schemas.PROPOSALS, [(t, 1.0, 1, iri, 0.9, False) for t, iri in dict(draw(mapped)).items()]),
    )
