"""What stands among a document's prose and is not prose: copyright notices, reference lists, stock labels."""

import re
from collections.abc import Iterable, Iterator

from kgterms.readers.characters import PAGE_BREAK

Span = tuple[int, int]

_PLACEHOLDER = re.compile(
    r"\W*(?:no abstract(?: is)?(?: available| provided| found)?(?: for this \w+)?|(?:abstract )?(?:not |un)available"
    r"|untitled|no title(?: available)?|n/?a|nan|null|none)?\W*",
    re.I,
)

_NOTICE_HINTS = ("©", "opyright", "(C) ", "(c) 19", "(c) 20", "ights reserved", "TRUNCATED", "COPYRIGHT")
_NOTICE_START = re.compile(
    r"(?:^|(?<=[.!?)\]] )|(?<=[.!?]  )|(?<=[.\f]))[ \t]{0,20}"
    r"(?:(?:Crown )?(?:Copyright|COPYRIGHT):?\s*(?:©|\([Cc]\)|\d{4})"
    r"|\(?©|\([Cc]\)\s(?:19|20)\d\d|All rights reserved|This article is protected by copyright|\(ABSTRACT TRUNCATED"
    r"|\(PsycI\w+ Database Record)|© ?(?:19|20)\d\d",
    re.M,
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
_BACK_MATTER_HEADING = re.compile(
    rf"{_SECTION_NUMBER}(?:{_REFERENCES}|further reading|external links|see also|acknowledge?ments?|funding"
    r"|(?:table of )?contents|(?:competing|conflicts? of) interests?|authors?'?s? contributions?):?",
    re.I,
)
_CITATION = re.compile(
    r"(?<![\w.])(?:1[89]|20)\d\d[a-z]?(?:[.,;:]|\)[.,:]|\)?[ \t]*$)|\bdoi\b|https?://|\bpp\. ?\d|^\f?\[\d+\]"
    r"|^\f?(?:\d+\. +)?[A-Z][\w'-]+,? [A-Z]{1,2}[.,]",
    re.M,
)
_LONGEST_CITATION = 500  # characters with no year, page range or link, after which the list has ended
_NEXT_PART = re.compile(r"^\f?(?:Appendix|APPENDIX|Annex|Chapter|CHAPTER|Supplementary)\b", re.M)

_LABEL_WORD = (
    r"(?:background|introduction|context|importance|rationale|objectives?|aims?|purpose|methods?|methodology|design"
    r"|materials?|settings?|participants|patients|subjects|interventions?|measurements?|measures?|outcomes?|results?"
    r"|findings|discussion|conclusions?|interpretation|significance|relevance|limitations|implications|summary"
    r"|main|principal|study|key|clinical|trial|registration|funding|abstract|unlabelled)"
)
_LABEL = re.compile(
    rf"(?:^|(?<=[.!?)])\s+)(?=[A-Z])(?i:{_LABEL_WORD}(?:(?:,? and | & |, |[ /]){_LABEL_WORD}){{0,4}})"
    r"(?: ?:|-(?= [A-Z]))\s+",
    re.M,
)
_LABEL_HINTS = ("esults:", "esults-", "onclusion:", "onclusions:", "indings:", "RESULTS", "CONCLUSION", "METHODS")


def is_placeholder(field: str) -> bool:
    """Whether a title or abstract only says that there is none."""
    return len(field) < 60 and _PLACEHOLDER.fullmatch(field) is not None


def is_back_matter(heading: str) -> bool:
    """Whether the section under a heading is about the document, and not about its subject."""
    return _BACK_MATTER_HEADING.fullmatch(heading.strip()) is not None


def without_labels(abstract: str) -> str:
    """Each `METHODS:` or `Results:` of a structured abstract becomes a paragraph break."""
    return _LABEL.sub("\n\n", abstract) if _mentions(abstract, _LABEL_HINTS) else abstract


def without_notices(text: str) -> str:
    return _cut(text, _notices(text)) if _mentions(text, _NOTICE_HINTS) else text


def without_references(text: str) -> str:
    return _cut(text, _reference_lists(text)) if _mentions(text, _REFERENCES_HINTS) else text


def _mentions(text: str, hints: Iterable[str]) -> bool:
    """A quick look that spares most texts a slow regular expression."""
    return any(map(text.__contains__, hints))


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
