"""Where sentences end: at closing punctuation, at blank lines, and at the line ends that are not mere wrapping."""

import numpy as np

from kgterms.text.tokens import Flags, Integers, Tokens, shifted

MAX_SENTENCE_TOKENS = 250  # a longer sentence is cut
WIDEST_WRAP = 200  # characters; a longer line was not wrapped
WIDEST_ITEM = 50  # characters, of an item in a list without bullets
FULL_LINE = 0.75  # the share of its paragraph's widest line that a wrapped line reaches with the next word

_STOP = r"^(?:[.!?…。！？]|\.\.+)$"
_CLOSER = r"""^(?:[)\]}"'”’»*_]|''|\[[\d,–-]+\])$"""
_BULLET = r"^(?:[-–—*•·◦▪●■‣#>|]|--)$"
_ITEM_NUMBER = r"^(?:\d{1,3}(?:\.\d+)*|[a-z]|[ivx]{1,4}|[IVX]{1,4})$"
# Capitalised, these start a sentence even after an abbreviation or a line that looks wrapped.
_OPENER = (
    r"^(?:The|This|These|That|Those|There|Their|Its?|We|Our|They|He|She|You|In|An|Here|However|Thus|Although|When"
    r"|While|If|But|Les?|La|Il|Elle|De|Het|Een|Der|Die|Das)$"
)
# A line that ends in one of these goes on.
_UNFINISHED = (
    r"^(?:[,(\[&]|an?|the|of|in|on|to|for|with|by|from|at|as|and|or|that|is|are|was|were|between"
    r"|de|du|des|la|les?|et|van|het|een|en)$"
)


def sentence_starts(tokens: Tokens) -> Flags:
    """Which tokens begin a sentence."""
    ends_paragraph = (tokens.newlines > 1) | (np.diff(tokens.text, append=-1) != 0)
    stop, opener = tokens.matching(_STOP), tokens.matching(_OPENER)
    ends = ends_paragraph | _punctuated_ends(tokens, stop, opener)
    ends[_unwrapped_line_ends(tokens, ends_paragraph, stop, opener)] = True
    starts: Flags = np.roll(ends, 1)
    starts[_positions(starts) % MAX_SENTENCE_TOKENS == 0] = True
    return starts


def _positions(starts: Flags) -> Integers:
    """How far each element is from the start of its run."""
    index = np.arange(len(starts))
    return index - np.maximum.accumulate(index * starts)


def _punctuated_ends(tokens: Tokens, stop: Flags, opener: Flags) -> Flags:
    """Full stops and the like, with any closing brackets and quotes, before something that can start a sentence."""
    begins_line = (np.diff(tokens.text, prepend=-1) != 0) | shifted(tokens.newlines > 0, -1)
    after_name = shifted(tokens.matching(r"^(?:\p{Lu}\p{Ll}+|[.,(]|by|Prof\.|Dr\.)$"), -1)
    initial = tokens.matching(r"^\p{Lu}$") & (after_name | begins_line)
    item_number = tokens.matching(_ITEM_NUMBER) & begins_line
    doubtful = (stop & shifted(initial | item_number, -1)) | tokens.matching(r"\w\.$")

    closer = (tokens.matching(_CLOSER) & ~shifted(tokens.spaced, -1) | tokens.matching("^»$")) & ~begins_line
    ends = (stop & ~doubtful) | (doubtful & shifted(opener, 1) & ~shifted(item_number, -1))
    ends = ends[np.arange(len(ends)) - _positions(~closer)] & ~shifted(closer, 1)
    continues = tokens.matching(r"^(?:\p{Ll}[\p{Ll}.]*|[,;:.!?)\]])$")
    found: Flags = ends & ~shifted(continues, 1)
    return found


def _unwrapped_line_ends(tokens: Tokens, ends_paragraph: Flags, stop: Flags, opener: Flags) -> Integers:
    """The last tokens of headings, list items and other lines that their writer ended on purpose."""
    last = np.flatnonzero(ends_paragraph | (tokens.newlines > 0))
    if ends_paragraph[last].all():
        return last
    first = np.concatenate([[0], last[:-1] + 1])
    following = np.roll(first, -1)
    length = tokens.words.str.len_chars().to_numpy().astype(np.int64)[tokens.word]
    width = tokens.start[last] + length[last] - tokens.start[first]

    opens_paragraph = np.roll(ends_paragraph[last], 1)
    first_lines, paragraph = np.flatnonzero(opens_paragraph), np.cumsum(opens_paragraph) - 1
    widest = np.maximum.reduceat(width, first_lines)[paragraph]
    has_stop = np.logical_or.reduceat(stop, first[first_lines])[paragraph]
    is_list = ~has_stop & (np.bincount(paragraph)[paragraph] > 2) & (widest <= WIDEST_ITEM)
    is_list |= 2 * np.maximum(width, np.roll(width, -1)) < np.minimum(widest, 2 * WIDEST_ITEM)  # two short lines

    looks_wrapped = (width + 1 + length[following] > FULL_LINE * widest) & (width <= WIDEST_WRAP)
    runs_on = tokens.matching(r"^(?:\p{Ll}|[(,;.$\\])")[following] & ~stop[last]
    finished = ~tokens.matching(_UNFINISHED)[last]
    deliberate = finished & (is_list | opener[following] | (~looks_wrapped & ~runs_on))
    marked = _list_markers(tokens)
    next_item = marked[following] & (marked[first] | tokens.matching("^[.:;]$")[last] | ~looks_wrapped)
    return last.compress(deliberate | next_item)


def _list_markers(tokens: Tokens) -> Flags:
    """Bullets, and the first tokens of "1.", "a)" and "(iv)"."""
    numbered = tokens.matching(_ITEM_NUMBER) & ~tokens.spaced & shifted(tokens.matching(r"^[.)]$") & tokens.spaced, 1)
    return tokens.matching(_BULLET) | numbered | (tokens.matching(r"^\($") & shifted(numbered, 1))
