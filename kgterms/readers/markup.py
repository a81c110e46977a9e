"""From a tree of HTML or XML elements to headings and paragraphs."""

from collections.abc import Callable, Iterator
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from kgterms.errors import InputError
from kgterms.readers import limits
from kgterms.readers.prose import Block

Element: TypeAlias = etree._Element

SAFE_XML = {
    "resolve_entities": False,
    "load_dtd": False,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}


def check_tags(name: str, count: int) -> None:
    if count > limits.MARKUP_TAGS:
        cause = f"a document in it has over {limits.MARKUP_TAGS:,} tags, the limit"
        raise InputError(name, cause, "Split it, or save it as text.")


def blocks(
    root: Element,
    *,
    is_dropped: Callable[[Element], bool],
    is_inline: Callable[[Element], bool],
    level: Callable[[Element], int | None],
) -> Iterator[Block]:
    """The text under `root`, broken wherever an element that is not inline starts or ends."""
    pieces: list[str] = []
    levels: list[int | None] = [None]
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if not is_inline(element):
            if pieces:
                yield Block("".join(pieces), levels[-1])
                pieces.clear()
            if event == "start":
                levels.append(level(element) or levels[-1])
            else:
                levels.pop()
        if event == "end":
            if element.tail and element is not root:
                pieces.append(element.tail)
        elif element is not root and is_dropped(element):
            walk.skip_subtree()
        elif element.tag is etree.Entity:
            pieces.append(html5.get(f"{element.name};", ""))  # &alpha; and the like, whose DTD is not read
        elif element.text:
            pieces.append(element.text)
    yield Block("".join(pieces))


def inner_text(root: Element) -> str:
    """All of an element's text on one line, through `<i>` and the like, without formulas or footnote marks."""
    found = blocks(
        root,
        is_dropped=lambda element: local_name(element) in ("math", "tex-math", "xref"),
        is_inline=lambda element: local_name(element) != "break",
        level=lambda _: None,
    )
    return " ".join(word for block in found for word in block.text.split())


def local_name(element: Element) -> str:
    """The tag without its namespace; empty for an entity that was left unread."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
