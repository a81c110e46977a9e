"""Running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Sequence

EDGE_LINES = 4
_PAGE_NUMBER = re.compile(r"\W*(?:page|p\.)? ?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?\W*", re.I)
_PROSE_LINE = re.compile(r"\S+(?: [a-z][a-z,.-]*){5}[^\d/©]*")  # forms and templates repeat their text too
_LONGEST_HEADER = 250


def running_lines(pages: Sequence[Sequence[str]]) -> set[tuple[int, int]]:
    """The (page, line) positions of lines at a page's top or bottom that recur, numbers aside, on other pages.

    Each page's lines run from top to bottom, and none is blank.
    """
    edges = [
        (page, range(len(lines))[::direction][:EDGE_LINES]) for page, lines in enumerate(pages) for direction in (1, -1)
    ]
    sightings = {(page, _wording(pages[page][line])) for page, edge in edges for line in edge}
    pages_with = Counter(wording for _, wording in sightings)
    enough = 2 if len(pages) < 8 else 3
    running = set()
    for page, edge in edges:
        for line in edge:
            text = pages[page][line].strip()
            recurs = len(text) < _LONGEST_HEADER and pages_with[_wording(text)] >= enough
            if not (recurs or _PAGE_NUMBER.fullmatch(text)) or (line != edge[0] and _PROSE_LINE.fullmatch(text)):
                break
            running.add((page, line))
    return running


def _wording(line: str) -> str:
    return re.sub(r"[\W\d]+", "", line[:_LONGEST_HEADER]).lower()
