"""XML, an article at a time. No DTD or entity is ever fetched or expanded."""

from collections.abc import Iterator

from lxml import etree

from kgterms.errors import InputError
from kgterms.readers import limits
from kgterms.readers.files import Content, too_large
from kgterms.readers.jats import jats_record
from kgterms.readers.markup import SAFE_XML, Element, check_tags, local_name
from kgterms.readers.pubmed import pubmed_record
from kgterms.readers.record import Columns, Record

_RECORD_BY_TAG = {"PubmedArticle": pubmed_record, "PubmedBookArticle": pubmed_record, "article": jats_record}


def read(content: Content, columns: Columns) -> Iterator[Record]:
    found = False
    try:
        for article in _articles(content):
            found = True
            yield _RECORD_BY_TAG[local_name(article)](article)
    except etree.XMLSyntaxError as error:
        raise InputError(content.name, f"not valid XML ({error.msg})", "Download or export it again.") from error
    if not found:
        raise InputError(content.name, "it has no PubMed or JATS articles", "Export it as RIS, CSV, JSON or text.")


def _articles(content: Content) -> Iterator[Element]:
    parser = etree.XMLPullParser(tag=[f"{{*}}{tag}" for tag in _RECORD_BY_TAG], encoding="utf-8", **SAFE_XML)
    size, tags, started = 0, 0, False
    for chunk in content.chunks():
        size, tags = size + len(chunk), tags + chunk.count("<")
        check_tags(content.name, tags)
        if size > limits.DOCUMENT_BYTES:
            raise too_large(content.name, "one of its articles", limits.DOCUMENT_BYTES)
        parser.feed((chunk if started else chunk.lstrip()).encode())
        started = True
        for _, article in parser.read_events():
            yield article
            article.clear()
            while (earlier := article.getprevious()) is not None:
                article.getparent().remove(earlier)
            size = tags = 0
    parser.close()
