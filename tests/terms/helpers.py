"""Corpora whose tags are written out, so that these tests do not depend on the tagger."""

import re

import polars as pl

from kgterms.corpus import Corpus
from kgterms.settings import Settings
from kgterms.tables import TOKENS
from kgterms.terms.extraction import Guidance, extract_terms
from kgterms.terms.phrases import marked_tokens
from kgterms.terms.spans import forms

TAG_OF = {
    word: tag
    for tag, words in {
        "DET": "the a an this le la les l' une het",
        "ADP": "of in on with by for against de du",
        "CCONJ": "and or",
        "AUX": "is are was were est",
        "PRON": "we it",
        "POSS": "'s",
        "SYM": "/",
        "PUNCT": ". , ( ) [ ]",
        "VERB": "see saw grow grows bind binds show shows uses lead",
        "ADV": "often",
        "ADJ": "nuclear novel present multiple mitral blind venetian légal hépatique intérieure verzamelde legal",
        "PAST": "activated",
        "GERUND": "expressing",
        "NUM": "1 2 3 1998",
        "X": "al. et $x^2$ http://example.org",
    }.items()
    for word in words.split()
}
TOKEN = re.compile(r"http\S+\w|\$\S+\$|al\.|'s\b|l'|[\w+-]+|\S")


def tagged_corpus(texts, folder, shards=1):
    """A word is a noun unless TAG_OF says otherwise, and a full stop ends a sentence."""
    parts = [Corpus.from_texts(texts[n::shards], folder) for n in range(shards) if texts[n::shards]]
    corpus = Corpus([shard for part in parts for shard in part.shards], sum(part.documents for part in parts))
    for shard in corpus.shards:
        rows = []
        for document, text in shard.texts().iter_rows():
            sentence = 0
            for match in TOKEN.finditer(text):
                word = match.group()
                tag = "NOUN" if word.isupper() and len(word) > 1 else TAG_OF.get(word.lower(), "NOUN")
                rows.append((document, sentence, match.start(), word, None, tag))
                sentence += word == "."
        shard.cached("tokens", lambda rows=rows: pl.DataFrame(rows, schema=TOKENS, orient="row"))
    return corpus


class Extracted:
    def __init__(self, texts, folder, *, shards=1, language="en", max_terms=10_000, keep_rare=False, **guidance):
        self.corpus, self.language = tagged_corpus(texts, folder, shards), language
        settings = Settings(language=language, max_terms=max_terms)
        self.found = extract_terms(self.corpus, settings, Guidance(**guidance), keep_rare=keep_rare)
        self.labels = self.found.terms["label"].to_list()
        self.frequency = dict(self.found.terms.select("label", "frequency").iter_rows())

    def row(self, label):
        return self.found.terms.row(self.labels.index(label), named=True)

    def variants(self, label):
        rows = self.found.variants.filter(pl.col("term") == self.labels.index(label))
        return dict(rows.select("form", "kind").iter_rows())

    def mentions(self):
        """(text, label, outermost) of each."""
        rows = []
        for shard in self.corpus.shards:
            found = self.found.mentions(shard)
            texts = forms(marked_tokens(shard, self.language), found)
            rows += zip(texts, (self.labels[term] for term in found["term"]), found["outermost"], strict=True)
        return rows
