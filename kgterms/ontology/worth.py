"""Which new terms belong in this ontology, as opposed to being common in the corpus. Each factor is from 0 to 1."""

from collections import Counter

import numpy as np
import polars as pl

from kgterms.ontology import matrices as m
from kgterms.ontology.lexicon import Lexicon, Wording
from kgterms.ontology.matrices import Numbers
from kgterms.ontology.taxonomy import Queries
from kgterms.tables import Tables

UNKNOWN = 0.5  # a factor that needs the corpus, for a name that is not one of its terms
EVERYDAY, TECHNICAL = 0.55, 0.3  # familiarities: of `system`, and of `soliton`


def worth_adding(queries: Queries, placed: pl.DataFrame, lexicon: Lexicon, tables: Tables) -> Numbers:
    """The cube root spreads the product out again, so that 0.5 marks a good proposal."""
    wording = lexicon.wording(queries.phrases)
    placeable = np.bincount(placed["row"], placed["confidence"], len(queries)).clip(max=1)
    of_terms = _among_known(tables) * _welcome(tables) * _established(tables.terms) * _whole(tables.terms)
    in_corpus = np.append(of_terms, UNKNOWN**2)
    product = (
        _in_its_words(wording, lexicon) * placeable * _specific(queries, wording, lexicon) * in_corpus[queries.terms]
    )
    return np.asarray(np.cbrt(product).round(4))


def _in_its_words(wording: Wording, lexicon: Lexicon) -> Numbers:
    """How much of a term is in the ontology's words, and whether a phrase names a kind of thing that it has."""
    share = (wording.weighted.power(2).sum(axis=1) ** 2 + 0.1) / 1.1
    same_head = wording.heads @ lexicon.heads.sum(axis=0)
    return np.asarray(share * np.where(wording.lengths > 1, (same_head + 1) / (same_head + 3), 0.7))


def _among_known(tables: Tables) -> Numbers:
    """How many of a term's neighbours, and of theirs, the ontology has, against what chance would give."""
    size, links = tables.terms.height, tables.links
    if tables.matches.is_empty() or links.is_empty():
        return np.full(size, UNKNOWN)
    is_known = tables.terms["term"].is_in(tables.matches["term"].implode()).to_numpy()
    neighbours = m.shares(m.matrix(links["term"], links["related"], (size, size), links["score"] ** 2))
    near = neighbours @ is_known
    share = (near + neighbours @ near) / 2 + 0.05 * is_known.mean()
    return np.asarray(share / (share + is_known.mean()))


def _welcome(tables: Tables) -> Numbers:
    """Low for a term with a word that many terms have and the ontology takes none of: `mouse` in an anatomy."""
    is_known = pl.col("term").is_in(tables.matches["term"].implode())
    words = tables.terms.select("term", pl.col("words").str.split(" "), known=is_known, usual=is_known.mean())
    expected = pl.len().over("words") * pl.col("usual")
    welcome = (pl.col("known").sum().over("words") + 1) / (expected + 1)
    by_term = words.explode("words").with_columns(welcome=welcome).group_by("term").agg(pl.col("welcome").min())
    return by_term.sort("term")["welcome"].clip(upper_bound=1).to_numpy()


def _established(terms: pl.DataFrame) -> Numbers:
    """High among the terms, and used by more than one author."""
    standing = 1 - 0.75 * pl.col("term") / pl.len()
    enough = pl.col("documents").max().clip(1, 6)
    return (
        terms.select(standing * ((pl.col("documents") + 1) / (enough + 1)).clip(upper_bound=1)).to_series().to_numpy()
    )


def _whole(terms: pl.DataFrame) -> Numbers:
    """Low for the start of longer terms (`many-body`), and an instance or a pair (`E13.5 embryo`, `A–E`)."""
    continued = terms.group_by(words=pl.col("words").str.extract(r"^(.*) ")).agg(continued=pl.col("frequency").sum())
    free = 1 - pl.col("continued").fill_null(0) / pl.col("frequency").clip(1)
    is_odd = pl.col("label").str.contains(r"\d\S* | and |^\w[-–]\w$")
    whole = (1.5 * free).clip(0.1, 1) * pl.when(is_odd).then(0.3).otherwise(1.0)
    return terms.join(continued, on="words", how="left", maintain_order="left").select(whole).to_series().to_numpy()


def _specific(queries: Queries, wording: Wording, lexicon: Lexicon) -> Numbers:
    """Low for an everyday word, for what ends many labels (`region`), and for two stock words (`quantum effect`)."""
    names = lexicon.taxonomy.names
    endings = Counter(name.words[start:] for name in names for start in range(1, len(name.words)))
    narrower = np.array([endings[phrase.words] for phrase in queries.phrases])
    everyday = ((wording.familiarity - TECHNICAL) / (EVERYDAY - TECHNICAL)).clip(0, 1) * (wording.lengths == 1)
    uses = dict(zip(lexicon.columns, lexicon.concept_words.sum(axis=0), strict=True))
    fewest_uses = np.array([min(uses.get(word, 0) for word in phrase.words) for phrase in queries.phrases])
    vague = (fewest_uses / max(len(names) / 100, 20)) ** 2 * (wording.lengths == 2)
    return np.asarray((1 - 0.7 * everyday) / (1 + narrower) ** (0.25 + everyday) / (1 + vague.clip(max=3)))
