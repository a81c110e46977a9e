"""Writing a file so that it is either whole or untouched."""

import csv
import io
import uuid
from collections.abc import Iterable, Sequence
from pathlib import Path

from kgterms.errors import InputError


def write_atomically(path: Path, data: bytes) -> None:
    unfinished = path.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            unfinished.write_bytes(data)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        fix = "Close it if another program has it open, or choose another path."
        raise InputError(path, f"cannot be written ({error.strerror})", fix) from error


def delimited(rows: Iterable[Sequence[object]], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()
