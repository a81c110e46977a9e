"""From a corpus to its terminology."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import polars as pl

from kgterms.corpus import Corpus, Shard
from kgterms.review.decisions import Action, Decision
from kgterms.settings import Settings
from kgterms.tables import ACRONYMS, TERMS
from kgterms.terms.background import Background, word_frequencies
from kgterms.terms.counting import Counts, count_spans, count_terms
from kgterms.terms.finder import Finder, Mentions
from kgterms.terms.hashing import hash_keys
from kgterms.terms.identity import Identities
from kgterms.terms.lexicon import word_profiles
from kgterms.terms.matching import Matcher
from kgterms.terms.names import RANKERS
from kgterms.terms.normalise import joined, term_head, term_words
from kgterms.terms.ranking import parse_ranker, rank
from kgterms.terms.scoring import rounded, with_longer_terms, with_paper_scores
from kgterms.terms.senses import Senses, find_definitions
from kgterms.terms.spellings import choose_acronyms, choose_labels, list_variants
from kgterms.terms.termhood import log_odds, with_profiles

MOST_CANDIDATES = 250_000  # beyond this, the rarest are dropped unless `keep_rare`
MOST_TERMS = 20_000


@dataclass(frozen=True)
class Guidance:
    """What the user knows beforehand."""

    vocabulary: Sequence[str] | None = None  # if given, exactly these are the terms
    known_labels: Sequence[str] = ()  # an ontology's: they are looked for, and the ranker learns from them
    decisions: Sequence[Decision] = ()
    background: Background = "wordfreq"

    def named_by(self, action: Action) -> list[str]:
        return [decision.term for decision in self.decisions if decision.action == action]


@dataclass(frozen=True)
class Terminology:
    candidates: pl.DataFrame  # TERMS and a column for each ranker, best first
    terms: pl.DataFrame  # those in the graph, numbered anew, with their `status`
    variants: pl.DataFrame  # VARIANTS
    acronyms: pl.DataFrame  # ACRONYMS
    mentions: Callable[[Shard], pl.DataFrame]  # gives MENTIONS


NO_GUIDANCE = Guidance()


def extract_terms(
    corpus: Corpus, settings: Settings, guidance: Guidance = NO_GUIDANCE, *, keep_rare: bool = False
) -> Terminology:
    """Find, rank and choose the terms. `keep_rare` keeps the candidates that a large corpus would drop."""
    parse_ranker(settings.ranker)  # a wrong name should fail before the work
    language = settings.language
    definitions = find_definitions(corpus, language)
    frequencies = count_spans(corpus, language)
    identities, senses = _identify(definitions, frequencies, guidance, language)
    given = _given_spellings(definitions, guidance, identities)
    finder = Finder(
        language, Matcher.from_labels(given["form"], language), senses, identities.apart_table(), identities.merged
    )
    usual, rare = _by_frequency(frequencies if guidance.vocabulary is None else frequencies.clear(), given["hash"])
    del frequencies
    counts = count_terms(corpus, finder, pl.concat([usual, rare]) if keep_rare else usual)

    candidates = _describe(counts, given, definitions, identities)
    candidates = with_longer_terms(candidates.with_columns(rare=~pl.col("hash").is_in(usual.implode())))
    words = word_frequencies(counts.words, guidance.background, language)
    candidates = with_paper_scores(candidates, words, counts.contexts, corpus.documents)
    candidates = with_profiles(candidates, word_profiles(counts.words, words, language), counts.words, language)
    candidates = candidates.with_columns(termhood=rounded(log_odds().exp().log1p()))
    candidates = rank(_as_decided(candidates, guidance, identities), settings.ranker)

    size = settings.max_terms
    if guidance.vocabulary is not None:
        size = candidates.height
    elif size is None:
        size = usual_size(int(counts.words["count"].sum()))
    terms = candidates.filter((pl.col("term") < size) | pl.col("accepted")).with_columns(
        term=pl.int_range(pl.len(), dtype=pl.UInt32),
        status=pl.when("accepted").then(pl.lit("accepted")).otherwise(pl.lit("candidate")),
    )
    in_graph = given.join(terms, on="hash", how="semi")["form"]
    return Terminology(
        candidates.select(*TERMS, *RANKERS),
        terms.select(*TERMS, *RANKERS, "status"),
        list_variants(counts.spellings, terms.select("hash", "term", "label", "acronym"), language),
        definitions.select(*ACRONYMS),
        Mentions(
            replace(finder, matcher=Matcher.from_labels(in_graph, language)),
            terms.select("hash", "term", "prepositional"),
        ),
    )


def usual_size(words: int) -> int:
    """How many terms a corpus of so many words supports: 65 for 500 words, 5,400 for half a million."""
    return min(round(1.2 * words**0.64), MOST_TERMS)


def _identify(
    definitions: pl.DataFrame, frequencies: pl.DataFrame, guidance: Guidance, language: str
) -> tuple[Identities, Senses]:
    identities = Identities(language)
    identities.separate_lines(_lines(guidance))
    identities.split(guidance.decisions)
    freed = [decision.value for decision in guidance.decisions if decision.action == "split"]
    short, long = pl.col("short_hash"), pl.col("long_hash")
    joinable = definitions.filter(short != long, ~short.is_in(identities.hashes([*freed, *_lines(guidance)])))
    senses = Senses.from_definitions(joinable, frequencies)
    identities.expansions = dict(senses.usual.select("hash", "long").iter_rows())
    identities.merge(guidance.decisions)
    return identities, senses


def _lines(guidance: Guidance) -> list[str]:
    return list(dict.fromkeys(" ".join(line.split()) for line in guidance.vocabulary or () if line.strip()))


def _given_spellings(definitions: pl.DataFrame, guidance: Guidance, identities: Identities) -> pl.DataFrame:
    """The spellings to look for whatever their tags. `required` ones are terms even if they are never found."""
    lines, accepted = _lines(guidance), guidance.named_by("accept")
    decided = [
        text
        for decision in guidance.decisions
        if decision.action in ("merge", "split")
        for text in (decision.term, decision.value)
    ]
    sought = [*decided, *guidance.named_by("relabel")]
    if guidance.vocabulary is None:
        sought += [*definitions["long"].unique(), *definitions["short"].unique(), *guidance.known_labels]
    forms = [*lines, *accepted, *sought]
    return pl.DataFrame(
        {
            "form": pl.Series(forms, dtype=pl.String),
            "hash": pl.Series(identities.hashes(forms), dtype=pl.UInt64),
            "own": hash_keys(map(identities.key, forms)),
        }
    ).with_columns(
        line=pl.int_range(pl.len()) < len(lines), required=pl.int_range(pl.len()) < len(lines) + len(accepted)
    )


def _by_frequency(frequencies: pl.DataFrame, given: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The hashes of the usual candidates and of the rare ones. An of-phrase met once is neither."""
    count = pl.col("count")
    possible = frequencies.filter((pl.col("plain") > 0) | (count > 1), ~pl.col("hash").is_in(given.implode()))
    is_rare = count <= (possible["count"].top_k(MOST_CANDIDATES + 1).min() if possible.height > MOST_CANDIDATES else 0)
    return pl.concat([given.unique(), possible.filter(~is_rare)["hash"]]), possible.filter(is_rare)["hash"]


