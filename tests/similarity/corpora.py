"""Small corpora whose tags come from a word list, so that these tests do not depend on the tagger or the ranker."""

import re
import tempfile
from collections import Counter
from pathlib import Path

import polars as pl

from kgterms.corpus import Corpus
from kgterms.settings import Settings
from kgterms.similarity.evidence import gather_evidence
from kgterms.similarity.model import Similarity
from kgterms.tables import MENTIONS, TERMS, TOKENS, VARIANTS
from kgterms.terms.extraction import Terminology
from kgterms.terms.normalise import term_head, term_key, term_words

WORDS = {
    "DET": "the a an this both either neither le la les des de het een",
    "ADP": "of in to by with on as like van",
    "CCONJ": "and or nor et en",
    "AUX": "is are was has been",
    "VERB": "bind binds belongs involves studied activates results act rose entails",
    "PAST": "shown activated",
    "GERUND": "including",
    "ADV": "especially well recently however",
    "ADJ": "such other adrenal nuclear large human murine",
    "PRON": "we",
    "PUNCT": ". , ( ) /",
}
TAGS = {word: tag for tag, words in WORDS.items() for word in words.split()}


def terms_table(labels, language="en"):
    words = [term_words(label, language) for label in labels]
    rows = [
        (term, term_key(label, language), " ".join(each), term_head(each, language), label, None, 0.0, 1, 1)
        for term, (label, each) in enumerate(zip(labels, words, strict=True))
    ]
    return pl.DataFrame(rows, TERMS, orient="row")


def tag(texts):
    rows = []
    for document, text in texts.iter_rows():
        sentence = 0
        for word in re.finditer(r"e\.g\.|d'|[\w-]+|\S", text):
            rows.append((document, sentence, word.start(), word[0], None, TAGS.get(word[0].lower(), "NOUN")))
            sentence += word[0] == "."
    return pl.DataFrame(rows, TOKENS, orient="row")


def find_mentions(tokens, terms, language):
    numbers, words, rows, covered = dict(terms.select("key", "term").iter_rows()), tokens["word"].to_list(), [], 0
    keys = [term_key(word, language) or "?" for word in words]
    for first in range(len(words)):
        for stop in range(min(first + 4, len(words)), first, -1):
            if (term := numbers.get("".join(keys[first:stop]))) is not None:
                rows.append((first, stop, term, first >= covered))
                covered = stop if first >= covered else covered
    return pl.DataFrame(rows, MENTIONS, orient="row")


def read(texts, labels, *, also_seen=(), shards=1, **settings):
    """The terms table and the evidence. `also_seen` are candidates that are not in the graph."""
    settings = Settings(**settings)
    terms = terms_table(labels, settings.language)
    with tempfile.TemporaryDirectory() as folder:
        parts = [texts[start::shards] for start in range(min(shards, len(texts)))]
        mentions = {}
        for shard in (shard for part in parts for shard in Corpus.from_texts(part, Path(folder)).shards):
            tokens = shard.cached("tokens", lambda shard=shard: tag(shard.texts()))
            mentions[shard] = find_mentions(tokens, terms, settings.language)
        counts = Counter(term for table in mentions.values() for term in table["term"])
        terms = terms.with_columns(frequency=pl.Series([counts[term] for term in terms["term"]], dtype=pl.UInt32))
        variants = terms.select("term", "key", form="label", kind=pl.lit("label"), count="frequency").select(*VARIANTS)
        candidates = pl.concat([terms, terms_table(also_seen)])
        terminology = Terminology(candidates, terms, variants, pl.DataFrame(), mentions.get)
        return terms, gather_evidence(Corpus(list(mentions), len(texts), 1), terminology, settings)


def similarity_of(texts, labels, **options):
    return Similarity.build(*read(texts, labels, **options))


KINDS = {
    "receptor": "The {} binds the hormone in the nucleus .",
    "cell": "We studied growth of {} with serum .",
    "acid": "Treatment by {} activates transcription .",
}
MODIFIERS = ["amber", "birch", "cedar", "dune", "elm", "fern", "gorse", "heath", "iris", "juniper", "kelp", "larch"]


def three_kinds():
    """Texts and labels: twelve terms of each of three kinds, each kind used in its own way."""
    labels = [f"{modifier} {head}" for head in KINDS for modifier in MODIFIERS]
    return [KINDS[label.split()[1]].format(label) for label in labels], labels
