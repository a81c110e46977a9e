"""The word lists under data/: one TOML file a language, in which each list is a string of words."""

import tomllib
from functools import cache
from pathlib import Path


@cache
def _lists(language: str) -> dict[str, str]:
    path = Path(__file__).parent / "data" / f"{language}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}


@cache
def word_list(name: str, language: str) -> frozenset[str]:
    """The words of a list; none if the language has no such list."""
    return frozenset(_lists(language).get(name, "").split())


@cache
def word_pairs(name: str, language: str) -> dict[str, str]:
    """A list whose entries are written `from:to`."""
    return dict(entry.split(":") for entry in sorted(word_list(name, language)))
