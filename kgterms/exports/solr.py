"""Each term's spellings as a line of equivalents, in the synonyms format of Solr, Elasticsearch and OpenSearch."""

import re
from pathlib import Path

import polars as pl
from wordfreq import zipf_frequency

from kgterms.exports.entries import Entry
from kgterms.exports.vocabulary import Vocabulary

DOMINANT_SHARE = 0.8  # of an acronym's definitions; the rest are mostly slips
COMMON_ZIPF = 4.0  # ten times in a million words: "aids", "rat"
HEADER = (
    "# Equivalent spellings, one term a line. Use them with ignoreCase, or after a lowercase filter.\n"
    "# A commented line has an acronym that is ambiguous or a common word: uncomment it if it is safe in your index.\n"
)


def files(vocabulary: Vocabulary, output: Path) -> dict[Path, bytes]:
    ambiguous = _ambiguous_acronyms(vocabulary)

    def is_risky(acronym: str) -> bool:
        common = acronym.isalpha() and zipf_frequency(acronym, vocabulary.settings.language) >= COMMON_ZIPF
        return common or len(acronym) < 3 or acronym.casefold() in ambiguous

    lines = []
    for entry in vocabulary.entries.values():
        held_back = {name.form for name in entry.names if name.kind == "acronym" and is_risky(name.form)}
        spellings = _spellings(entry)
        safe = [form for form in spellings if form not in held_back]
        if len(safe) > 1:
            lines.append(_rule(safe))
        if len(safe) < len(spellings):
            lines.append(f"# {_rule(spellings)}")
    return {output: (HEADER + "".join(f"{line}\n" for line in lines)).encode()}


def _spellings(entry: Entry) -> list[str]:
    distinct: dict[str, str] = {}
    for form in (entry.label, *(name.form for name in entry.names)):
        distinct.setdefault(form.casefold(), form)
    return list(distinct.values())


def _ambiguous_acronyms(vocabulary: Vocabulary) -> set[str]:
    """Those that spell more than one term, or that the corpus defines in several ways."""
    spellings = vocabulary.tables.variants.group_by(pl.col("form").str.to_lowercase()).agg(pl.col("term").n_unique())
    # Long forms that start alike are taken for one meaning: "tumor necrosis factor", "tumour necrosis factors".
    meaning = pl.col("long").str.to_lowercase().str.replace_all(r"\W", "").str.head(4)
    definitions = vocabulary.tables.acronyms.group_by(pl.col("short").str.to_lowercase()).agg(
        share=meaning.unique_counts().max() / pl.len()
    )
    shared = spellings.filter(pl.col("term") > 1)["form"]
    return {*shared, *definitions.filter(pl.col("share") < DOMINANT_SHARE)["short"]}


def _rule(spellings: list[str]) -> str:
    return ", ".join(re.sub(r"[\\,=]|^#", r"\\\g<0>", form) for form in spellings)
