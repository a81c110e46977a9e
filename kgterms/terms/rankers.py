"""The methods compared by Knoth et al. (2009), each as an expression over the columns that it names."""

import polars as pl

GLOSSEX_SPECIFICITY, GLOSSEX_COHESION = 0.2, 0.8
NC_CONTEXT_WEIGHT = 0.2
SINGLE_WORD_LENGTH = 0.1  # added to each length in the C-value, which is otherwise 0 for every single word


def tf(frequency: pl.Expr, all_words: int) -> pl.Expr:
    return frequency / all_words


def idf(documents: pl.Expr, all_documents: int) -> pl.Expr:
    return (all_documents / documents).log()


def tfidf(frequency: pl.Expr, all_words: int, documents: pl.Expr, all_documents: int) -> pl.Expr:
    return tf(frequency, all_words) * idf(documents, all_documents)


def ridf(frequency: pl.Expr, documents: pl.Expr, all_documents: int) -> pl.Expr:
    """IDF less what a Poisson distribution predicts. The paper prints the second term with the wrong sign."""
    return idf(documents, all_documents) + (1 - (frequency / -all_documents).exp()).log()


def weirdness(count: pl.Expr, size: pl.Expr, general: pl.Expr, general_size: pl.Expr) -> pl.Expr:
    """Of a word. A term has the geometric mean of its words'."""
    return (count / size) / (general / general_size)


def likelihood_ratio(count: pl.Expr, size: pl.Expr, general: pl.Expr, general_size: pl.Expr) -> pl.Expr:
    """-2 log λ, negated if the term is rarer here than in the background."""

    def log_likelihood(k: pl.Expr, n: pl.Expr, p: pl.Expr) -> pl.Expr:
        return (k * p.log()).fill_nan(0) + ((n - k) * (-p).log1p()).fill_nan(0)

    pooled = (count + general) / (size + general_size)
    same = log_likelihood(count, size, pooled) + log_likelihood(general, general_size, pooled)
    apart = log_likelihood(count, size, count / size) + log_likelihood(general, general_size, general / general_size)
    return -2 * (same - apart) * (count / size - general / general_size).sign()


def c_value(length: pl.Expr, frequency: pl.Expr, longer_terms: pl.Expr, longer_frequency: pl.Expr) -> pl.Expr:
    """`longer_terms` is the number of candidates that contain the term, and `longer_frequency` the sum of theirs."""
    return (length + SINGLE_WORD_LENGTH).log(2) * (frequency - longer_frequency / longer_terms.clip(1))


def nc_value(c_value: pl.Expr, context_factor: pl.Expr) -> pl.Expr:
    """Frantzi et al. (2000). The factor sums, over the words beside the term, the share of top terms seen with each."""
    return (1 - NC_CONTEXT_WEIGHT) * c_value + NC_CONTEXT_WEIGHT * context_factor


def lexical_cohesion(length: pl.Expr, frequency: pl.Expr, word_frequencies: pl.Expr) -> pl.Expr:
    """The paper's TC. `word_frequencies` is the sum of those of the term's words."""
    return length * frequency * frequency.log() / word_frequencies


def glossex(weirdness: pl.Expr, cohesion: pl.Expr) -> pl.Expr:
    """Specificity is taken in logarithms, as Kozakov et al. have it; raw weirdness would drown cohesion."""
    return GLOSSEX_SPECIFICITY * weirdness.log() + GLOSSEX_COHESION * cohesion


def domain_consensus(frequency: pl.Expr, count_log_count: pl.Expr) -> pl.Expr:
    """The entropy of a term's distribution over documents, from the sum of c log c over its counts in them."""
    return frequency.log() - count_log_count / frequency


def domain_relevance(probability: pl.Expr, general_probability: pl.Expr) -> pl.Expr:
    """The term's probability here, as a share of its probabilities in all domains: this one and the background."""
    return probability / (probability + general_probability)


def vote(weighted_scores: list[tuple[float, pl.Expr]]) -> pl.Expr:
    """Borda's count: the weighted mean rank, as log(candidates / rank) so that more is better."""
    ranks = pl.sum_horizontal(weight * score.rank("average", descending=True) for weight, score in weighted_scores)
    return (pl.len() * sum(weight for weight, _ in weighted_scores) / ranks).log()
