import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.text.sentences import MAX_SENTENCE_TOKENS
from tests.text.support import sentences_of, tokens_of

PROSE = [
    "The glucocorticoid receptor of human T cells binds DNA near the IL-2 promoter in Jurkat cells.",
    "We found that NF-kappa B and AP-1 compete for it (see Fig. 2), e.g. after Epstein-Barr virus infection.",
    "Both are active in 1) resting cells and 2) cells that were treated with Cyclosporin A for 3.5 hours.",
]


@pytest.mark.parametrize(
    "marked",
    [
        "It works. |Does it? |Yes! |3 of them do.",
        "It binds NF-kappa B. |Activation follows. |p53 does not. |mRNA falls.",
        'She said "stop." |Then it did (at last.) |Good.',
        "It grows in E. coli and S. aureus.",
        "It was shown by J. Smith et al. in Fig. 2, i.e. Table 1 vs. Table 2.",
        "They sell oats, hay, etc. |The rest is free.",
        "A title\n\n|a paragraph without a stop\r\n\r\n|another",
        "Introduction\n|Cells divide when they have grown enough.",
        "Receptor signalling in human lymphocytes\n|We studied it.",
        "The glucocorticoid\nreceptor binds DNA.",
        "We measured the activity of\nNF-kappa B in all of the cells that had survived the first treatment.",
        "You need:\n|- rye flour\n|- sea salt\n|* warm water",
        "Steps\n|1. Mix the dough\n|2. Let it rest\n|(a) warm\n|(b) cold",
        "rye flour\n|sea salt\n|warm water",
        "You need:\n|rye flour\n|sea salt\n|Weigh all of these before you start to mix the dough.",
        "Weigh all of the flour before you mix the rye\ndough\nwell and leave it in a warm place to rise.",
        "A long line " + "that goes on " * 20 + "without a stop\n|Another line",
        "Il dit : « Au pas. » |Le cheval obéit.",
    ],
)
def test_sentences_start_at_the_bars(marked):
    assert sentences_of(marked.replace("|", "")) == [" ".join(part.split()) for part in marked.split("|")]


@given(st.permutations(PROSE), st.integers(50, 120), st.sampled_from(["\n", "\r\n", "\n  "]))
def test_wrapping_changes_nothing(sentences, width, line_end):
    lines = textwrap.wrap(" ".join(sentences), width, break_on_hyphens=False)
    assert sentences_of(line_end.join(["Results", *lines])) == ["Results", *sentences]


def test_sentences_count_from_zero_in_each_document():
    assert tokens_of("One. Two.", "", "Three. Four")["sentence"].to_list() == [0, 0, 1, 1, 0, 0, 1]


def test_an_endless_sentence_is_cut_and_loses_nothing():
    lengths = tokens_of("word " * (400 * MAX_SENTENCE_TOKENS + 7)).group_by("sentence", maintain_order=True).len()
    assert lengths["len"].to_list() == [MAX_SENTENCE_TOKENS] * 400 + [7]
