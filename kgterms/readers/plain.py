"""Plain text: a file is one document, in pages if it has form feeds, as text drawn from a PDF does."""

from collections.abc import Iterator

from kgterms.readers.characters import PAGE_BREAK, plain_characters
from kgterms.readers.files import Content
from kgterms.readers.pages import running_lines
from kgterms.readers.prose import file_record
from kgterms.readers.record import Columns, Record


def read(content: Content, columns: Columns) -> Iterator[Record]:
    text = plain_characters(content.text()).rstrip()
    paged = PAGE_BREAK in text
    yield file_record(content.file_name, _without_running_lines(text) if paged else text, paged=paged)


def _without_running_lines(text: str) -> str:
    pages = [page.split("\n") for page in text.split(PAGE_BREAK)]
    filled = [[number for number, line in enumerate(lines) if line.strip()] for lines in pages]
    texts = [[lines[number] for number in numbers] for lines, numbers in zip(pages, filled, strict=True)]
    for page, line in running_lines(texts):
        pages[page][filled[page][line]] = ""
    return f"\n{PAGE_BREAK}".join("\n".join(lines).strip() for lines in pages)
