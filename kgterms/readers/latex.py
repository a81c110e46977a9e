"""The LaTeX of a BibTeX field as plain text. Formulas stay, for the tokenizer to set aside."""

import html.entities
import re

_ACCENTS = dict(
    zip("`'^~=u.\"rHvck", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)
_GREEK = {name: letter for name, code in html.entities.name2codepoint.items() if "Α" <= (letter := chr(code)) <= "ω"}
_SYMBOLS = _GREEK | {
    **{"ss": "ß", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "aa": "å", "AA": "Å", "ae": "æ", "oe": "œ", "i": "i"},
    **{"copyright": "©", "endash": "–", "emdash": "—", "less": "<", "greater": ">", "degree": "°", "pm": "±"},
    **{"quoteright": "’", "quoteleft": "‘", "quotesingle": "'", "quotedblleft": "“", "quotedblright": "”"},
    **{"times": "×", "ldots": "…", "backslash": "\\", "par": "\n\n", "LaTeX": "LaTeX", "TeX": "TeX"},
}
_MARKS = {"``": "“", "''": "”", "---": "—", "--": "–", "~": " ", "{": "", "}": "", "\\\\": " ", "\\,": " ", "\\ ": " "}
_PIECE = re.compile(
    r"""\$\\(?P<lone_symbol>[A-Za-z]+)\$
    | (?P<formula>\$(?!\d[\d,.]*\s)[^$]{1,300}\$)
    | \\(?P<accent>[`'^~=."]|[urHvck](?=[ {]))\ ?(?:\{\\?(?P<braced>[A-Za-z])\}|\\?(?P<letter>[A-Za-z]))
    | \\(?:cite[a-z]*|ref|label|url|href)\{[^{}]{0,300}\}
    | \\(?P<command>[A-Za-z]+)
    | (?P<mark>``|''|---?|(?<=\S)~|[{}]|\\[\\,\ ])
    | \\(?P<escaped>[%&$#_{}]) | \\[-/]""",
    re.X,
)


def latex_to_text(latex: str) -> str:
    return _PIECE.sub(_as_text, latex)


def _as_text(piece: re.Match[str]) -> str:
    if piece["lone_symbol"]:
        return _SYMBOLS.get(piece["lone_symbol"], piece[0])
    if piece["accent"]:
        return (piece["braced"] or piece["letter"]) + _ACCENTS[piece["accent"]]
    if piece["command"]:
        return _SYMBOLS.get(piece["command"].removeprefix("text"), "")  # \emph and the like leave their argument
    return piece["formula"] or piece["escaped"] or _MARKS.get(piece["mark"], "")