def _describe(counts: Counts, given: pl.DataFrame, definitions: pl.DataFrame, identities: Identities) -> pl.DataFrame:
    """A row for each candidate, with its names and counts, in the order of the keys."""
    language = identities.language
    frequencies = counts.spellings.group_by("hash").agg(frequency=pl.col("count").sum())
    known = given.filter(pl.col("hash") == pl.col("own")).sort("form")
    known = known.select("hash", "line", "required", label="form", prepositional=pl.lit(True))
    is_used = pl.col("hash").is_in(counts.spellings.filter(pl.col("shape") != "coordination")["hash"].implode())
    labels = pl.concat(
        [
            known.filter("line").drop("line", "required"),
            choose_labels(counts.spellings, counts.words, language),
            known.filter(pl.col("required") | is_used).drop("line", "required"),
        ]
    ).unique("hash", keep="first", maintain_order=True)
    words = [term_words(label, language) for label in labels["label"]]
    keys = [identities.apart.get(label) or joined(each) for label, each in zip(labels["label"], words, strict=True)]
    return (
        labels.with_columns(
            key=pl.Series(keys, dtype=pl.String),
            words=pl.Series([" ".join(each) for each in words], dtype=pl.String),
            head=pl.Series([term_head(each, language) for each in words], dtype=pl.String),
        )
        .join(choose_acronyms(counts.spellings, definitions), on="hash", how="left")
        .join(frequencies, on="hash", how="left")
        .join(counts.usage, on="hash", how="left")
        .with_columns(pl.col("frequency", *counts.usage.drop("hash").columns).fill_null(0))
        .sort("key", "frequency", "hash", descending=[False, True, False])
        .filter(pl.col("key").is_first_distinct())
    )


def _as_decided(candidates: pl.DataFrame, guidance: Guidance, identities: Identities) -> pl.DataFrame:
    new_labels = [decision.value for decision in guidance.decisions if decision.action == "relabel"]
    relabelled = dict(zip(identities.hashes(guidance.named_by("relabel")), new_labels, strict=True))
    accepted, rejected = (
        pl.col("hash").is_in(pl.Series(identities.hashes(guidance.named_by(action)), dtype=pl.UInt64).implode())
        for action in ("accept", "reject")
    )
    label = pl.col("hash").replace_strict(relabelled, default=pl.col("label"), return_dtype=pl.String)
    return candidates.filter(~rejected).with_columns(label=label, accepted=accepted)
