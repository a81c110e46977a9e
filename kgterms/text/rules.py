"""Where spaCy's tokenizer cuts a run of characters without white space, so that technical names stay whole."""

import re
from functools import cache

from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

CACHED_CHUNKS = 200_000
ELIDING_LANGUAGES = {"fr", "it", "ca"}

# Abbreviations that keep their full stop, in any case. None of them is also a word that may end a sentence.
ABBREVIATIONS = (
    "al approx bijv blz bzw cf chap dhr dr enz eq eqn eqs etc fig figs ibid incl jr mme mr mrs nr pp prof "
    "ref refs resp spp st subsp suppl viz vol vs"
)
_ABBREVIATION = re.compile(
    rf"(?:(?:[A-Za-z]\.){{2,}}|Ph\.D\.|(?:Art|Co|Corp|Inc|Ltd|Ms|No|Nos|Sec|Tab|ca|sp|p|v)\."
    rf"|(?=.[a-z]*\.)(?i:{ABBREVIATIONS.replace(' ', '|')})\.)"
)
_ADDRESS = re.compile(r"(?:(?:https?|ftp)://|www\.|doi:|10\.\d{4,9}/|[\w.+-]+@\w|[\w.-]+\.(?:com|org|net|io|edu|gov)/)")
_TEX_REFERENCE = r"\\(?:[a-z]*cite[a-z]*|[a-zA-Z]*ref|url|label|begin|end)\{[^{}]*\}"
_TEX_COMMAND = r"\\[a-zA-Z]{2,}\{"
_DASHES = r"--+|[—―]"

_PREFIX = re.compile(
    rf"""{_TEX_REFERENCE} | {_TEX_COMMAND} | {_DASHES} | \.\.+ | ``
    | \((?![^()]*\)-?\w) | \[(?![^\[\]]*\]-?\w)  # but not in (p50)2 or [3H]thymidine
    | [-+−](?=[^\W\d])
    | [^\w(\[\\.+−-] | _+""",
    re.VERBOSE,
)
_ELISION = re.compile(r"(?i:[cdjlmnst]|\w*qu|un|(?:a|da|de|ne|que|su)ll)['’](?=\w)")
_SUFFIX = re.compile(
    r"""(?: \.\.+ | --+ | '' | (?<=[\w.)])['’][sS] | (?<=[a-z])n['’]t | (?<=[a-zI])['’](?:re|ve|ll|d|m)
    | (?<=[a-z]{2})\(s\) | (?<=[a-z.,])\[[\d,–-]+\]
    | (?<![A-Za-z])\# | (?<![35])' | _ | [^\w+\#'′°⁺⁻−\u0300-\u036f-] )\Z""",
    re.VERBOSE,
)
_LONGEST_SUFFIX = 12
_OPENING = {")": "(", "]": "["}
_INFIX = re.compile(
    rf"""{_TEX_REFERENCE} | {_TEX_COMMAND} | {_DASHES} | \.\.+ | [;=<>≤≥±×~|“”«»…!?•] | (?<!\\)"
    | (?<=\w\w)/(?=\w\w) | (?<=[^\W\d]{{3}})/(?=\w) | (?<=\w)/(?=[^\W\d]{{3}})  # but not in I/O or p53+/-
    | (?<=[^\W\d]{{2}})[,:](?=\w) | (?<=\w)[,:](?=[^\W\d]{{2}})  # but not in 1,25-dihydroxy or N,N-dimethyl
    | (?<=[a-z]{{2}})\.(?=[A-Z][a-z]) | (?<=[a-z]{{3}})\.(?=\d+\Z) | (?<=[a-z]{{3}})\}}""",
    re.VERBOSE,
)


def _find_suffix(chunk: str) -> re.Match[str] | None:
    """Closing punctuation, unless it ends an abbreviation or closes a bracket inside the word, as in poly(A)."""
    if chunk.endswith(".") and _ABBREVIATION.fullmatch(chunk):
        return None
    suffix = _SUFFIX.search(chunk, max(0, len(chunk) - _LONGEST_SUFFIX))
    if suffix and (opening := _OPENING.get(suffix[0])) and chunk.count(opening) >= chunk.count(suffix[0]):
        return None
    return suffix


def _find_infixes(chunk: str) -> list[re.Match[str]]:
    return [] if _ADDRESS.match(chunk) else list(_INFIX.finditer(chunk))


@cache
def tokenizer(language: str) -> Tokenizer:
    """A tokenizer that remembers the chunks it has cut. One thread at a time may use it."""
    elides = language in ELIDING_LANGUAGES
    return Tokenizer(
        Vocab(),
        prefix_search=(lambda chunk: _ELISION.match(chunk) or _PREFIX.match(chunk)) if elides else _PREFIX.match,
        suffix_search=_find_suffix,
        infix_finditer=_find_infixes,
        max_cache_size=CACHED_CHUNKS,
    )
