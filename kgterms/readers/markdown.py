"""Markdown: its headings, paragraphs and table cells, without code, images, link targets or front matter."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from kgterms.errors import InputError
from kgterms.readers import limits
from kgterms.readers.characters import plain_characters
from kgterms.readers.files import Content
from kgterms.readers.html import blocks_of, parse_html
from kgterms.readers.prose import file_record, join_blocks
from kgterms.readers.record import Columns, Record

_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n(\s*[\w-]+ ?[:=].*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_TITLE = re.compile(r"""^title ?[:=] *["']?(\w.*?)["']? *$""", re.M)
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]{1,30}\]:?")


def read(content: Content, columns: Columns) -> Iterator[Record]:
    source, title = plain_characters(content.text()), ""
    if front_matter := _FRONT_MATTER.match(source):
        source, title = source[front_matter.end() :], "".join(_TITLE.findall(front_matter[2])[:1])
    if sum(map(source.count, "\n*_`[<|\\&")) > limits.MARKDOWN_MARKS:
        cause = f"it has over {limits.MARKDOWN_MARKS:,} lines and Markdown marks, the limit"
        raise InputError(content.name, cause, "Split it, or give it the ending .txt.")
    page = MarkdownIt().enable("table").enable("strikethrough").render(_FOOTNOTE_MARK.sub("", source))
    text = join_blocks(blocks_of(parse_html(content.name, page)))
    yield file_record(content.file_name, text, title=title)
