"""Small files of every format, and ways to read them."""

import io
import zipfile

import xlsxwriter

from kgterms.readers.discovery import InputFile
from kgterms.readers.files import open_stream
from kgterms.readers.record import Columns

TITLE = "Sjögren’s syndrome and the naïve T cell"
ABSTRACT = 'Doses of 1,25-dihydroxyvitamin D3 bind the receptor; "anergy" follows.'
TEXT = f"{TITLE}\n\n{ABSTRACT}"
DOI = "10.1000/ab_c"


def read(name, data, **columns):
    data = data.encode() if isinstance(data, str) else data
    return list(InputFile(name, lambda: open_stream(name, io.BytesIO(data), None)).records(Columns(**columns)))


def texts(name, data, **columns):
    return [record.text for record in read(name, data, **columns)]


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def xlsx(*sheets):
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as workbook:
        for rows in sheets:
            sheet = workbook.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return packed.getvalue()


def paragraph(text, style=None):
    setting = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{setting}<w:r><w:t>{text}</w:t></w:r></w:p>"


def docx(body, *, prolog="", **other_parts):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    parts = {"document": f"<w:body>{body}</w:body>", **other_parts}
    return zipped(
        {f"word/{name}.xml": f"{prolog}<w:{name} {namespace}>{xml}</w:{name}>" for name, xml in parts.items()}
    )


def printed(text, y, *, x=72, size=10, font="Helvetica", turn="1 0 0 1"):
    return f"BT /{font} {size} Tf {turn} {x} {y} Tm ({text}) Tj ET\n"


def column(*lines, top=700, **setting):
    return "".join(printed(line, top - 12 * number, **setting) for number, line in enumerate(lines))


def pdf(*pages):
    fonts = "".join(
        f"/{name} <</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for name in ("Helvetica", "Helvetica-Bold", "Courier")
    )
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        resources = f"/Resources<</Font<<{fonts}>>>>/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{resources}>>")
        objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode("cp1252")


_QUOTED = ABSTRACT.replace('"', '""')
_ESCAPED = ABSTRACT.replace('"', '\\"')
_JSON = f'{{"title": "{TITLE}", "abstract": "{_ESCAPED}", "doi": "https://doi.org/10.1000/AB_C"}}'
_START, _, _REST = ABSTRACT.partition(" bind ")

# One paper, with its DOI, in each format that can be told from its content.
EXPORTS = {
    "a.jsonl": f"{_JSON}\n",
    "a.json": f'{{\n "count": 1,\n "results": [\n  {_JSON}\n ]\n}}\n',
    "a.csv": f'Title,Abstract,DOI\n{TITLE},"{_QUOTED}",{DOI}\n',
    "wos.tsv": f"PT\tAU\tTI\tID\tAB\tDI\nJ\tDoe, J\t{TITLE}\tANERGY; T-CELLS\t{ABSTRACT}\t{DOI}\t\n",
    "a.ris": f"TY  - JOUR\nID  - 1\nT1  - {TITLE}\nN2  - {_START}\nbind {_REST}\nKW  - a\nb\nDO  - {DOI}\nER  - \n",
    "a.enw": f"%0 Journal Article\n%T {TITLE}\n%X {ABSTRACT}\n%R {DOI}\n",
    "a.nbib": f"PMID- 7\nTI  - {TITLE}\nLID - S10.1 [pii]\nLID - {DOI} [doi]\nAB  - {_START} \n      bind {_REST}\n",
    "a.ciw": f"FN Web of Science\nVR 1.0\nPT J\nTI {TITLE}\nAB {_START}\n   bind {_REST}\nDI {DOI}\nER\n\nEF\n",
    "a.bib": f"@Article{{key,\n Title = {{{{{TITLE}}}}},\n abstract = {{{ABSTRACT}}},\n doi = {{10.1000/ab\\_c}}\n}}\n",
    "a.xml": f"""<?xml version="1.0"?>
        <PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>7</PMID><Article><ArticleTitle>{TITLE}</ArticleTitle>
        <Abstract><AbstractText>{_START} <i>bind</i> {_REST}</AbstractText>
        <CopyrightInformation>The publisher owns this.</CopyrightInformation></Abstract></Article></MedlineCitation>
        <PubmedData><ArticleIdList><ArticleId IdType="doi">{DOI}</ArticleId></ArticleIdList></PubmedData>
        </PubmedArticle></PubmedArticleSet>""",
    "a.nxml": f"""<article><front><article-meta><article-id pub-id-type="doi">{DOI}</article-id>
        <title-group><article-title>{TITLE}</article-title></title-group>
        <abstract><p>{ABSTRACT}</p></abstract></article-meta></front></article>""",
    "a.html": f"""<!DOCTYPE html><html><head><title>A journal</title><meta name="citation_doi" content="{DOI}"></head>
        <body><h1>{TITLE}</h1><p>{ABSTRACT}</p></body></html>""",
}
BINARIES = {
    "a.xlsx": xlsx([["Title", "Abstract"], [TITLE, ABSTRACT]]),
    "a.docx": docx(paragraph(TITLE) + paragraph(ABSTRACT)),
    "a.pdf": pdf(printed(TITLE, 730, size=18) + column(ABSTRACT)),
}
EVERY_FORMAT = {name: text.encode() for name, text in EXPORTS.items()} | BINARIES
EVERY_FORMAT |= {"a.txt": TEXT.encode(), "a.md": f"# {TEXT}".encode()}
