"""Formats in which a file is one document."""

import pytest

from kgterms.errors import InputError
from tests.readers.samples import column, docx, paragraph, pdf, printed, read, texts


def paragraphs(name, data):
    (text,) = texts(name, data)
    return text.split("\n\n")


def pages_of(record):
    ends = [*record.page_starts[1:], None]
    return [record.text[start:end].strip() for start, end in zip(record.page_starts, ends, strict=True)]


def test_markdown():
    source = """---
title: "Cell notes"
tags: [junk]
---
## Contents
- [Growth](#growth)

## Growth
The *T cell* [divides](https://junk.example)[^1] ![junk](a.png)<!-- junk -->
daily.

```python
junk = 1
```

    junk = 2

| Gene | Role |
|---|---|
| IL_2_R | <b>receptor</b> |

## References
1. Junk, J. (1999).
"""
    assert paragraphs("a.md", source) == [
        *("Cell notes", "Contents", "Growth", "The T cell divides daily."),
        *("Gene", "Role", "IL_2_R", "receptor"),
    ]


def test_html():
    source = """<html><head><title>Cells | Junk</title><style>junk {}</style></head><body class="with-sidebar">
        <header>Junk</header><nav>Junk</nav><div id="cookie-banner">Junk</div><ul><li><a href="/">Junk</a></li></ul>
        <div class="has-sidebar"><h1>Cells</h1><section id="social-cells"><p>The T cell<sup><a href="#r">[1]</a></sup>
        needs Ca<sup>2+</sup> and<br>water.<br>It di<b>vid</b>es.<script>junk()</script></p></section>
        <pre>junk</pre><p hidden>Junk</p><ul><li>One</li><li>Two</li></ul></div>
        <ol class="references"><li>Junk</li></ol><footer>Junk</footer></body></html>"""
    assert paragraphs("a.html", source) == ["Cells", "The T cell needs Ca2+ and water.", "It divides.", "One", "Two"]


def test_a_page_of_nothing_but_navigation_has_no_text():
    assert texts("a.html", "<title>Home</title><nav>Junk</nav>") == [""]


def test_jats():
    article = """<article xmlns:m="urn:math"><front><journal-meta>Junk</journal-meta><article-meta>
        <article-id pub-id-type="pmid">7</article-id><title-group><article-title>Cells</article-title></title-group>
        <permissions>Junk</permissions></article-meta></front><body><sec><label>1</label><title>Growth</title>
        <p>T cells<xref ref-type="bibr">12</xref> divide <m:math>junk</m:math> daily.<fig><label>Junk</label>
        <caption><p>A dish.</p></caption></fig></p><code>junk</code></sec></body>
        <back><ref-list><article-title>Junk</article-title></ref-list></back></article>"""
    assert [
        (record.id, record.text) for record in read("a.xml", f"<pmc-articleset>{article * 2}</pmc-articleset>")
    ] == [("7", "Cells\n\nGrowth\n\nT cells divide daily.\n\nA dish.")] * 2


def test_docx():
    raised = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>2</w:t></w:r>'
    body = f"""{paragraph("Junk 1", "TOC1")}<w:p><w:r><w:t>T cel</w:t></w:r><w:ins><w:r><w:t>ls grow</w:t></w:r></w:ins>
        {raised}<w:del><w:r><w:t>junk</w:t></w:r></w:del><w:r><w:instrText>JUNK</w:instrText><w:tab/>
        <w:t>by the mm</w:t></w:r>{raised}<w:r><w:rPr><w:vanish/></w:rPr><w:t>junk</w:t></w:r>
        <w:r><w:txbxContent>{paragraph("A box")}</w:txbxContent></w:r></w:p>
        <w:tbl><w:tr><w:tc>{paragraph("A cell")}</w:tc></w:tr></w:tbl>
        {paragraph("References", "Titre1")}{paragraph("Junk, J. (1999).")}"""
    styles = '<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>'
    styles += '<w:style w:styleId="TOC1"><w:name w:val="toc 1"/></w:style>'
    data = docx(body, styles=styles, footnotes=paragraph("A note"), header1=paragraph("Junk"))
    assert paragraphs("a.docx", data) == ["T cells grow by the mm2", "A box", "A cell", "A note"]


