"""From the lines of printed pages back to paragraphs."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from kgterms.readers.boilerplate import is_back_matter, is_thanks
from kgterms.readers.characters import PAGE_BREAK
from kgterms.readers.hyphens import unwrapped
from kgterms.readers.pages import running_lines
from kgterms.readers.prose import LONGEST_TITLE

Value = TypeVar("Value", bound=Hashable)

_SENTENCE_END = re.compile(r"""[.!?:]["'”’)\]]?\d{0,2}$""")
_ITEM = re.compile(r"[•◦▪●■‣\uf0a7\uf0b7]|\[\d+\] ")
_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT|A B S T R A C T|a b s t r a c t)\b[\s.:—–-]*")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*\w{1,5}$")
_IMPRINT = re.compile(r"[\w}]@[\w-]+\.\w|^\W*Correspond(?:ing author|ence)|^Received:? .{0,20}\d{4}|^Downloaded from")
_LONGEST_IMPRINT = 250
_LINE_NUMBERS = (re.compile(r"^(\d{1,4})(?: +|$)"), re.compile(r" (\d{1,4})$"))
_FEW_NUMBERED_ITEMS = 5
_FRONT_MATTER_LINES = 40
_INTERRUPTIONS = 30  # footnotes, captions and table rows that may come between the halves of a sentence


