"""Settings to and from settings.toml, with every value checked."""

import dataclasses
import math
import tomllib
from collections.abc import Callable, Collection, Mapping
from typing import Any, get_args

from kgterms.errors import KgtermsError
from kgterms.measures import DEFAULT_CLS_WEIGHTS, MEASURES
from kgterms.settings import ClusterMethod, Constituent, Settings


def weights_over(names: Collection[str], value: object) -> dict[str, float]:
    """Weights that sum to 1, from a mapping or from text such as "cs=1,ls=2". Unnamed measures weigh nothing."""
    wanted = f"weights of 0 or more for {', '.join(names)}, such as cs=0.3,ls=0.3,ss=0.4"
    try:
        pairs = value.items() if isinstance(value, Mapping) else (part.split("=") for part in str(value).split(","))
        given = {name.strip(): float(weight) for name, weight in pairs}
    except (TypeError, ValueError):
        raise ValueError(wanted) from None
    total = sum(given.values())
    if given.keys() - set(names) or not 0 < total < math.inf or min(given.values()) < 0:
        raise ValueError(wanted)
    scale = 1 if math.isclose(total, 1, abs_tol=1e-4) else total  # so that stored weights read back unchanged
    return {name: round(given.get(name, 0) / scale, 6) for name in names}


def _number(kind: type[int] | type[float], low: float, high: float = math.inf) -> Callable[[object], float]:
    def read(value: object) -> float:
        try:
            number = kind(str(value))
        except ValueError:
            number = math.nan
        if not low <= number < high:
            below = f" and below {high}" if high < math.inf else ""
            raise ValueError(f"a {'whole ' * (kind is int)}number of at least {low}{below}")
        return number

    return read


def _one_of(choices: Collection[str], value: object) -> str:
    if value not in choices:
        raise ValueError(f"one of {', '.join(choices)}")
    return str(value)


def _constituents(value: object) -> tuple[str, ...]:
    names = value if isinstance(value, list | tuple) else str(value).replace(",", " ").split()
    chosen = {_one_of(get_args(Constituent), name) for name in names}
    return tuple(name for name in get_args(Constituent) if name in chosen)


def _iri(value: object) -> str:
    text = str(value)
    if not text.partition(":")[2] or not text[0].isalpha() or set(text) & set(' <>"{}|\\^`\t\n'):
        raise ValueError("an absolute IRI, such as https://example.org/terms/")
    return text


_READERS: dict[str, Callable[[object], Any]] = {
    "max_terms": _number(int, 1),
    "cls_weights": lambda value: weights_over(DEFAULT_CLS_WEIGHTS, value),
    "score_weights": lambda value: weights_over(MEASURES, value),
    "instantiate": _constituents,
    "min_cp_value": _number(float, 0),
    "general_pattern_share": _number(float, 0, 1),
    "cluster_method": lambda value: _one_of(get_args(ClusterMethod), value),
    "cluster_count": _number(int, 1),
    "cluster_height": _number(float, 0),
    "base_iri": _iri,
}


def changed(settings: Settings, changes: Mapping[str, object]) -> Settings:
    """`settings` with these values, given as they are or as text. `None` restores a default."""
    defaults = dataclasses.asdict(Settings())
    values = {}
    for name, value in changes.items():
        if name not in defaults:
            raise KgtermsError(f"There is no setting {name!r}. The settings are {', '.join(defaults)}.")
        try:
            values[name] = defaults[name] if value is None else _READERS.get(name, str)(value)
        except ValueError as wanted:
            raise KgtermsError(f"{name} cannot be {value!r}. Give {wanted}.") from None
    cuts = [name for name in ("cluster_count", "cluster_height") if values.get(name) is not None]
    if len(cuts) > 1:
        raise KgtermsError("Clusters are cut by count or by height. Give one of the two.")
    if cuts:
        values = {"cluster_count": None, "cluster_height": None} | values
    return dataclasses.replace(settings, **values)


def parse_settings(text: str) -> Settings:
    return changed(Settings(), tomllib.loads(text))


def format_settings(settings: Settings) -> str:
    import tomli_w

    return tomli_w.dumps({name: value for name, value in dataclasses.asdict(settings).items() if value is not None})
