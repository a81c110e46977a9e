"""Plain text: a file is one document."""

from collections.abc import Iterator

from kgterms.readers.files import Content
from kgterms.readers.prose import file_record
from kgterms.readers.record import Columns, Record


def read(content: Content, columns: Columns) -> Iterator[Record]:
    yield file_record(content.file_name, content.text())