@dataclass(frozen=True, slots=True)
class Line:
    """Lengths are in points, and `baseline` grows up the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    sideways: bool = False
    typewritten: bool = False
    bold: bool = False
    page: int = 0


def prose_of(pages: Sequence[Sequence[Line]]) -> tuple[str, str]:
    """The title, and the text with a page break before the first word of each page but the first."""
    lines = _body_lines(pages)
    title, lines = _split_title(lines)
    paragraphs = _about_the_subject(_rejoined(_paragraphs(lines))) if lines else ()
    text, page = [title], 0
    for paragraph in paragraphs:
        separator = "\n\n"
        for line in paragraph:
            text += [separator, PAGE_BREAK * (line.page - page), line.text]
            page, separator = max(page, line.page), "\n" if line.text.endswith("-") else " "
    return title, "".join(text) + PAGE_BREAK * (len(pages) - 1 - page)


def _body_lines(pages: Sequence[Sequence[Line]]) -> list[Line]:
    """Leaves out running lines, tables of contents, code, and stamps up the margin."""
    everything = [line for page in pages for line in page]
    if not everything:
        return []
    usually_typewritten = _commonest(everything, lambda line: line.typewritten)
    usual_size = _commonest(everything, lambda line: line.size)
    upright = [_without_line_numbers(_of_main_direction(page)) for page in pages]
    downwards = [sorted(page, key=lambda line: 0 if line.sideways else -line.baseline) for page in upright]
    positions = running_lines([[line.text for line in page] for page in downwards])
    running = {(page, downwards[page][line]) for page, line in positions}
    return [
        replace(line, page=page)
        for page, lines in enumerate(upright)
        for line in lines
        # The title is often repeated as the running header, in smaller type.
        if ((page, line) not in running or (page == 0 and line.size > 1.2 * usual_size))
        and (usually_typewritten or not line.typewritten)
        and line.text
        and not _CONTENTS_ENTRY.search(line.text[-20:])
    ]


def _of_main_direction(page: Sequence[Line]) -> list[Line]:
    sideways = bool(page) and _commonest(page, lambda line: line.sideways)
    return [line for line in page if line.sideways == sideways]


def _without_line_numbers(page: list[Line]) -> list[Line]:
    """Manuscripts number every line, and the number may be read before it, after it, or as a line of its own."""
    for pattern in _LINE_NUMBERS:
        numbers = [int(number[1]) for line in page if (number := pattern.search(line.text))]
        if sum(after == before + 1 for before, after in pairwise(numbers)) > max(len(page) / 3, _FEW_NUMBERED_ITEMS):
            return [replace(line, text=text) for line in page if (text := pattern.sub("", line.text))]
    return page


def _commonest(lines: Iterable[Line], trait: Callable[[Line], Value]) -> Value:
    """The value that most of the text has."""
    characters: Counter[Value] = Counter()
    for line in lines:
        characters[trait(line)] += len(line.text)
    return characters.most_common(1)[0][0]


def _split_title(lines: list[Line]) -> tuple[str, list[Line]]:
    """The title is the largest type at the start. Authors and addresses stand between it and an abstract."""
    opening = [line for line in lines[:_FRONT_MATTER_LINES] if line.page == 0]
    largest = max((line.size for line in opening if " " in line.text), default=0)
    if not largest or largest < 1.15 * _commonest(lines, lambda line: line.size):
        return "", lines
    start = end = next(at for at, line in enumerate(opening) if line.size == largest)
    while end < len(opening) and opening[end].size == largest:
        end += 1
    title = unwrapped("\n".join(line.text for line in opening[start:end]))
    if len(title) > LONGEST_TITLE:
        return "", lines
    for at, line in enumerate(opening[end:], end):
        if label := _ABSTRACT.match(line.text):
            rest = line.text[label.end() :]
            return title, [replace(line, text=rest)] * bool(rest) + lines[at + 1 :]
    return title, lines[:start] + lines[end:]


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    steps = Counter(round(above.baseline - below.baseline) for above, below in pairwise(lines))
    leading = next((step for step, _ in steps.most_common() if step > 0), 0)
    paragraphs = [lines[:1]]
    for at, (above, line) in enumerate(pairwise(lines), 1):
        column = [near for near in lines[max(at - 4, 0) : at + 3] if abs(near.left - above.left) < 4 * above.size]
        if _starts_paragraph(above, line, leading, max((near.right for near in column), default=above.right)):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _starts_paragraph(above: Line, line: Line, leading: float, column_right: float) -> bool:
    step = above.baseline - line.baseline if line.page == above.page else 0
    is_spaced = step > 1.3 * max(leading, 1.15 * line.size)
    is_resized = abs(line.size - above.size) > 0.08 * above.size
    if line.text[:1].islower() and not _SENTENCE_END.search(above.text[-6:]):
        return is_resized and (is_spaced or step <= 0)
    if is_spaced or is_resized or above.bold != line.bold or _ITEM.match(line.text):
        return True
    if is_back_matter(above.text) or is_back_matter(line.text):
        return True
    first_word_width = 0.6 * line.size * len(line.text.partition(" ")[0])
    ended_early = above.right + first_word_width + 2 * line.size < column_right
    is_indented = step > 0 and line.left > above.left + 0.6 * line.size
    return ended_early or (is_indented and _SENTENCE_END.search(above.text[-6:]) is not None)


def _rejoined(paragraphs: list[list[Line]]) -> list[list[Line]]:
    """Where footnotes or a figure cut a sentence in two, moves the first half down to the second."""
    for at, paragraph in enumerate(paragraphs):
        if paragraph[0].text[:1].islower():
            earlier = reversed(paragraphs[max(at - _INTERRUPTIONS, 0) : at])
            if cut := next((lines for lines in earlier if _breaks_off(lines, paragraph[0])), None):
                paragraph[:0] = _take_last_sentence(cut)
    return [paragraph for paragraph in paragraphs if paragraph]


def _breaks_off(paragraph: list[Line], sequel: Line) -> bool:
    """Whether a paragraph stops in mid-sentence at the end of a full line, in the type that `sequel` has."""
    if len(paragraph) < 2:
        return False
    above, last = paragraph[-2:]
    is_full = last.right > above.right - 6 * last.size
    is_near = last.size == sequel.size and last.page >= sequel.page - 1
    return is_full and is_near and re.search(r"[a-z][a-z,-]$", last.text[-2:]) is not None


def _take_last_sentence(paragraph: list[Line]) -> list[Line]:
    taken: list[Line] = []
    while paragraph:
        line = paragraph.pop()
        finished, stop, unfinished = line.text.rpartition(". ")
        taken.append(replace(line, text=unfinished))
        if stop:
            paragraph.append(replace(line, text=f"{finished}."))
            break
    return taken[::-1]


def _about_the_subject(paragraphs: list[list[Line]]) -> Iterator[list[Line]]:
    """Leaves out acknowledgements, and the addresses and dates at the foot of the first page."""
    after_thanks = False
    for paragraph in paragraphs:
        text = " ".join(line.text for line in paragraph)
        is_imprint = paragraph[0].page == 0 and len(text) < _LONGEST_IMPRINT and _IMPRINT.search(text)
        if not (is_imprint or is_thanks(text) or (after_thanks and not is_back_matter(text))):
            yield paragraph
        after_thanks = is_thanks(text)
