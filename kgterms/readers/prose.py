"""Makes records of what the readers find, so that every format is cleaned and identified in the same way."""

import hashlib
import re
from collections.abc import Iterable
from itertools import accumulate, takewhile
from typing import NamedTuple
from urllib.parse import unquote

from kgterms.readers.boilerplate import (
    holds_back_matter,
    is_back_matter,
    is_placeholder,
    without_labels,
    without_notices,
    without_references,
)
from kgterms.readers.characters import PAGE_BREAK, one_line, plain_characters, without_markup
from kgterms.readers.hyphens import mend_broken_words, unwrapped
from kgterms.readers.record import Record

LONGEST_TITLE = 300
_DISTINCTIVE_TITLE_WORDS = 5  # shorter titles, such as "Editorial", recur
_DOI = re.compile(r"(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi:? ?)?(10\.\d{4,9}/\S+?)\.?(?: \[doi\])?")
_PMID = re.compile(r"(?:pmid:? ?|https?://pubmed\.ncbi\.nlm\.nih\.gov/)?0*([1-9]\d{0,8})(?:\.0|/)?")
_UNTIDY = re.compile(r"\n(?:\n\n|(?<=[ \t]\n))")
_TRAILING_SPACE = re.compile(r"(?<![ \t])[ \t]++(?=\n)")
_BLANK_LINES = re.compile(r"\n\n\n+")


class Block(NamedTuple):
    """A paragraph, or a heading of some level from 1 down."""

    text: str
    level: int | None = None


def export_record(
    *, title: str = "", abstract: str = "", body: str = "", id: str = "", doi: str = "", pmid: str = "", key: str = ""
) -> Record:
    """A record of a table or a database export. `id` is the user's own, and `key` the database's."""
    title, abstract, body = ("" if is_placeholder(part) else without_markup(part) for part in (title, abstract, body))
    title = one_line(title)
    parts = [body] if abstract and abstract in body else [without_labels(abstract), body]
    text = _titled(title, "\n\n".join(filter(None, parts)))
    text, _ = _prose(text, paged=False)
    own_doi, own_pmid = _doi(doi), _pmid(pmid)
    name = _name(id) or own_pmid or own_doi or _name(key) or _name_from_content(title, text)
    return Record(name, text, title or _first_line(text), own_doi, own_pmid)


def file_record(name: str, text: str, *, title: str = "", doi: str = "", pmid: str = "", paged: bool = False) -> Record:
    """The record of a file that is one document. With `paged`, each page break in `text` starts a page."""
    title = one_line(title)
    text, page_starts = _prose(_titled(title, text), paged=paged)
    return Record(one_line(name), text, title or _first_line(text), _doi(doi), _pmid(pmid), page_starts)


def join_blocks(blocks: Iterable[Block]) -> str:
    """The text of a document whose headings are known, less sections such as References and Acknowledgements."""
    filled = [Block(text, block.level) for block in blocks if (text := unwrapped(block.text))]
    kept, position = [], 0
    while position < len(filled):
        block, position = filled[position], position + 1
        if block.level and is_back_matter(block.text):
            section = _section(filled, position, block.level)
            if holds_back_matter(block.text, section):
                position += len(section)
                continue
        kept.append(block.text)
    return "\n\n".join(kept)


def _section(blocks: list[Block], start: int, level: int) -> list[str]:
    following = map(blocks.__getitem__, range(start, len(blocks)))
    return [block.text for block in takewhile(lambda block: not block.level or block.level > level, following)]


def _titled(title: str, text: str) -> str:
    repeats_title = one_line(text[: 2 * len(title) + 10].lstrip().partition("\n\n")[0]) == title
    return text if not title or repeats_title else f"{title}\n\n{text}"


def _prose(text: str, *, paged: bool) -> tuple[str, tuple[int, ...]]:
    text = plain_characters(text if paged else text.replace(PAGE_BREAK, "\n"))
    text = without_notices(without_references(mend_broken_words(text)))
    pages = [_tidy(page) for page in text.split(PAGE_BREAK)]
    joined = "".join(pages)
    text, margin = joined.strip(), len(joined) - len(joined.lstrip())
    starts = accumulate(map(len, pages[:-1]), initial=0) if paged else ()
    return text, tuple(min(max(start - margin, 0), len(text)) for start in starts)


def _tidy(text: str) -> str:
    """No spaces at the ends of lines, and no more than one blank line in a row."""
    if _UNTIDY.search(text):
        return _BLANK_LINES.sub("\n\n", _TRAILING_SPACE.sub("", text))
    return text


def _first_line(text: str) -> str:
    """What stands alone at the top of an untitled text, if it is short enough to be its title."""
    first, separator, _ = text[: LONGEST_TITLE + 2].partition("\n\n")
    return " ".join(first.split()) if separator else ""


def _name(value: str) -> str:
    return "" if value.strip() in ("NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "None") else one_line(value)


def _doi(value: str) -> str | None:
    match = _DOI.fullmatch(one_line(unquote(value)).lower()) if value else None
    return match[1] if match else None


def _pmid(value: str) -> str | None:
    match = _PMID.fullmatch(value.strip().lower()) if value else None
    return match[1] if match else None


def _name_from_content(title: str, text: str) -> str:
    """Its first words and a digest. The title is enough where it can be, so that an edited abstract keeps its id."""
    basis = title if len(title.split()) >= _DISTINCTIVE_TITLE_WORDS else " ".join(text.split())
    digest = hashlib.blake2b(basis.encode(), digest_size=5).hexdigest()
    return "-".join([*re.findall(r"\w+", basis[:40].lower())[:3], digest])
