"""What stands among a document's prose and is not prose: copyright notices, reference lists, stock labels."""

import re
from collections.abc import Iterable, Iterator, Sequence

from kgterms.readers.characters import PAGE_BREAK

Span = tuple[int, int]

_PLACEHOLDER = re.compile(
    r"\W*(?:no abstract(?: is)?(?: available| provided| found)?(?: for this \w+)?|(?:abstract )?(?:not |un)available"
    r"|untitled|no title(?: available)?|n/?a|nan|null|none)?\W*",
    re.I,
)

_NOTICE_HINTS = ("©", "opyright", "(C) ", "(c) 19", "(c) 20", "ights reserved", "ublished by", "TRUNCATED", "COPYRIGHT")
_NOTICE_OPENINGS = (
    r"(?:Crown )?(?:Copyright|COPYRIGHT):?\s*(?:©|\([Cc]\)|\d{4})|\(?©|(?:\d{4} )?\([Cc]\)\s(?:(?:19|20)\d\d|Elsevier)"
    r"|All rights reserved|This article is protected by copyright|Published by Elsevier|\(ABSTRACT TRUNCATED"
    r"|\(PsycI\w+ Database Record"
)
_NOTICE_START = re.compile(
    rf"(?:^|(?<=[.!?)\]] )|(?<=[.!?]  )|(?<=[.\f]))[ \t]{{0,20}}(?:{_NOTICE_OPENINGS})|(?:©|\(C\)) ?(?:19|20)\d\d", re.M
)
_PHRASE = re.compile(r"[^\n]{1,400}?(?:\.(?=\s)|$)(?:[ \t]*\n?(?!\n)[ \t]*)", re.M)
_LICENCE = re.compile(
    r"rights reserved|published by|on behalf of|open.access article|creative ?commons"
    r"|\bCC.BY|under \w+ licen[cs]e|commercial re-use",
    re.I,
)
_NOTICE_WORDS = re.compile(
    r"(?:al|all|and|article|authors?|by|copyright|de|employer|et|for|is|licensee|of|or|part|permissions|protected"
    r"|reserved|rights|see|the|their)"
)

_SECTION_NUMBER = r"(?:[\dIVX]{1,4}\.?(?:\d{1,2}\.?)? +)?"
_REFERENCES = (
    r"references?(?: cited| list| and notes)?|(?:selected |bibliographical )?(?:bibliography|references)"
    r"|(?:literature|works) cited|notes and references"
)
_REFERENCES_HINTS = ("eferences", "ibliography", " Cited", " cited", "EFERENCES", "IBLIOGRAPHY", " CITED")
_REFERENCES_HEADING = re.compile(rf"\n[ \t\f]*{_SECTION_NUMBER}(?:{_REFERENCES}):?[ \t]*\n", re.I)
_SOURCES_HEADING = re.compile(
    rf"{_SECTION_NUMBER}(?:{_REFERENCES}|citations|further reading|external links|see also|table of contents):?", re.I
)
_THANKS_HEADING = re.compile(
    rf"{_SECTION_NUMBER}(?:acknowledge?ments?|authors?['’]?s? contributions?|funding (?:statement|information)"
    r"|(?:declaration of )?competing interests?|conflicts? of interests? statement|data availability(?: statement)?):?",
    re.I,
)
_LONGEST_THANKS = 4000
_LONGEST_LINK = 100
_CITATION = re.compile(
    r"(?<![\w.])(?:1[89]|20)\d\d[a-z]?(?:[.,;:]|\)[.,:]|\)?[ \t]*$)|\bdoi\b|https?://|\bpp\. ?\d|^\f?\[\d+\]"
    r"|^\f?(?:\d+\. +)?[A-Z][\w'-]+,? [A-Z]{1,2}[.,]",
    re.M,
)
_LONGEST_CITATION = 500  # characters with no year, page range or link, after which the list has ended
_NEXT_PART = re.compile(r"^\f?(?:Appendix|APPENDIX|Annex|Chapter|CHAPTER|Supplementary)\b", re.M)

