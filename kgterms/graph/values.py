"""Query results as plain values that fit JSON, and are alike on both backends."""

from collections.abc import Callable
from typing import Any


def plain(value: Any, unwrap: Callable[[Any], Any]) -> Any:
    """`unwrap` turns a backend's own kinds of value into lists, dicts and numbers. What remains becomes text."""
    if value is None or isinstance(value, str | int | float):
        return value
    match value := unwrap(value):
        case list():
            return [plain(item, unwrap) for item in value]
        case dict():
            return {name: plain(item, unwrap) for name, item in value.items()}
        case int() | float():
            return value
    return str(value)
