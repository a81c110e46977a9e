"""The named queries in `cypher/`. Each file's opening comment describes the query and its parameters."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from kgterms.errors import GraphError
from kgterms.graph.schema import LARGEST_LIMIT, Graph, Row

# As in `// $top (integer, default 10): how many rows`. Choices stand in place of the type: `(ls|ss, default "ls")`.
PARAMETER = re.compile(
    r"^// \$(?P<name>\w+) \((?P<type>[\w|]+)(?:, default (?P<default>[^)]+))?\): (?P<meaning>.+)$", re.M
)


@dataclass(frozen=True)
class Parameter:
    """`type` is text, integer, number, or choices joined by bars. A `default` of None means that it is required."""

    name: str
    type: str
    default: str | int | float | None
    meaning: str

    def __str__(self) -> str:
        return self.name if self.default is None else f"{self.name}={self.default}"

    def convert(self, value: object) -> str | int | float:
        """The value that the query needs, from one that may have been typed as text."""
        text = str(value)
        if self.type == "text" or ("|" in self.type and text in self.type.split("|")):
            return text
        if self.type == "integer" and text.isdecimal():
            return min(int(text), LARGEST_LIMIT)
        if self.type == "number" and 0 <= (number := _number(text)) < math.inf:
            return number
        numbers = {"integer": "a whole number, 0 or more", "number": "a number, 0 or more"}
        wanted = numbers.get(self.type, f"one of {self.type.replace('|', ', ')}")
        raise GraphError(f"The parameter {self.name} cannot be {text!r}. Give {wanted}.")


@dataclass(frozen=True)
class NamedQuery:
    """A query that runs alike on both backends. Besides its `parameters`, it takes `$project`."""

    name: str
    description: str
    parameters: tuple[Parameter, ...]
    cypher: str

    def arguments(self, given: Mapping[str, object]) -> dict[str, object]:
        """A value of the right type for every parameter."""
        defaults = {parameter.name: parameter.default for parameter in self.parameters}
        if unknown := sorted(given.keys() - defaults.keys()):
            raise GraphError(f"The query {self.name} has no parameter {unknown[0]!r}. It takes {', '.join(defaults)}.")
        values = {**defaults, **given}
        if missing := [name for name, value in values.items() if value is None]:
            raise GraphError(f"The query {self.name} needs a {missing[0]}. Give it with --param {missing[0]}=VALUE.")
        return {parameter.name: parameter.convert(values[parameter.name]) for parameter in self.parameters}


@cache
def named_queries() -> dict[str, NamedQuery]:
    scripts = {file.name.removesuffix(".cypher"): file for file in files("kgterms.cypher").iterdir()}
    names = sorted(name for name, file in scripts.items() if file.name.endswith(".cypher") and name != "schema")
    return {name: _parse(name, scripts[name].read_text(encoding="utf-8")) for name in names}


def run_named(graph: Graph, name: str, parameters: Mapping[str, object]) -> list[Row]:
    query = named_queries().get(name.replace("_", "-"))
    if query is None:
        raise GraphError(f"No query is named {name!r}. Choose from {', '.join(named_queries())}.")
    return graph.query(query.cypher, query.arguments(parameters))


def _parse(name: str, cypher: str) -> NamedQuery:
    parameters = tuple(
        Parameter(found["name"], found["type"], json.loads(found["default"] or "null"), found["meaning"])
        for found in PARAMETER.finditer(cypher)
    )
    return NamedQuery(name, cypher.splitlines()[0].removeprefix("// "), parameters, cypher)


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
