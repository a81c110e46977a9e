"""Repeat the experiments of Knoth et al., Tables 2 to 4, on GENIA, and measure what the default ranker learns."""

import argparse
import json
import random
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from kgterms.corpus import Corpus
from kgterms.review.decisions import Decision
from kgterms.settings import Settings
from kgterms.terms.background import Background, count_words
from kgterms.terms.evaluation import evaluate, plot_precision
from kgterms.terms.extraction import Guidance, extract_terms
from kgterms.terms.normalise import term_key

VOTES = ("weirdness+tfidf", "lr+tfidf", "tf+tfidf+ridf+lr+weirdness+glossex+cvalue")
PAPER_RANKERS = ("tf", "tfidf", "ridf", "lr", "weirdness", "glossex", "cvalue", *VOTES)
OUR_RANKERS = ("ncvalue", "consensus", "relevance", "cohesion", "vote", "termhood")
BACKGROUND_RANKERS = ("lr", "weirdness", "glossex", *VOTES, "termhood")
KNOWN_SHARE, REVIEWED = 0.25, 300


def read_texts(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            yield record.get("text") or f"{record['title']}\n\n{record['abstract']}"


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def candidates(corpus: Corpus, guidance: Guidance) -> pl.DataFrame:
    return extract_terms(corpus, Settings(), guidance, keep_rare=True).candidates


def paper_tables(data: Path, work: Path, plot: Path | None) -> None:
    genia = data / "terms/genia"
    corpus, gold = Corpus.from_texts(read_texts(genia / "corpus.jsonl"), work), read_lines(genia / "gold.txt")
    found, rankers = candidates(corpus, Guidance()), PAPER_RANKERS + OUR_RANKERS
    print("Table 2, nested terms", evaluate(found, gold, rankers=rankers))
    print("Table 3, outermost terms", evaluate(found, read_lines(genia / "gold-outermost.txt"), rankers=rankers))
    if plot:
        plot_precision(found, gold, plot)
    backgrounds: dict[str, Background] = {
        "wordfreq": "wordfreq",
        **{name: count_words(read_texts(data / f"corpora/{name}.jsonl")) for name in ("quant-ph", "craft")},
        "none": "none",
    }
    for name, background in backgrounds.items():
        found = candidates(corpus, Guidance(background=background))
        print(f"Table 4, background {name}", evaluate(found, gold, rankers=BACKGROUND_RANKERS))


def learning(folder: Path, work: Path) -> None:
    """Average precision on the terms that the ranker was not told about, before and after it is told about others."""
    corpus, gold = Corpus.from_texts(read_texts(folder / "corpus.jsonl"), work), read_lines(folder / "gold.txt")
    untaught, true_keys = candidates(corpus, Guidance()), set(map(term_key, gold))
    known = random.Random(0).sample(gold, round(KNOWN_SHARE * len(gold)))
    reviewed = untaught["label"].head(REVIEWED).to_list()
    decisions = [Decision(label, "accept" if term_key(label) in true_keys else "reject") for label in reviewed]
    for name, told, guidance in [
        ("known labels", known, Guidance(known_labels=known)),
        ("decisions", reviewed, Guidance(decisions=decisions)),
    ]:
        before, after = (held_out_precision(found, gold, told) for found in (untaught, candidates(corpus, guidance)))
        print(f"{folder.name}, {len(told)} {name}: AP {before} -> {after}")


def held_out_precision(found: pl.DataFrame, gold: Sequence[str], told: Sequence[str]) -> float:
    told_keys = set(map(term_key, told))
    rest = found.filter(~pl.col("key").is_in(list(told_keys)))
    scores = evaluate(rest, [term for term in gold if term_key(term) not in told_keys], rankers=["termhood"])
    return float(scores["ap"].item())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of benchmark data")
    parser.add_argument("--plot", type=Path, help="where to draw GENIA's precision by rank")
    arguments = parser.parse_args()
    layout = pl.Config(tbl_rows=-1, fmt_str_lengths=60, tbl_formatting="MARKDOWN", tbl_hide_column_data_types=True)
    with tempfile.TemporaryDirectory() as work, layout:
        paper_tables(arguments.data, Path(work), arguments.plot)
        for name in ("genia", "acter-corp", "acter-equi", "acl-rd-tec"):
            learning(arguments.data / "terms" / name, Path(work))


if __name__ == "__main__":
    main()
