"""The names of the rankers. Each is a column of the terms table and a property of Term."""

DEFAULT_RANKER = "termhood"
RANKERS = {
    "termhood": "the default: how often a phrase stands on its own, and how particular its words are to the corpus",
    "tf": "term frequency",
    "tfidf": "term frequency times inverse document frequency",
    "ridf": "residual inverse document frequency: how much a term clusters in few documents",
    "weirdness": "how much commoner a term's words are here than in the background",
    "lr": "likelihood ratio of a term's words, against the background",
    "cvalue": "C-value: frequency outside longer terms, weighted by length",
    "ncvalue": "NC-value: C-value, plus the context words shared with the best terms",
    "glossex": "GlossEx: weirdness plus cohesion",
    "consensus": "domain consensus: how evenly a term is spread over the documents",
    "relevance": "domain relevance: a term's probability here, as a share of that here and in the background",
    "cohesion": "lexical cohesion: how much a term's words keep to one another",
    "vote": "an equal vote of the methods of Knoth et al.",
}
