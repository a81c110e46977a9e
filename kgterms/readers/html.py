"""Web pages: the main text, without navigation, code, reference lists or anything hidden."""

import re
from collections.abc import Iterator

from lxml import etree

from kgterms.errors import InputError
from kgterms.readers.files import Content
from kgterms.readers.markup import Element, blocks, check_tags
from kgterms.readers.prose import Block, file_record, join_blocks
from kgterms.readers.record import Columns, Record

_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
_INLINE = re.compile(
    "a|abbr|acronym|b|bdi|bdo|big|cite|code|data|del|dfn|em|font|i|img|ins|kbd|link|mark|math|nobr|q|s|samp|small"
    "|span|strike|strong|style|script|sub|sup|svg|time|tt|u|var|wbr"
)
_DROPPED = re.compile(
    "address|aside|audio|button|canvas|del|dialog|footer|head|iframe|label|math|menu|nav|noscript|object|pre|s|script"
    "|select|style|svg|template|textarea|video"
)
_DROPPED_ROLES = re.compile(
    "alert|banner|complementary|contentinfo|dialog|menu|menubar|navigation|note|search|toolbar"
    "|doc-(?:bibliography|endnotes|noteref|toc)"
)
_FURNITURE = re.compile(
    r"(?<![a-z])(?:nav|navbar|navbox|navigation|menu|sidebar|footer|breadcrumbs?|toc|cookies?|consent|advert|ads|share"
    r"|social|newsletter|comments|pagination|references?|reflist|refbegin|citation|contentsub|sitesub"
    r"|ref-list|bibliography|infobox|editsection|headerlink"
    r"|catlinks|printfooter|noprint|sr-only|visually-hidden|skip-link|byline)(?![a-z])"
)
_HIDDEN_STYLE = re.compile(r"display: *none|visibility: *hidden")
_CITATION_MARK = re.compile(r"\s*\[[\w ,–-]{1,20}\]\s*")
_LINK_SHARE = 0.8  # of a list's text, above which the list is a menu


def read(content: Content, columns: Columns) -> Iterator[Record]:
    page = parse_html(content.name, content.text())
    main = _main_part(page)
    meta = {tag.get("name", "").lower(): tag.get("content", "") for tag in page.iter("meta")}
    found = [block for block in blocks_of(main) if block.text.strip()]
    while len(found) > 1 and found[-1].level:
        found.pop()  # a heading whose section was all furniture
    heading = next((block.text for block in found if block.level == 1), None)
    title = heading or meta.get("citation_title") or page.findtext(".//title") or ""
    text = join_blocks(block for block in found if block != Block(title, 1))
    yield file_record(
        content.file_name,
        text,
        title=title if text or heading else "",
        doi=meta.get("citation_doi", ""),
        pmid=meta.get("citation_pmid", ""),
    )


def parse_html(name: str, source: str) -> Element:
    check_tags(name, source.count("<"))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(source.encode(), parser)
    for fault in parser.error_log.filter_from_fatals():
        raise InputError(f"{name}, line {fault.line}", f"the page cannot be read ({fault.message})", "Save it as text.")
    if page is None:
        return etree.Element("html")
    for line_break in page.iter("br"):
        if (line_break.tail or "").lstrip()[:1].islower():
            line_break.tag, line_break.text = "span", " "  # a wrapped line, not a new paragraph
    return page


def blocks_of(root: Element) -> Iterator[Block]:
    size = _size(root)

    def is_dropped(element: Element) -> bool:
        # A wrapper around the whole text may have any class, such as "with-sidebar".
        return _is_never_prose(element) or (_is_furniture(element) and _size(element) < size / 2)

    return blocks(
        root,
        is_dropped=is_dropped,
        is_inline=lambda element: _INLINE.fullmatch(element.tag) is not None,
        level=lambda element: _HEADING_LEVELS.get(element.tag),
    )


def _main_part(page: Element) -> Element:
    etree.strip_elements(page, "script", "style", with_tail=False)
    for path in (".//main", ".//*[@role='main']", ".//article"):
        parts = page.findall(path)
        if len(parts) == 1 and _size(parts[0]) > _size(page) / 5:
            return parts[0]
    return page


def _is_never_prose(element: Element) -> bool:
    if element.tag == "sup" and (element.find("a") is not None or _CITATION_MARK.fullmatch(element.text or "")):
        return True
    return bool(
        _DROPPED.fullmatch(element.tag)
        or _DROPPED_ROLES.fullmatch(element.get("role", ""))
        or _HIDDEN_STYLE.search(element.get("style", ""))
        or element.get("hidden") in ("", "hidden")
        or element.get("aria-hidden") == "true"
    )


def _is_furniture(element: Element) -> bool:
    if element.tag == "header":
        return element.getparent().tag == "body" and element.find(".//h1") is None
    if element.tag in ("ul", "ol") and sum(map(_size, element.iter("a"))) > _LINK_SHARE * _size(element):
        return True
    # The id of a heading or a section is made from its words, and says nothing of its purpose.
    name = element.get("id", "") if element.tag == "div" and "section" not in element.get("class", "") else ""
    classes = "" if element.tag == "a" and "headerlink" not in element.get("class", "") else element.get("class", "")
    return _FURNITURE.search(f"{classes} {name}".lower()) is not None


def _size(element: Element) -> int:
    return int(element.xpath("string-length(normalize-space())"))
