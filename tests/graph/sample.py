"""Small tables with a row of every kind, and labels that would break a query built by pasting text."""

import polars as pl

from kgterms import tables as schemas
from kgterms.measures import LINK_COLUMNS
from kgterms.tables import Tables

QUOTES = '5\' "cap" \\n \\'
FRAGMENT = "x'}) DETACH DELETE t // `; $project /*"
LABELS = [
    *("nuclear receptor", "glucocorticoid receptor", "estrogen receptor", "receptor", "aids", "AIDS"),
    *(QUOTES, FRAGMENT, "NF-κB", "[1, 2]", "hermit"),
]
NUCLEAR, GLUCOCORTICOID, ESTROGEN, RECEPTOR, AIDS_WORD, AIDS, QUOTED, INJECTED, KAPPA, LISTLIKE, HERMIT = range(11)
SENTENCE = 'Receptors such as "GR",\nand ER bind DNA.'
TERM_COLUMNS = ("term", "related", "other", "parent")
BIG_HASH = 2**63 - 1
PROTEIN, MOLECULE, DISEASE = (f"http://example.org/{name}" for name in ("protein", "molecule", "disease"))


def frame(schema, *rows):
    return pl.DataFrame(list(rows), schema=schema, orient="row")


def link(term, related, sentence=None, **measures):
    return (term, related, *(measures.get(name, 0.0) for name in LINK_COLUMNS), sentence)


def sample_tables():
    keys = [label.replace(" ", "") for label in LABELS]
    rows = [
        (term, keys[term], label, label.split()[-1], label, "GR" if term == GLUCOCORTICOID else None, 20.5 - term, 9, 2)
        for term, label in enumerate(LABELS)
    ]
    terms = frame(schemas.TERMS, *rows).with_columns(
        cvalue=pl.col("score") / 2, id=pl.format("T{}", 100 - pl.col("term")), status=pl.lit("candidate")
    )
    return Tables(
        terms=terms,
        variants=frame(
            schemas.VARIANTS,
            *[(term, label, keys[term], "label", 5) for term, label in enumerate(LABELS)],
            (GLUCOCORTICOID, "GR", "gr", "acronym", 3),
            (GLUCOCORTICOID, "Glucocorticoid receptor", keys[GLUCOCORTICOID], "case", 1),
            (GLUCOCORTICOID, "glucocorticoid receptors", keys[GLUCOCORTICOID], "plural", 2),
            (ESTROGEN, "estrogen and progesterone receptors", keys[ESTROGEN], "coordination", 1),
        ),
        redirects=frame(schemas.REDIRECTS, ("T7", ESTROGEN), ("T8", ESTROGEN)),
        documents=frame(
            schemas.DOCUMENTS,
            (BIG_HASH, "d1", 'Receptors, "nuclear"', "PMID:1", "main"),
            (2, "twin", None, "a.txt", "main"),
            (3, "twin", "", "b.txt", "other"),
            (4, FRAGMENT, QUOTES, "c.txt", "main"),
            (5, "termless", "Nothing", "d.txt", "main"),
        ),
        occurrences=frame(
            schemas.OCCURRENCES,
            (NUCLEAR, BIG_HASH, 1, 0.25, None, None),
            (GLUCOCORTICOID, BIG_HASH, 3, 0.75, SENTENCE, 4),
            (GLUCOCORTICOID, 2, 1, 0.5, None, None),
            (ESTROGEN, 2, 1, 0.5, "ER binds.", None),
            (AIDS, 3, 2, 0.9, None, None),
            (QUOTED, 4, 1, 0.3, FRAGMENT, None),
            (INJECTED, 4, 1, 0.2, QUOTES, None),
        ),
        cooccurrences=frame(
            schemas.COOCCURRENCES,
            (GLUCOCORTICOID, KAPPA, 4, 0.6),
            (GLUCOCORTICOID, ESTROGEN, 2, 0.3),
            (QUOTED, INJECTED, 2, 1.0),
        ),
        links=frame(
            schemas.LINKS,
            link(NUCLEAR, GLUCOCORTICOID, score=0.7, ls=0.61, cls=0.183),
            link(GLUCOCORTICOID, ESTROGEN, SENTENCE, score=0.9, ls=0.61, ss=1.0, cs=0.5, cls=0.733),
            link(GLUCOCORTICOID, NUCLEAR, score=0.7, ls=0.61, cls=0.183),
            link(GLUCOCORTICOID, KAPPA, score=0.4, cs=0.8, cls=0.24),
            link(GLUCOCORTICOID, INJECTED, score=0.1, spelling=0.2),
            link(ESTROGEN, NUCLEAR, score=0.6, ls=0.61, cls=0.183),
            link(QUOTED, INJECTED, FRAGMENT, **{name: (place + 1) / 20 for place, name in enumerate(LINK_COLUMNS)}),
            link(INJECTED, QUOTED, score=0.5, ss=1.0, cls=0.4),
        ),
        patterns=frame(
            schemas.PATTERNS,
            (0, "left", "V:bind PREP _", 3.0),
            (1, "right", "_ V:bind NP", 2.5),
            (2, "left", QUOTES, 2.0),
        ),
        contexts=frame(
            schemas.CONTEXTS,
            *[(GLUCOCORTICOID, pattern, 3 - pattern) for pattern in range(3)],
            *[(KAPPA, pattern, 1) for pattern in range(3)],
            (ESTROGEN, 1, 4),
        ),
        clusters=frame(
            schemas.CLUSTERS,
            *[(1, "nuclear receptor", term) for term in (NUCLEAR, GLUCOCORTICOID, ESTROGEN)],
            *[(2, QUOTES, term) for term in (QUOTED, INJECTED)],
        ),
        broader=frame(
            schemas.BROADER,
            (NUCLEAR, RECEPTOR, "head", None),
            (GLUCOCORTICOID, NUCLEAR, "pattern", SENTENCE),
            (ESTROGEN, NUCLEAR, "decision", None),
            (ESTROGEN, RECEPTOR, "head", None),
            (INJECTED, QUOTED, "head", None),
        ),
        concepts=frame(
            schemas.CONCEPTS,
            (PROTEIN, "Protein", "bio.ttl", "skos", None, "A chain.", False, None),
            (DISEASE, FRAGMENT, "bio.ttl", "skos", None, None, True, PROTEIN),
        ),
        concept_parents=frame(schemas.CONCEPT_PARENTS, (PROTEIN, MOLECULE)),
        matches=frame(
            schemas.MATCHES, (RECEPTOR, PROTEIN, "synonym", ["a;b", QUOTES]), (AIDS, DISEASE, "obsolete", [])
        ),
        proposals=frame(
            schemas.PROPOSALS,
            (NUCLEAR, 0.9, 1, PROTEIN, 0.8, False),
            (NUCLEAR, 0.9, 2, DISEASE, 0.1, False),
            (GLUCOCORTICOID, 0.5, 1, PROTEIN, 1.0, True),
        ),
    )


def with_terms(terms):
    """The sample as another build might have it: only these terms, ranked in this order."""
    row_numbers = {term: row for row, term in enumerate(terms)}

    def renumbered(table):
        names = [name for name, kind in table.schema.items() if name in TERM_COLUMNS and kind == schemas.Term]
        for name in names:
            table = table.filter(pl.col(name).is_in(terms)).with_columns(pl.col(name).replace(row_numbers))
        return table.sort("term", maintain_order=True) if names else table

    return Tables(**{name: renumbered(table) for name, table in vars(sample_tables()).items()})
