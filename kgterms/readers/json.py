"""JSON Lines, and JSON that holds one record, a list of them, or either inside an API's wrapper."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

from kgterms.errors import InputError
from kgterms.readers import limits
from kgterms.readers.fields import Layout, check_named, unclear_text
from kgterms.readers.files import Content, ending
from kgterms.readers.record import Columns, Record

Fields = dict[str, Any]

# Numbers stay as they are written, so that the id 2503.11730 keeps its last digit.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)
# Inner objects that describe the record itself, unlike "journal" or "author", which have titles and ids of their own.
_OWN_DETAILS = ("metadata", "meta", "ids", "externalids", "_source", "data", "fields", "attributes", "message")
_VALUE_START = re.compile(r"[^\s\ufeff]")
_ONE_OBJECT_A_LINE = re.compile(r"\{.*\}[ \t]*\n\s*\{")


def read(content: Content, columns: Columns) -> Iterator[Record]:
    names: dict[str, None] = {}
    has_prose = False
    try:
        for value in _values(content):
            for fields in _objects(value, columns):
                keys = tuple(fields)
                layout = _layout(keys, columns)
                if not has_prose or columns.text or columns.id:
                    names |= dict.fromkeys(keys)
                has_prose |= layout.has_prose
                yield layout.record(lambda position: _text(fields[keys[position]]))  # noqa: B023
    except RecursionError as error:
        raise InputError(content.name, "its JSON is nested too deeply", "Save one flat object a line.") from error
    if names:
        check_named(content.name, names, columns)
        if not has_prose:
            raise unclear_text(content.name, names)


def _values(content: Content) -> Iterator[Any]:
    if not _is_line_by_line(content):
        yield from _parse(content.name, content.text(limits.WHOLE_BYTES), first_line=1)
        return
    for number, line in enumerate(content.lines(), 1):
        yield from _parse(content.name, line.rstrip(), first_line=number)


def _is_line_by_line(content: Content) -> bool:
    first_line = content.opening.partition("\n")[0].strip()
    if ending(content.name) in (".jsonl", ".ndjson"):
        return first_line not in ("{", "[", "[{")
    return _ONE_OBJECT_A_LINE.match(content.head.decode(content.encoding, errors="replace").lstrip()) is not None


def _parse(name: str, text: str, first_line: int) -> Iterator[Any]:
    position = 0
    while start := _VALUE_START.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, start.start())
            if not isinstance(value, dict | list) and start[0] != '"':
                raise json.JSONDecodeError("Expecting an object", text, start.start())
        except json.JSONDecodeError as error:
            cause = f"not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
            raise InputError(f"{name}, line {first_line + error.lineno - 1}", cause, "Mend or delete it.") from error
        yield value


def _objects(value: Any, columns: Columns) -> Iterator[Fields]:
    """The records in a value, however it wraps them."""
    if isinstance(value, str):
        yield {"text": value}
    elif isinstance(value, list):
        yield from chain.from_iterable(_objects(item, columns) for item in value)
    elif isinstance(value, dict):
        yield from _unwrapped(value, columns) or [_flattened(value)]


def _unwrapped(wrapper: Fields, columns: Columns) -> list[Fields]:
    """The records inside an object that is not one itself: `{"results": [...]}`, or records under their ids."""
    layout = _layout(tuple(wrapper), columns)
    if not layout.has_only_title:
        return []
    if len(wrapper) > 1 and all(isinstance(inner, dict) and _is_record(inner, columns) for inner in wrapper.values()):
        return [{"id": key} | inner for key, inner in wrapper.items()]
    if "id" in layout.roles or "doi" in layout.roles:
        return []  # a record, whose list of references is not a list of documents
    for inner in wrapper.values():
        if isinstance(inner, list) and any(isinstance(item, dict) and _is_record(item, columns) for item in inner):
            return list(_objects(inner, columns))
        if isinstance(inner, dict) and (found := _unwrapped(inner, columns)):
            return found
    return []


def _is_record(fields: Fields, columns: Columns) -> bool:
    return _layout(tuple(fields), columns).has_prose


def _flattened(fields: Fields) -> Fields:
    """Adds the fields of inner objects, as `metadata.title` and, unless that name is taken, as `title`."""
    inner = [(key, value) for key, value in fields.items() if isinstance(value, dict) and "inverted" not in key]
    if not inner:
        return fields
    dotted = {f"{key}.{name}": item for key, value in inner for name, item in value.items()}
    own = {name: item for key, value in inner if key.lower() in _OWN_DETAILS for name, item in value.items()}
    return fields | {name: item for name, item in own.items() if name not in fields} | dotted


@lru_cache(maxsize=256)
def _layout(keys: tuple[str, ...], columns: Columns) -> Layout:
    return Layout.of(keys, columns)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return "\n\n".join(map(_text, value))
    if isinstance(value, dict):
        return _from_inverted_index(value) or _text(value.get("text") or value.get("value") or value.get("rendered"))
    return ""


def _from_inverted_index(index: Fields) -> str:
    """OpenAlex gives an abstract as each word's positions."""
    if not all(isinstance(places, list) and all(str(at).isdecimal() for at in places) for places in index.values()):
        return ""
    return " ".join(word for _, _, word in sorted((len(at), at, word) for word in index for at in index[word]))
