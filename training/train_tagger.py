"""Train the built-in tagger, and report its accuracy on every tenth document, which it never sees.

    python -m training.train_tagger FOLDER

FOLDER holds the treebanks as *.conllu.gz. The weights are written into the package.
"""

import argparse
from pathlib import Path
from warnings import simplefilter

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import SGDClassifier
from sklearn.neural_network import MLPClassifier

from kgterms.tables import TAGS
from kgterms.text.doubts import PREDICTED, Doubts
from kgterms.text.features import Strip, word_features
from kgterms.text.tagger import FIRST_KNOWN, UNKNOWN, WEIGHTS, WINDOW, Tagger, Vocabulary, Weights, window_scores
from kgterms.text.tokens import Flags, Integers
from training.lexicon import build_lexicon
from training.treebanks import Treebank, read_treebanks

HELD_OUT_EVERY = 10
MIN_FEATURE_COUNT = 3
TOKENS_PER_TREEBANK = 330_000  # so that no one field outweighs the rest
PUNCTUATION_KEPT = 0.1
WORD_DROPOUT = 0.15  # how often a content word is hidden, so that the model learns to tag unknown ones
NEIGHBOUR_FEATURES = ("lower", "verbal", "classes", "branch", "suffix2", "shape")
FOLDS = 3
HIDDEN_UNITS = 48
LEARNING_RATES = (0.002,) * 6 + (0.0004,) * 3  # of the network, by epoch
LINEAR_SCALE, NETWORK_SCALE = 32, 128  # a weight of 1 as a whole number


def train(treebank: Treebank, strip: Strip, training: Flags) -> Tagger:
    vocabulary = choose_vocabulary(strip, training)
    rows = vocabulary.rows(strip.words)
    # The second pass learns from first-pass scores of unseen text, which are as wrong as they will be in use.
    scores = np.zeros((len(training), PREDICTED), dtype=np.int16)
    for fold in range(FOLDS):
        unseen = treebank.document % FOLDS == fold
        scores[unseen] = window_scores(fit_linear(treebank, strip, vocabulary, training & ~unseen), rows, strip)[unseen]
    network = fit_network(Doubts.about(scores, strip), treebank.tags, training)
    return Tagger(vocabulary, fit_linear(treebank, strip, vocabulary, training), *network)


def choose_vocabulary(strip: Strip, training: Flags) -> Vocabulary:
    lexicon = build_lexicon()
    features = word_features(strip.words, lexicon)
    counted = features.with_columns(count=np.bincount(strip.word[training], minlength=len(strip.words)))
    frequent = pl.col("count").sum() >= MIN_FEATURE_COUNT
    known = {name: counted.filter(frequent.over(name))[name].unique().sort() for name in features.columns}
    return Vocabulary(lexicon, known)


def fit_linear(treebank: Treebank, strip: Strip, vocabulary: Vocabulary, training: Flags) -> Weights:
    random = np.random.default_rng(0)
    share = TOKENS_PER_TREEBANK / np.bincount(treebank.file)[treebank.file]
    share[treebank.tags == TAGS.index("PUNCT")] *= PUNCTUATION_KEPT
    chosen = np.flatnonzero(training & (random.random(len(share)) < share))

    rows = vocabulary.rows(strip.words).astype(np.int32)
    kinds = np.array(list(vocabulary.known))
    word_at, tag_at = strip.lay_out(strip.word, len(strip.words)), strip.lay_out(treebank.tags, PREDICTED)
    columns = []
    for index, offset in enumerate(WINDOW):
        places = strip.place[chosen] + offset
        seen = rows[:, word_at[places]]
        dropped = (tag_at[places] <= TAGS.index("VERB")) & (random.random(len(places)) < WORD_DROPOUT)
        seen[np.ix_(np.isin(kinds, ("lower", "last")), dropped)] = UNKNOWN
        columns.append(seen[np.isin(kinds, NEIGHBOUR_FEATURES) | (offset == 0)] * len(WINDOW) + index)
    row_count = FIRST_KNOWN + sum(map(len, vocabulary.known.values()))

    model = SGDClassifier(
        "log_loss",
        alpha=1e-6,
        learning_rate="constant",
        eta0=0.1,
        average=True,
        max_iter=4,
        tol=None,
        random_state=0,
        fit_intercept=False,
    )
    examples = one_hot(np.vstack(columns), row_count * len(WINDOW))
    examples.data[examples.indices // len(WINDOW) == UNKNOWN] = 0  # all kinds share this row, so it must weigh nothing
    model.fit(examples, treebank.tags[chosen])
    return whole(model.coef_.T, LINEAR_SCALE).reshape(row_count, len(WINDOW), PREDICTED)


def fit_network(doubts: Doubts, tags: Integers, training: Flags) -> tuple[Weights, Weights, NDArray[np.int32]]:
    chosen = training[doubts.doubtful]
    examples = one_hot(doubts.rows[:, chosen], doubts.row_count)
    model = MLPClassifier((HIDDEN_UNITS,), alpha=0.03, batch_size=256, random_state=0, warm_start=True, max_iter=1)
    for rate in LEARNING_RATES:
        model.set_params(learning_rate_init=rate).fit(examples, tags[doubts.doubtful][chosen])
    hidden, output = model.coefs_
    hidden[: PREDICTED + 1] += model.intercepts_[0]  # every token has one of the first feature's values
    bias = np.round(model.intercepts_[1] * NETWORK_SCALE**2).astype(np.int32)
    return whole(hidden, NETWORK_SCALE), whole(output, NETWORK_SCALE), bias


def one_hot(columns: Integers, width: int) -> csr_matrix:
    """A row for each example, with ones at its [feature, example] columns."""
    row_starts = np.arange(0, columns.size + 1, len(columns))
    return csr_matrix((np.ones(columns.size, np.float32), columns.T.ravel(), row_starts), (columns.shape[1], width))


def whole(weights: NDArray[np.float32], scale: int) -> Weights:
    return np.round(weights * scale).astype(np.int16, order="C")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the built-in tagger.")
    parser.add_argument("folder", type=Path, help="holds the treebanks as *.conllu.gz")
    paths = sorted(parser.parse_args().folder.glob("*.conllu.gz"))
    if not paths:
        parser.error("the folder holds no *.conllu.gz file")
    treebank = read_treebanks(paths)
    strip = Strip.of(treebank.tokens, treebank.starts)
    held_out, taggable = treebank.document % HELD_OUT_EVERY == 0, treebank.tags < PREDICTED
    simplefilter("ignore", ConvergenceWarning)  # the number of epochs is fixed
    train(treebank, strip, ~held_out & taggable).save(WEIGHTS)

    tags = Tagger.load(WEIGHTS).tag(strip)
    nouns = [TAGS.index("NOUN"), TAGS.index("PROPN")]
    right, both_nouns = tags == treebank.tags, np.isin(tags, nouns) & np.isin(treebank.tags, nouns)
    for file, path in enumerate(paths):
        tested = held_out & taggable & (treebank.file == file)
        print(
            f"{path.name}: {tested.sum()} tokens, accuracy {right[tested].mean():.1%}, "
            f"{(right | both_nouns)[tested].mean():.1%} with NOUN and PROPN as one"
        )


if __name__ == "__main__":
    main()
