"""Telling a query that only reads the graph from one that could do more.

Neither backend's read-only mode is enough: Ladybug's still reads and writes files, and Neo4j's still fetches URLs.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from kgterms.errors import GraphError

TOKEN = re.compile(
    r"""(?P<comment> //[^\r\n]* | /\*.*?\*/ )
      | (?P<string> '(?:[^'\\]|\\.)*' | "(?:[^"\\]|\\.)*" )
      | (?P<quoted_name> (?:`[^`]*`)+ )
      | (?P<number> (?: 0x[0-9a-fA-F]+ | [0-9][0-9_]* (?:[eE][+-]?[0-9]+)? ) \b )
      | (?P<word> [^\W\d]\w* )
      | (?P<unreadable> ['"`\\\0] | /\* | \d\w* )
      | (?P<symbol> \S )""",
    re.VERBOSE | re.DOTALL,
)
# Neo4j replaces the first kind, and Ladybug the second, with quotes before they look for the end of a string.
HIDDEN_QUOTE = re.compile(r"\\u+00(?:22|27|5c|60)|to_json\(\s*\$", re.IGNORECASE)

OPENING_CLAUSES = {"MATCH", "OPTIONAL", "UNWIND", "WITH", "RETURN", "CALL"}
# Statements such as COPY, EXPORT, ATTACH and INSTALL cannot follow an opening clause. These can.
REFUSED_CLAUSES = {"CREATE", "INSERT", "MERGE", "SET", "REMOVE", "DELETE", "FOREACH", "USE", "TERMINATE"}
LOAD_SOURCES = {"CSV", "FROM", "WITH"}
SCHEMA_PROCEDURES = {
    *("SHOW_TABLES", "TABLE_INFO", "SHOW_CONNECTION"),
    *("DB.LABELS", "DB.RELATIONSHIPTYPES", "DB.PROPERTYKEYS", "DB.SCHEMA.VISUALIZATION"),
}
BUILT_IN_NAMESPACES = {"DATE", "DATETIME", "LOCALDATETIME", "TIME", "LOCALTIME", "DURATION", "POINT", "VECTOR", "COLL"}
# No clause starts after or ends before these, so a keyword beside one is a property, label or variable.
BEFORE_A_NAME, AFTER_A_NAME = set(".:$"), {"", *",.:)]}=<>"}


class ReadingQuery(NamedTuple):
    """A checked query. `cypher` has no comments, since the backends disagree on where one ends."""

    cypher: str
    parameters: frozenset[str]

    def bind(self, project: str, given: Mapping[str, object] | None) -> dict[str, object]:
        """The values of just the parameters that the query names."""
        values = {"project": project, **(given or {})}
        if missing := sorted(self.parameters - values.keys()):
            raise GraphError(f"The query needs a value for ${missing[0]}. Give it with --param {missing[0]}=VALUE.")
        return {name: values[name] for name in self.parameters}


@lru_cache(maxsize=256)
def reading_query(cypher: str) -> ReadingQuery:
    """Check that `cypher` is one statement that reads nothing but the graph and changes nothing."""
    cypher = TOKEN.sub(lambda token: " " if token.lastgroup == "comment" else token[0], cypher).strip().rstrip("; \n")
    tokens = list(TOKEN.finditer(cypher))
    for token in tokens:
        if token.lastgroup == "unreadable":
            raise GraphError(f"The query cannot be read from {cypher[token.start() :][:30]!r} on. Check its quotes.")
    if hidden := HIDDEN_QUOTE.search(cypher):
        raise GraphError(f"The query holds {hidden[0]!r}, which can end a string unseen. Pass that text with --param.")
    words = [token[0].upper() for token in tokens]
    if refused := next(_refusals(words), None):
        raise GraphError(
            f"The query was refused for {refused}: `query` only reads the graph. Write one MATCH ... RETURN, "
            "with backticks round any name that is a keyword."
        )
    names = (name[0].strip("`") for sign, name in zip(words, tokens[1:], strict=False) if sign == "$")
    return ReadingQuery(cypher, frozenset(names))


def _refusals(words: list[str]) -> Iterator[str]:
    opening = next((word for word in words if word not in ("EXPLAIN", "PROFILE")), "")
    if opening not in OPENING_CLAUSES:
        yield f"starting with {opening[:30]!r}" if opening else "being empty"
    if ";" in words:
        yield "having several statements"
    for index, (before, word, after) in enumerate(zip(["", *words], words, [*words[1:], ""], strict=False)):
        if after == "(" and _is_plug_in(name := _dotted_name(words[index::-1])[::-1]):
            yield f"calling {'.'.join(name).lower()!r}"
        if before in BEFORE_A_NAME or after in AFTER_A_NAME:
            continue
        if word in REFUSED_CLAUSES or (word == "LOAD" and after in LOAD_SOURCES):
            yield word
        if word == "CALL" and after not in ("{", "("):  # those open a subquery, which is checked like the rest
            procedure = ".".join(_dotted_name(words[index + 1 :]))
            if procedure not in SCHEMA_PROCEDURES:
                yield f"calling {procedure.lower()!r}"


def _dotted_name(words: list[str]) -> list[str]:
    """The parts of the name that `words` start with."""
    dots = len(list(takewhile(".".__eq__, words[1::2])))
    return words[: 2 * dots + 1 : 2]


def _is_plug_in(name: list[str]) -> bool:
    """Functions from plug-ins, which have a namespace, can run Cypher that they are given as a string."""
    dotted = ".".join(name).replace("`", "")
    return "." in dotted and dotted.split(".")[0] not in BUILT_IN_NAMESPACES and dotted not in SCHEMA_PROCEDURES
