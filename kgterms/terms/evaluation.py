"""Rankers side by side, against a list of true terms."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kgterms.errors import InputError, KgtermsError
from kgterms.terms.names import RANKERS
from kgterms.terms.normalise import term_key
from kgterms.terms.ranking import rank

FIRST_PLOTTED_CUT = 10  # precision is mostly noise before this
LINE_STYLES = ("-", "--", ":")


def evaluate(
    candidates: pl.DataFrame,
    gold: Sequence[str],
    *,
    cuts: Sequence[int] = (20, 200, 2000),
    rankers: Sequence[str] | None = None,
    language: str = "en",
) -> pl.DataFrame:
    """Each ranker's precision at the cuts, and its recall, F1 and average precision.

    Recall is that of the whole list. F1 is taken at as many terms as `gold` has, where precision equals recall.
    """
    if min(cuts, default=1) < 1:
        raise KgtermsError("A cut is a number of terms. Give whole numbers from 1 up, such as 20,200,2000.")
    true_keys = _keys(gold, language)
    rows = []
    for ranker, hits in _hits(candidates, true_keys, rankers, language).items():
        row = {f"p@{cut}": hits[:cut].sum() / cut for cut in cuts}
        row["recall"] = hits.sum() / len(true_keys)
        row["f1"] = hits[: len(true_keys)].sum() / len(true_keys)
        row["ap"] = _precisions(hits)[hits].sum() / len(true_keys)
        rows.append({"ranker": ranker} | {name: round(float(value), 3) for name, value in row.items()})
    return pl.DataFrame(rows)


def plot_precision(
    candidates: pl.DataFrame,
    gold: Sequence[str],
    path: Path,
    *,
    rankers: Sequence[str] | None = None,
    language: str = "en",
) -> None:
    """Draw each ranker's precision against the number of terms taken, in the format that `path` ends with."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 5), layout="constrained")
    formats = figure.canvas.get_supported_filetypes()
    if path.suffix[1:].lower() not in formats:
        raise InputError(path, "this is not a picture's name", "End it with .png, .svg or .pdf.")
    axes = figure.subplots()
    for number, (ranker, hits) in enumerate(_hits(candidates, _keys(gold, language), rankers, language).items()):
        first = FIRST_PLOTTED_CUT if len(hits) > 10 * FIRST_PLOTTED_CUT else 1
        cuts = np.unique(np.geomspace(first, len(hits), 300).astype(int)) if len(hits) else np.array([], dtype=int)
        style = {"color": "black", "linewidth": 2.5} if number == 0 else {"linestyle": LINE_STYLES[number % 3]}
        axes.plot(cuts, _precisions(hits)[cuts - 1], label=ranker, **style)
    axes.set(xscale="log", ylim=(0, 1.02), xlabel="Terms taken from the top of the list", ylabel="Precision")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right center", frameon=False)
    try:
        figure.savefig(path, dpi=150)
    except OSError as error:
        raise InputError(path, error.strerror or str(error), "Choose a folder that you can write to.") from error


def _keys(gold: Sequence[str], language: str) -> set[str]:
    if keys := {term_key(term, language) for term in gold} - {""}:
        return keys
    raise KgtermsError("The gold list holds no terms. Give a file with one term a line.")


def _hits(
    candidates: pl.DataFrame, true_keys: set[str], rankers: Sequence[str] | None, language: str
) -> dict[str, NDArray[np.bool_]]:
    """For each ranker, which of its terms are true, best first. An acronym counts as the term after its long form."""
    acronyms = candidates["acronym"].drop_nulls().unique()
    acronym_keys = {acronym: term_key(acronym, language) for acronym in acronyms}
    keyed = candidates.with_columns(
        short=pl.col("acronym").replace_strict(acronym_keys, default=None, return_dtype=pl.String)
    )
    listed = pl.concat_list("key", "short").explode().drop_nulls().unique(maintain_order=True)
    is_true = listed.is_in(pl.Series(list(true_keys)).implode())
    return {ranker: rank(keyed, ranker).select(is_true).to_series().to_numpy() for ranker in rankers or RANKERS}


def _precisions(hits: NDArray[np.bool_]) -> NDArray[np.float64]:
    return np.cumsum(hits) / np.arange(1, len(hits) + 1)
