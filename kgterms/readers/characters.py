"""One spelling for characters that look alike, and none of those that show nothing."""

import html.entities
import re
import unicodedata

PAGE_BREAK = "\f"

_REPLACEMENTS = {
    **dict.fromkeys(map(chr, [*range(0x09), *range(0x0E, 0x20), *range(0x7F, 0xA0)]), ""),
    **dict.fromkeys("\xad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff\ufffe\uffff", ""),
    **dict.fromkeys(map(chr, [0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000]), " "),
    **dict.fromkeys("\r\v\x85\u2028", "\n"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆĳĲ"},
    "\u2029": "\n\n",
}
_ODD = re.compile(f"[{''.join(_REPLACEMENTS)}\ud800-\udfff]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
_ODD_ASCII = bytes(ord(character) for character in _REPLACEMENTS if character.isascii())

_BLOCK_TAG = re.compile(
    r"</?(?:jats:)?(?:p|br|div|li|ul|ol|h[1-6]|sec|title|abstract)(?: [\w:-]+=[^<>]{0,200})? ?/?>", re.I
)
_INLINE_TAG = re.compile(
    r"</?(?:(?:jats|mml):[\w-]+|[abiu]|em|strong|su[bp]|inf|italic|bold|scp?|span)(?: [\w:-]+=[^<>]{0,500})?/?>", re.I
)
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{1,7}|#x[\dA-Fa-f]{1,6});")


def plain_characters(text: str) -> str:
    """NFC text with ligatures spelled out, plain spaces and line ends, and no control characters but page breaks."""
    # Deleting bytes is several times faster than a regular expression, and most text is clean ASCII.
    if text.isascii() and len(text.encode().translate(None, _ODD_ASCII)) == len(text):
        return text
    text = re.sub("\r\r?\n", "\n", _TERMINAL_COLOUR.sub("", text)).replace("\xad\n", "")
    return unicodedata.normalize("NFC", _ODD.sub(lambda odd: _REPLACEMENTS.get(odd[0], ""), text))


def without_markup(text: str) -> str:
    """Drops the HTML that databases leave in titles and abstracts. `p<0.05` and `<unk>` are not HTML."""
    if "<" in text and ("</" in text or "<br" in text):
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", text))
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]) if _is_entity(entity[0]) else entity[0], text)
    return text


def one_line(text: str) -> str:
    return " ".join(plain_characters(text).split()) if text else ""


def _is_entity(text: str) -> bool:
    return text[1] == "#" or text[1:] in html.entities.html5