_LABEL_WORD = (
    r"(?:background|introduction|context|importance|rationale|objectives?|aims?|goals?|purpose|methods?|methodology"
    r"|design|materials?|settings?|participants|patients|subjects|interventions?|measurements?|measures?|outcomes?"
    r"|results?|findings|discussion|conclusions?|interpretation|significance|relevance|limitations|implications"
    r"|summary|main|principal|study|key|points|clinical|trial|registration|funding|abstract|unlabelled|case|report"
    r"|description|presentation|search|strategy|data|sources|selection|criteria|extraction|synthesis)(?:\(s\))?"
)
_LABEL = re.compile(
    rf"(?:^|(?<=[.!?)\"”\n]))\s*(?=[A-Z])(?i:{_LABEL_WORD}(?:(?:,? and | & |, |[ /]){_LABEL_WORD}){{0,4}}) ?\Z"
)
_BARE_LABEL = re.compile(  # some databases drop the colon
    r"(?:^|(?<=[.)] ))(?=[A-Z])(?i:(?:abstract )?(?:background|introduction|objectives?|aims?|purpose|methods?|results"
    r"|findings|discussion|conclusions?)(?: and \w+)?)\.? (?=[A-Z\d])"
)
_LABEL_END = re.compile(r":\s+|- (?=[A-Z])")
_LONGEST_LABEL = 60


def is_placeholder(field: str) -> bool:
    """Whether a title or abstract only says that there is none."""
    return len(field) < 60 and _PLACEHOLDER.fullmatch(field) is not None


def is_back_matter(heading: str) -> bool:
    """Whether a heading is one of those over sections that are about a document, and not about its subject."""
    return is_thanks(heading) or _SOURCES_HEADING.fullmatch(heading) is not None


def is_thanks(heading: str) -> bool:
    return _THANKS_HEADING.fullmatch(heading) is not None


def holds_back_matter(heading: str, paragraphs: Sequence[str]) -> bool:
    """Whether a section is what its heading suggests. In a book on C++, References is a chapter like any other."""
    size = sum(map(len, paragraphs))
    if is_thanks(heading):
        return size <= _LONGEST_THANKS
    return sum(len(text) for text in paragraphs if len(text) < _LONGEST_LINK or _CITATION.search(text)) >= size / 2


def without_labels(abstract: str) -> str:
    """Each `METHODS:` or `Results:` of a structured abstract becomes a paragraph break."""
    if _mentions(abstract, (":", "- ")):
        abstract = _cut(abstract, _labels(abstract))
    if _mentions(abstract, ("Conclusion", "CONCLUSION")) and len(bare := list(_BARE_LABEL.finditer(abstract))) > 1:
        abstract = _cut(abstract, (label.span() for label in bare))
    return abstract


def without_notices(text: str) -> str:
    return _cut(text, _notices(text)) if _mentions(text, _NOTICE_HINTS) else text


def without_references(text: str) -> str:
    return _cut(text, _reference_lists(text)) if _mentions(text, _REFERENCES_HINTS) else text


def _mentions(text: str, hints: Iterable[str]) -> bool:
    """A quick look that spares most texts a slow regular expression."""
    return any(map(text.__contains__, hints))


def _labels(abstract: str) -> Iterator[Span]:
    previous = 0
    for end in _LABEL_END.finditer(abstract):
        if label := _LABEL.search(abstract, max(previous, end.start() - _LONGEST_LABEL), end.start()):
            yield label.start(), end.end()
        previous = end.end()


def _notices(text: str) -> Iterator[Span]:
    end = 0
    while notice := _NOTICE_START.search(text, end):
        end = notice.start()
        while (phrase := _PHRASE.match(text, end)) and _belongs_to_notice(phrase[0]):
            end = phrase.end()
        yield notice.start(), end
        end = max(end, notice.end())


def _belongs_to_notice(phrase: str) -> bool:
    """A notice is names, years and stock words; the first ordinary word shows that prose has resumed."""
    if _LICENCE.search(phrase) or ("©" in phrase and len(phrase) < 100):
        return True
    return all(map(_NOTICE_WORDS.fullmatch, re.findall(r"(?<![\w./@-])[a-z]{2,}\b(?![.:]\S)", phrase)))


def _reference_lists(text: str) -> Iterator[Span]:
    end = 0
    while heading := _REFERENCES_HEADING.search(text, end):
        end = heading.end()
        while citation := _CITATION.search(text, end, end + _LONGEST_CITATION):
            if _NEXT_PART.search(text, end, citation.end()):
                break
            end = citation.end()
        if end > heading.end():
            paragraph_end = f"{text[end : end + _LONGEST_CITATION]}\n\n".index("\n\n")
            end += paragraph_end if paragraph_end < _LONGEST_CITATION else 0
            yield heading.start(), end


def _cut(text: str, spans: Iterable[Span]) -> str:
    """Takes out the spans, but not their page breaks."""
    kept, position = [], 0
    for start, end in spans:
        if end > start:
            kept += [text[position:start].rstrip(" "), "\n\n", PAGE_BREAK * text.count(PAGE_BREAK, start, end)]
            position = end
    return "".join([*kept, text[position:]])
