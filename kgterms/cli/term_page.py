"""Everything about one term, laid out for `show`."""

from collections.abc import Callable

from kgterms.cli.common import abridged, counted
from kgterms.cli.output import print_wrapped, printable
from kgterms.graph.schema import Row
from kgterms.terms.names import RANKERS

ON_ONE_LINE = 12


def _sentence(row: Row) -> str:
    place = row["source"] if row["source"].endswith(row["document"]) else f"{row['source']}, {row['document']}"
    page = f", page {row['page']}" if row["page"] else ""
    return f"{row['sentence']} [{place}{page}]"


# A heading and a wording for each list that `Project.show` gives.
SECTIONS: dict[str, tuple[str, Callable[[Row], str]]] = {
    "variants": ("Variants", lambda row: f"{row['form']} ({row['kind']}, {row['count']})"),
    "cluster": ("Cluster", lambda row: f"{row['cluster']}: {row['label']}"),
    "broader": ("Broader", lambda row: str(row["term"])),
    "narrower": ("Narrower", lambda row: str(row["term"])),
    "cooccurring": ("Occurs with", lambda row: f"{row['term']} ({row['sentences']})"),
    "concepts": ("In the ontology", lambda row: f"{row['label']} <{row['iri']}> ({row['status']})"),
    "proposals": ("Proposed under", lambda row: f"{row['label']} ({row['confidence']:.2f})"),
    "sentences": ("Sentences", _sentence),
    "patterns": ("Context patterns", lambda row: f"{row['text']} ({row['count']}×, CP-value {row['cp_value']:.1f})"),
}
A_LINE_EACH = ("concepts", "sentences", "patterns")


def print_term_page(page: Row) -> None:
    acronym = f" ({page['acronym']})" if page["acronym"] else ""
    seen = f"{counted(page['frequency'], 'occurrence')} in {counted(page['documents'], 'document')}"
    print(
        printable(f"{page['label']}{acronym}"), f"{page['id']}, {page['status']}, rank {page['rank']}, {seen}", sep="\n"
    )
    print("\nScores")
    print_wrapped("; ".join(f"{name}={page[name]:.4g}" for name in RANKERS if page.get(name) is not None), indent=2)
    for name, (heading, wording) in SECTIONS.items():
        if not (items := list(map(wording, page[name]))):
            continue
        print(f"\n{heading}")
        for line in items if name in A_LINE_EACH else [abridged(items, ON_ONE_LINE)]:
            print_wrapped(line, indent=2, hanging=2 * (name in A_LINE_EACH))


def term_page_rows(page: Row) -> list[Row]:
    facts = [(name, value) for name, value in page.items() if name not in SECTIONS]
    listed = [(name, wording(row)) for name, (_, wording) in SECTIONS.items() for row in page[name]]
    return [{"field": name, "value": value} for name, value in facts + listed]
