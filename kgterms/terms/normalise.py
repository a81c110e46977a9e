"""What all spellings of a term have in common. Each function here depends on the spelling alone."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from kgterms.terms.morphology import singular, standard_spelling
from kgterms.terms.wordlists import word_list

GREEK = (
    *("alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu"),
    *("nu", "xi", "omicron", "pi", "rho", "sigma", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega"),
)
PLAIN_CHARACTERS = str.maketrans(
    dict.fromkeys("‐‑‒–−", "-") | dict.fromkeys("’‘′`", "'") | {"\N{SOFT HYPHEN}": "", "œ": "oe", "æ": "ae"}
)
GREEK_NAMES = {ord(first) + offset: f" {name} " for first in "αΑ" for offset, name in enumerate(GREEK)}
ROMANCE = ("fr", "es", "it", "pt", "ca", "ro")  # where modifiers follow the noun
LONGEST_ACRONYM = 4  # a longer word in capitals is read as an ordinary word: CELLS, but AIDS

ACCENT = re.compile("[\u0300-\u036f]")
POSSESSIVE = re.compile(r"'[sS]\b|(?<=\d)s\b")  # also the plural of a name that ends in a number
BRACKETED_SIGN = re.compile(r"\(([-+/]+)\)")
INNER_HYPHEN = re.compile(r"-+(?=[^\W_])")
JOINED_GREEK = re.compile(r"(?<![a-z])(alpha|beta|gamma|delta|epsilon|kappa)(?![a-z])")
# A number or a run of letters; the signs that tell CD4+ from CD4-, and C from C++ and C#; any digit that follows.
WORD = re.compile(r"(\d+|[^\W\d_]+)(?: (?=[-+]))?((?:[#*]|/?[-+])*)(?=(\d?))")
DESIGNATOR = re.compile(rf"(\d+|.|[ivx]+|{'|'.join(GREEK)})\W*")


def term_key(text: str, language: str = "en") -> str:
    """A string that is equal for all variants of a term.

    >>> {term_key(text) for text in ("NF-κB sites", "NF-kappa B site", "site of NFkappaB")}
    {'nfkappabsite'}
    """
    return joined(term_words(text, language))


def term_words(text: str, language: str = "en") -> tuple[str, ...]:
    """A term's words: singular, in one spelling, split at hyphens and digits, and with an of-phrase turned round.

    >>> term_words("Tumours of the lung")
    ('lung', 'tumor')
    """
    pieces = text.split()
    if language == "en" and "of" in text.lower().split():
        pieces = _turned(pieces)
    return literal_words(pieces, language)


def literal_words(pieces: Sequence[str], language: str) -> tuple[str, ...]:
    """The normalised words of a text that is cut at its spaces, in the order in which they stand."""
    if len(pieces) > 1 and "".join(pieces).isupper() and any(map(_is_too_long_for_acronym, pieces)):
        pieces = [unshouted(piece, language) for piece in pieces]
    words: tuple[str, ...] = ()
    for piece in pieces:
        words += token_words(piece, language)
    return words


def term_head(words: Sequence[str], language: str = "en") -> str:
    """The word that says what kind of thing a term is: `kinase` in `protein kinase c`."""
    if language in ROMANCE:
        order: Sequence[str] = [word for word in words if word not in word_list("adjectives_before_head", language)]
    else:
        prepositions = word_list("prepositions", language)
        order = words[::-1]
        for place in range(len(words) - 2, 0, -1):
            if words[place] in prepositions:
                order = words[place - 1 :: -1]
    for word in order:
        if not DESIGNATOR.fullmatch(word):
            return word
    return words[0] if words else ""


def joined(words: Sequence[str]) -> str:
    """Words as a key. Spacing is dropped, so each number is closed with `_` to keep `1,25` apart from `125`."""
    return "".join([f"{word}_" if word[-1].isdigit() else word for word in words])


def unshouted(word: str, language: str) -> str:
    """A word from a heading in capitals, in lower case unless it may be an acronym."""
    lower = word.lower()
    is_ordinary = lower in word_list("acronym_homographs", language) or lower in word_list("function_words", language)
    return lower if is_ordinary or _is_too_long_for_acronym(word) else word


def is_acronym(capitals: str, language: str) -> bool:
    """Whether a word in capitals is taken for an acronym, and not for an ordinary word that is shouted."""
    return not _is_too_long_for_acronym(capitals) or capitals.lower() in word_list("acronym_homographs", language)


def _is_too_long_for_acronym(word: str) -> bool:
    return len(word) > LONGEST_ACRONYM and word.isalpha()


@lru_cache(maxsize=1 << 17)
def token_words(token: str, language: str) -> tuple[str, ...]:
    """The normalised words of a text without spaces."""
    if token.isascii() and token.isalpha() and token[1:].islower():
        return (_normal_word(token, language),)
    if not token.isascii():
        token = unicodedata.normalize("NFKD", token)
        token = unicodedata.normalize("NFC", ACCENT.sub("", token) if language == "en" else token)
        token = token.translate(PLAIN_CHARACTERS)
    token = INNER_HYPHEN.sub(" ", BRACKETED_SIGN.sub(r"\1", POSSESSIVE.sub("", token)))
    token = JOINED_GREEK.sub(r" \g<0> ", token).translate(GREEK_NAMES)
    return tuple(
        (word.casefold() if digit else _normal_word(word, language)) + signs
        for word, signs, digit in WORD.findall(token)
    )


def _normal_word(word: str, language: str) -> str:
    if word.endswith("s") and word[-2:-1].isupper() and len(word) > 2:  # CTLs
        word = word[:-1]
    lower = word.casefold()
    if word.isupper() and is_acronym(word, language):
        return word if lower in word_list("acronym_homographs", language) else lower
    return standard_spelling(singular(lower, language), language)


def _turned(pieces: list[str]) -> list[str]:
    """`cancer of the lung` as `lung cancer`. Phrases with other function words, and idioms, stay as they are."""
    lower = [piece.lower() for piece in pieces]
    place = lower.index("of")
    has_article = "".join(lower[place + 1 : place + 2]) in word_list("articles", "en") and place + 2 < len(pieces)
    head, complement = pieces[:place], pieces[place + 1 + has_article :]
    if not head or not complement or singular(lower[place - 1], "en") in word_list("unturned_heads", "en"):
        return pieces
    if any(is_function_word(piece, "en") for piece in head + complement):
        return pieces
    return complement + head


def is_function_word(word: str, language: str) -> bool:
    """True of `the` and `The`, but not of what may be a name: `ALL`, `WHO`, the `A` of `vitamin A`."""
    return word.lower() in word_list("function_words", language) and not word.isupper()
