"""Where spaCy's tokenizer cuts a run of characters without white space, so that technical names stay whole."""

import re
from functools import partial

from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]  # compiled, with no stub
from spacy.vocab import Vocab

ELIDING_LANGUAGES = {"fr", "it", "ca"}

# Polars reads these two patterns too: what is never cut, and a URL, DOI or e-mail address.
PLAIN_WORD = r"[^\W_]+(?:-[^\W_]+)*"
ADDRESS = r"^(?:(?:https?|ftp)://|www\.|doi:|10\.\d{4,9}/|[\w.+-]+@[\w-]+\.\w|[\w.-]+\.(?:com|org|io|edu|gov)(?:/|$))"

_ADDRESS = re.compile(ADDRESS)
# These keep their full stop. None is also a word or an acronym that may end a sentence.
_ABBREVIATION = re.compile(
    r"""(?:[A-Za-z]\.){2,} | (?:Ph\.D | Art | Co | Corp | Inc | Ltd | Ms | No | Nos | Sec | Tab | al | ca | sp | p | v
    | (?=.[a-z]*\.)(?i:approx|bijv|blz|bzw|cf|chap|dhr|dr|eg|enz|eq|eqn|eqs|etc|fig|figs|ibid|ie|incl|jr|mme|mr|mrs
                       |nr|pp|prof|ref|refs|resp|spp|st|subsp|suppl|viz|vol|vs))\.""",
    re.VERBOSE,
)
_TEX_COMMAND = r"\\(?:[a-z]*cite[a-z]*|[a-zA-Z]*ref|url|label|begin|end|color)\{[^{}]*\} | \\[a-zA-Z]{2,}\{"
_DASH_OR_DOTS = r"--+ | [—―] | \.\.+"

_PREFIX = rf"""{_TEX_COMMAND} | {_DASH_OR_DOTS} | `` | _+ | [-+−](?=[^\W\d]) | [^\w(\[\\.+−-]
    | \((?![^()]*\)[-‐‑–]?\w) | \[(?![^\[\]]*\][-‐‑–]?\w)  # but not in (p50)2 or [3H]thymidine
"""
_ELISION = r"(?i:[cdjlmnst]|\w*qu|un|(?:a|da|de|ne|que|su)ll)['’](?=\w) |"

_SUFFIX = r"""\.\.+ | --+ | '' | _ | \\[%&] | (?<![A-Za-z])\# | (?<![35])'  # but not in C# or 5'
    | (?<=[a-z]{3})\((?:e?[sn]|e|ies)\) | (?:(?<=[a-z]{3})|(?<=[.,]))\[[\d,–-]+\]
    | [^\w+\#'′°⁺⁻−‐‑\u0300-\u036f\u0900-\u0dff-]  # signs and combining marks belong to their word
"""
_CLITIC = r"(?<=[\w.)])['’][sS] | (?<=[a-z])n['’]t | (?<=[a-zI])['’](?:re|ve|ll|d|m) |"
_LONGEST_SUFFIX = 12
_GLOSS = re.compile(r"[a-z]{4}\((?:[A-Z]{2}\w*|[a-z]{6,})\)")  # a bracket that lacks its space: "network(CNN)"

_INFIX = re.compile(
    rf"""{_TEX_COMMAND} | {_DASH_OR_DOTS} | [;=<>≤≥±×~|“”«»…!?•] | (?<!\\)"
    | (?<=[\w-]\w)/(?=\w\w) | (?<=[^\W\d]{{3}})/ | /(?=[^\W\d]{{3}})  # but not in I/O or p53+/-
    | (?<=[^\W\d]{{2}})[,:] | [,:](?=[^\W\d]{{2}})  # but not in 1,25-dihydroxy or N,N-dimethyl
    | (?<=[a-z]{{2}})\.(?=[A-Z][a-z]) | (?<=[a-z]{{3}})\.(?=\d+\Z) | (?<=[a-z]{{3}})\}}
    | [()\[\]]""",
    re.VERBOSE,
)
_INNER_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")
_OPENING = {")": "(", "]": "["}


def tokenizer(language: str) -> Tokenizer:
    """A new tokenizer. Each keeps every word that it meets, so none should outlive its shard."""
    prefix = re.compile((_ELISION if language in ELIDING_LANGUAGES else "") + _PREFIX, re.VERBOSE)
    suffix = re.compile(rf"(?:{_CLITIC if language == 'en' else ''}{_SUFFIX})\Z", re.VERBOSE)
    return Tokenizer(
        Vocab(),
        prefix_search=prefix.match,
        suffix_search=partial(_find_suffix, suffix),
        infix_finditer=_find_infixes,
        token_match=re.compile(PLAIN_WORD).fullmatch,
        max_cache_size=0,  # it is given each chunk once
    )


def _find_suffix(pattern: re.Pattern[str], chunk: str) -> re.Match[str] | None:
    """Closing punctuation, unless it is part of an abbreviation, an address or a name such as poly(A)."""
    suffix = pattern.search(chunk, max(0, len(chunk) - _LONGEST_SUFFIX))
    match suffix and suffix[0]:
        case ".":
            belongs = bool(_ABBREVIATION.fullmatch(chunk))
        case "/":
            belongs = bool(_ADDRESS.match(chunk))
        case ")" | "]" as closing:
            belongs = chunk.count(_OPENING[closing]) >= chunk.count(closing) and not _GLOSS.search(chunk)
        case _:
            belongs = False
    return None if belongs else suffix


def _find_infixes(chunk: str) -> list[re.Match[str]]:
    """Inner punctuation, except in addresses and in the brackets of names such as t(14;18)."""
    if _ADDRESS.match(chunk):
        return []
    kept = [] if _GLOSS.search(chunk) else [range(*brackets.span()) for brackets in _INNER_BRACKETS.finditer(chunk)]
    return [infix for infix in _INFIX.finditer(chunk) if not any(infix.start() in span for span in kept)]
