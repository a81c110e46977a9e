"""What an ontology's labels and a curator's decisions teach the default ranker about the other candidates."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kgterms.terms.termhood import EVIDENCE, log_odds

Mask = NDArray[np.bool_]
Values = NDArray[np.float64]

FEWEST_EXAMPLES = 5
MOST_UNLABELLED = 20_000  # the best-ranked candidates, which stand in for counterexamples
EXAMPLE_WEIGHT = 0.1  # against the penalty on large coefficients
LARGEST_SHIFT = 0.7  # in log-odds, for each of the two lessons
BROAD_SHARE = 0.04  # of the candidates; an ontology that knows fewer covers one corner of the subject, and teaches less
KNOWN_BONUS = 1.0
# The mean percentile that the untaught ranker gives to an ontology's labels tells whether it is about this corpus.
OFF_TOPIC, ON_TOPIC = 0.6, 0.7


def learned_shift(candidates: pl.DataFrame) -> Values:
    """What to add to each candidate's log-odds, given those that are `known`, `accepted` and `rejected`."""
    usual = candidates.select(~pl.col("rare") & (pl.col("frequency") > 0)).to_series().to_numpy()
    known, accepted, rejected = (candidates[name].to_numpy() & usual for name in ("known", "accepted", "rejected"))
    shift = np.zeros(candidates.height)
    if max(known.sum(), accepted.sum(), rejected.sum()) < FEWEST_EXAMPLES:
        return shift
    untaught = candidates.select(log_odds().round(6)).to_series().to_numpy()
    ordered = np.sort(untaught[usual])
    unlabelled = usual & (untaught >= ordered[-MOST_UNLABELLED:][0]) & ~(known | accepted | rejected)

    trust = _trust(np.searchsorted(ordered, untaught[known & ~rejected]) / len(ordered))
    if trust:
        breadth = min(known.sum() / usual.sum() / BROAD_SHARE, 1)
        shift += trust * (KNOWN_BONUS * known + breadth * _likeness(candidates, known & ~rejected, unlabelled, usual))
    good, bad = (judged if judged.sum() >= FEWEST_EXAMPLES else unlabelled for judged in (accepted, rejected))
    if good is not bad:
        shift += _likeness(candidates, good, bad, usual)
    return shift.round(3)


def _trust(percentiles: Values) -> float:
    if len(percentiles) < FEWEST_EXAMPLES:
        return 0.0
    return float(np.clip((percentiles.mean() - OFF_TOPIC) / (ON_TOPIC - OFF_TOPIC), 0, 1))


def _likeness(candidates: pl.DataFrame, good: Mask, bad: Mask, usual: Mask) -> Values:
    """How much more each candidate resembles the good examples than the bad, by its words and its evidence.

    The untaught score and the frequency are fitted too and then left out, since examples are picked by those.
    """
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression

    if not (good.any() and bad.any()):
        return np.zeros(candidates.height)
    head = pl.col("head")
    clues = candidates.select(clue=pl.concat_list(pl.col("words").str.split(" "), "^" + head, "$" + head.str.tail(3)))
    clues = clues.with_row_index().explode("clue").unique()
    places = clues["index"].to_numpy(), clues["clue"].rank("dense").to_numpy() - 1
    evidence = candidates.select(**{name: weight * value for name, (weight, value) in EVIDENCE.items()})
    controls = candidates.select(log_odds(), pl.col("frequency").log1p(), pl.col("size") > 1)
    dense = [table.cast(pl.Float64).to_numpy().round(6) for table in (evidence, controls)]
    features = sparse.hstack([sparse.csr_matrix((np.ones(clues.height), places)), *dense], format="csr")

    model = LogisticRegression(solver="newton-cg", tol=1e-6)
    model.fit(features[good | bad], good[good | bad], np.full((good | bad).sum(), EXAMPLE_WEIGHT))
    likeness: Values = features @ np.append(model.coef_[0][: -controls.width], np.zeros(controls.width))
    return LARGEST_SHIFT * np.tanh(likeness - np.median(likeness[usual]))
