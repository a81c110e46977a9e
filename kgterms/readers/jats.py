"""A JATS article, as PubMed Central and publishers give it: title, abstracts, body and captions."""

from kgterms.readers.markup import Element, blocks, inner_text, local_name
from kgterms.readers.prose import export_record, join_blocks
from kgterms.readers.record import Record

_BLOCKS = {"abstract", "body", "sec", "title", "p", "list-item", "def-item", "term", "caption", "td", "th", "break"}
_DROPPED = {
    *("label", "object-id", "alt-text", "permissions", "attrib", "fn", "fn-group", "ref-list", "ack"),
    *("code", "preformat", "disp-formula", "inline-formula", "math", "tex-math", "supplementary-material"),
}


def jats_record(article: Element) -> Record:
    meta = "{*}front/{*}article-meta"
    title = article.find(f"{meta}/{{*}}title-group/{{*}}article-title")
    ids = {id.get("pub-id-type"): id.text or "" for id in article.findall(f"{meta}/{{*}}article-id")}
    paths = (f"{meta}/{{*}}abstract", "{*}body", "{*}floats-group", "{*}back/{*}app-group")
    parts = (part for path in paths for part in article.findall(path))
    return export_record(
        title="" if title is None else inner_text(title),
        body="\n\n".join(map(_prose, parts)),
        doi=ids.get("doi", ""),
        pmid=ids.get("pmid", ""),
        key=ids.get("pmcid") or ids.get("pmc", ""),
    )


def _prose(part: Element) -> str:
    return join_blocks(
        blocks(part, is_dropped=_is_dropped, is_inline=lambda element: local_name(element) not in _BLOCKS, level=_level)
    )


def _is_dropped(element: Element) -> bool:
    name = local_name(element)
    return name in _DROPPED or (name == "xref" and element.get("ref-type") in ("bibr", "fn", "table-fn"))


def _level(element: Element) -> int | None:
    if local_name(element) != "title" or local_name(element.getparent()) != "sec":
        return None
    return sum(1 for _ in element.iterancestors("{*}sec"))
