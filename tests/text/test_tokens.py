from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.tables import TOKENS
from kgterms.text.table import MAX_TOKEN_CHARACTERS
from tests.text.support import tags_of, tokens_of

FRAGMENTS = [*"().,;$\\{}[]/-'’\"é😀 \n\r\t\u00a0\u2028\x1c\x00", "The ", "cell", "E. coli", "IL-2", "\\emph{", "e.g."]
texts = st.one_of(st.text(), st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join))


@pytest.mark.parametrize(
    "word",
    [
        *("IL-2", "NF-kappa", "NF-κB", "1,25-dihydroxyvitamin", "N,N-dimethylamine", "CD4+", "CD4-", "CD4(+)", "Ca2+"),
        *("C++", "C#", ".NET", "(p50)2", "poly(A)", "1,25(OH)2D3", "t(14;18)", "[3H]thymidine", "p53+/-", "5'-UTR"),
        *("e.g.", "U.S.", "Fig.", "I/O", "R&D", "3.14", "1,000", "state-of-the-art", "O'Brien", "हिन्दी"),
    ],
)
@pytest.mark.parametrize("frame", ["a {} b", "a ({}), b", 'a "{}"; b'])
def test_names_stay_whole(word, frame):
    assert word in tokens_of(frame.format(word))["word"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("and/or estrogen/progesterone", "and / or estrogen / progesterone"),
        ("AP-1/NF-AT", "AP-1 / NF-AT"),
        ("the horse's back, the riders’ legs", "the horse 's back , the riders ’ legs"),
        ("it doesn't", "it does n't"),
        ("cells,tissues;organs—all--gone...", "cells , tissues ; organs — all -- gone ..."),
        ("E. coli needs vitamin D. Cells", "E. coli needs vitamin D . Cells"),
        ("in ALL. Then AL. Next", "in ALL . Then AL . Next"),
        ("gene(s) and network(CNN)", "gene (s) and network ( CNN )"),
        ("word(see below)", "word ( see below )"),
        ("a gait.[12] It", "a gait . [12] It"),
        ("costs $5 or US$10, not 5%", "costs $ 5 or US$10 , not 5 %"),
        (r"\emph{foo bar} {\em baz}", r"\emph{ foo bar } { \em baz }"),
    ],
)
def test_cuts(text, words):
    assert tokens_of(text)["word"].to_list() == words.split()


@pytest.mark.parametrize(
    "word",
    [
        *("https://example.org/red/fox?a=b", "www.example.org/red/", "example.com", "red.fox@example.org"),
        *("10.1000/red.fox", "$x$", "$red + fox$", "$red\nfox$", "$$a, b$$", r"\(red fox\)", "$k$-means", r"\alpha"),
        *(r"\cite{red,fox}", "a" * (MAX_TOKEN_CHARACTERS + 1), "(" * 100_000),
    ],
    ids=lambda word: word[:40],
)
def test_what_is_not_prose_is_one_token_tagged_x(word):
    assert tags_of(f"See {word} here.")[word] == "X"


def test_prices_are_not_tex():
    assert "bread" in tokens_of("From $5 for bread to $10, or US$3 for bread and US$4.")["word"]


@pytest.mark.parametrize("empty", [(), ("",), (" \n", "")])
def test_no_text_gives_an_empty_table(empty):
    tokens = tokens_of(*empty)
    assert tokens.is_empty()
    assert tokens.schema == TOKENS


@given(st.lists(texts, max_size=3))
def test_tokens_are_the_text_in_order(documents):
    tokens = tokens_of(*documents)
    assert tokens.schema == TOKENS
    for number, text in enumerate(documents):
        position = 0
        for start, word in tokens.filter(document=number).select("start", "word").rows():
            assert word
            assert start >= position
            assert text[start : start + len(word)] == word
            assert not text[position:start].replace("\u200b", "").replace("\ufeff", "").strip()
            position = start + len(word)
        assert not text[position:].replace("\u200b", "").replace("\ufeff", "").strip()


@given(texts, texts, texts)
def test_a_document_does_not_depend_on_its_neighbours(before, text, after):
    together = tokens_of(before, text, after).filter(document=1)
    assert together.drop("document").equals(tokens_of(text).drop("document"))


def test_threads_agree():
    documents = [" ".join(f"(cell-{number},{other})." for other in range(300)) for number in range(8)]
    with ThreadPoolExecutor(4) as pool:
        in_threads = list(pool.map(tokens_of, documents))
    assert all(tokens.equals(tokens_of(text)) for tokens, text in zip(in_threads, documents, strict=True))
