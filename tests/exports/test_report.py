"""The explorer page, in headless Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from kgterms.exports.report import write_report
from kgterms.review.decisions import Decision
from kgterms.review.importing import read_decisions
from kgterms.settings import Settings
from kgterms.tables import PROPOSALS
from tests.exports.programs import installed
from tests.exports.samples import MARKUP, PROTEIN, frame, sample, term_tables


@pytest.fixture(scope="module")
def browser():
    executable = installed("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=30_000)  # for a busy machine
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def open_report(browser, tmp_path):
    """Open a report offline. The test fails if the page logs an error or asks for anything but itself."""
    context = browser.new_context(offline=True, viewport={"width": 1400, "height": 900})
    page, problems = context.new_page(), []
    page.on("pageerror", problems.append)
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("request", lambda request: "report.html" in request.url or problems.append(request.url))

    def run(tables, address=""):
        write_report(tables, Settings(title=MARKUP), tmp_path / "report.html")
        page.goto((tmp_path / "report.html").as_uri() + address)
        expect(page.locator("#summary")).to_contain_text("from")
        return page

    yield run
    context.close()
    assert problems == []


def test_exploring_a_term(open_report):
    page = open_report(sample())
    page.keyboard.type("/nr\n")
    expect(page.locator("h1")).to_have_text("nuclear receptor")
    expect(page.get_by_role("option")).to_contain_text(["nuclear receptor · NR", "orphan nuclear receptor · ONR"])
    expect(page.locator("mark")).to_have_text(["Nuclear receptors", "NR", "nuclear receptor"])

    neighbours = page.locator("#neighbours a")
    expect(neighbours).to_have_text(["orphan nuclear receptor", "1,25-dihydroxyvitamin D", MARKUP])
    page.get_by_role("button", name="CLS only").click()
    expect(page.locator("#neighbours td:nth-child(2)")).to_have_text(["0.40", "0.30", "0.09"])
    expect(page.locator(".bar").nth(1)).to_have_accessible_name("LS 0.75: 75%, CS 0.25: 25%")
    page.get_by_role("slider", name="SS", exact=True).press("Home")
    expect(neighbours).to_have_text(["orphan nuclear receptor", MARKUP])

    expect(page.locator("#graph .point")).to_have_count(2)
    page.locator("#graph .point").first.click(force=True)
    expect(page.locator("h1")).to_have_text("orphan nuclear receptor")
    page.go_back()
    expect(page.locator("h1")).to_have_text("nuclear receptor")


def test_markup_stays_text_in_every_view(open_report):
    page = open_report(sample(), "#terms/T10")
    expect(page.locator(".project strong")).to_have_text(MARKUP)
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("#graph .annotation-text")).to_contain_text("</script><b>&amp;")
    page.locator("#neighbours a").click()
    expect(page.locator("blockquote").last).to_have_text(f"A nuclear receptor {MARKUP}.")

    page.get_by_role("link", name="Clusters").click()
    page.locator("#map .slice").filter(has_text="</script>").last.click()
    expect(page.locator("#members a")).to_have_text([MARKUP])
    page.get_by_role("link", name="Proposals").click()
    expect(page.locator("#proposals figcaption").first).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0


def test_decisions_outlast_a_reload_and_are_read_by_review_import(open_report, tmp_path):
    tables, before = sample(accepted=["receptor"]), [Decision("receptor", "accept")]
    page = open_report(tables)
    page.keyboard.type("a/sept2\nr")  # the first key takes the acceptance of "receptor" back
    page.get_by_role("link", name="Proposals").click()
    expect(page.locator("#proposals h2")).to_have_text(["receptor", "cell"])
    page.get_by_label("Parent of nuclear receptor").select_option(PROTEIN)
    page.get_by_role("button", name="Accept nuclear receptor").press("Enter")
    page.get_by_role("button", name="Reject tumor cell").dblclick()  # and taken back

    page.reload()
    expect(page.get_by_role("button", name="Accept nuclear receptor")).to_have_attribute("aria-pressed", "true")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save decisions").click()
    download.value.save_as(tmp_path / "decisions.csv")
    assert read_decisions(tmp_path / "decisions.csv", tables, before) == [
        Decision("SEPT2", "reject"),
        Decision("nuclear receptor", "accept"),
        Decision("nuclear receptor", "parent", PROTEIN),
    ]


def test_a_parent_with_many_proposals_shows_a_few_at_a_time(open_report):
    labels = [f"protein {number}" for number in range(40)]
    proposals = frame(PROPOSALS, [(term, 0.5, 1, PROTEIN, 0.5, False) for term in range(40)])
    tables = replace(term_tables({label: {} for label in labels}), concepts=sample().concepts, proposals=proposals)
    page = open_report(tables, "#proposals/0")
    expect(page.locator(".proposal a")).to_have_text(labels[:5])
    page.get_by_role("button", name="35 left").click()
    expect(page.locator(".proposal a")).to_have_text(labels[:25])
    page.keyboard.type("/protein 39\n")
    expect(page.locator(".proposal a").first).to_have_text("protein 39")


def test_a_project_without_terms(open_report):
    page = open_report(term_tables({}))
    expect(page.get_by_text("no terms yet")).to_be_visible()
    page.get_by_role("link", name="Clusters").click()
    expect(page.get_by_text("0 clusters")).to_be_visible()
    page.get_by_role("link", name="Proposals").click()
    expect(page.get_by_text("There are no proposals")).to_be_visible()