def test_a_paper_in_pdf():
    def page(number, *content):
        return printed(f"Junk Letters 12, {number}", 770, size=8) + "".join(content) + printed(number, 30, x=300)

    first = page(
        101,
        printed("How cells grow", 740, size=18),
        printed("Junk University", 722),
        printed("Abstract", 700, font="Helvetica-Bold"),
        column("Cells of the immune system need infor-", "mation to grow. Each of them has a nuclear", top=688),
        printed("Some grow in the dark.", 60, size=7),
        printed("junk@example.org", 45, size=7),
        printed("junk stamp", 300, x=20, size=20, turn="0 1 -1 0"),
    )
    second = page(
        102,
        column("receptor that binds many of our genes.", "It is fast.", "A new paragraph starts on this line here."),
        printed("junk = code", 650, font="Courier"),
        "BT /Helvetica 10 Tf 72 630 Td (Cells divide) Tj /Helvetica 6 Tf 4 Ts (12) Tj /Helvetica 10 Tf 0 Ts",
        "( daily with CD4 on their surface.) Tj ET\n",
        printed("References", 600, font="Helvetica-Bold"),
        column("Junk, J. \\(1999\\). On junk.", top=580),
    )
    (record,) = read("a.pdf", pdf(first, second, page(103, column("Junk, K. \\(2001\\). More of it."))))
    assert record.title == "How cells grow"
    assert [page.split("\n\n") for page in pages_of(record)] == [
        [
            "How cells grow",
            "Cells of the immune system need information to grow.",
            "Some grow in the dark.",
            "Each of them has a nuclear",
        ],
        [
            "receptor that binds many of our genes. It is fast.",
            "A new paragraph starts on this line here.",
            "Cells divide daily with CD4 on their surface.",
        ],
        [""],
    ]
    assert "nuclear receptor" in record.text


@pytest.mark.parametrize("stamp", ["", printed("Scanned by a copier", 20)])
def test_a_scan_is_reported(stamp):
    with pytest.raises(InputError, match="no text; it is probably scanned"):
        read("a.pdf", pdf(*[f"0 0 612 792 re f {stamp}"] * 5))


def test_text_with_form_feeds_has_pages_without_their_headers():
    bodies = ["Cells need infor-", "mation to grow.", "They divide."]
    (record,) = read("a.txt", "".join(f"Junk report\n\n{body}\n\n- {n} -\n\f" for n, body in enumerate(bodies, 1)))
    assert pages_of(record) == ["Cells need infor", "mation to grow.", "They divide."]
    assert "information" in record.text


def test_prose_that_recurs_below_a_header_stays():
    body = "The cell grows in the dish each day."
    assert texts("a.txt", f"Junk report\n{body}\n1\fJunk report\n{body}\n2") == [f"{body}\n{body}"]


@pytest.mark.parametrize("number_first", [True, False])
def test_a_manuscript_loses_its_line_numbers(number_first):
    words = ["one", "two", "three", "four", "five", "six", "seven", "eight"]
    rows = [
        (printed(n, 700 - 24 * n, x=40), printed(f"receptor {word} binds the nuclear", 700 - 24 * n))
        for n, word in enumerate(words, 1)
    ]
    page = "".join(number + line if number_first else line + number for number, line in rows)
    assert texts("a.pdf", pdf(page)) == [" ".join(f"receptor {word} binds the nuclear" for word in words)]


@pytest.mark.parametrize("hyphen", ["-", "\xad"])
def test_a_word_broken_across_pages_of_a_pdf_is_mended(hyphen):
    assert texts("a.pdf", pdf(column(f"Cells need infor{hyphen}"), column("mation."))) == ["Cells need information."]
