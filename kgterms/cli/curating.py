"""Commands that bring an ontology, a gold list or a curator's judgement to the terms."""

from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kgterms import KgtermsError
from kgterms.cli.common import FOLDER, All, As, Background, Folder, Top, command_group, counted, limit, opened
from kgterms.cli.output import Format, print_rows, print_table
from kgterms.graph.schema import Row

app = command_group()
ontology = command_group("Bring in an ontology or a thesaurus.")
review = command_group("Decide on terms and proposals in a spreadsheet.")
app.add_typer(ontology, name="ontology")
app.add_typer(review, name="review")

QUALITY = {"cls": "distance from the ontology (lower is better)", "score": "closeness of neighbours in the ontology"}


@ontology.command("import")
def import_ontology(
    file: Annotated[Path, Argument(help="SKOS, OWL or RDFS in any common RDF syntax, or OBO.")], folder: Folder = FOLDER
) -> None:
    """Load an ontology, and match the terms to its concepts."""
    with opened(folder) as project:
        summary = project.import_ontology(file)
        held = project.status()
    print(
        f"Imported {summary.name}: {counted(summary.concepts, 'concept')} ({summary.obsolete:,} obsolete), "
        f"{counted(summary.labels, 'label')} and {counted(summary.parent_links, 'parent link')}."
    )
    if held["terms"]:
        print(f"Concepts match {held['matched_terms']:,} of {counted(held['terms'], 'term')}.", end=" ")
        print("Try `kgterms tune` and `kgterms enrich`.")


@app.command()
def tune(
    seed: Annotated[int, Option(min=0, metavar="N", help="Of the genetic algorithm and the held-out sample.")] = 0,
    format: As = Format.table,
    folder: Folder = FOLDER,
) -> None:
    """Learn the similarity weights from the ontology."""
    with opened(folder) as project:
        tuning = project.tune(seed=seed)
    trials = {"cls": tuning.cls, "score": tuning.score}
    rows = [
        {"mix": mix, "measure": measure, "before": weight, "learnt": trial.learnt[measure], "adopted": trial.adopted}
        | {"quality_before": trial.before, "quality_after": trial.after}
        for mix, trial in trials.items()
        for measure, weight in trial.current.items()
    ]
    print_rows(rows, format, ("mix", "measure", "before", "learnt"))
    if format == Format.table:
        print(
            f"\nLearnt from {counted(tuning.training_terms, 'term')}, and tested on {tuning.held_out_terms:,} others."
        )
        for mix, trial in trials.items():
            verdict = "The new weights are in use." if trial.adopted else "No better, so the old weights stay."
            print(f"{mix}: {QUALITY[mix]} went from {trial.before:.3f} to {trial.after:.3f}. {verdict}")


@app.command()
def enrich(
    terms: Annotated[Path | None, Option(metavar="FILE", help="Place exactly these terms.")] = None,
    top: Top = None,
    everything: All = False,
    format: As = Format.table,
    folder: Folder = FOLDER,
) -> None:
    """List what the ontology lacks, and where it belongs. --top counts terms."""
    with opened(folder) as project:
        rows = project.enrich(terms, top=limit(top, everything or bool(terms and not top), format, 20))
    if format == Format.table:
        proposals = [_proposal(list(parents)) for _, parents in groupby(rows, itemgetter("term"))]
        print_table(proposals, ("term", "status", "parent or match", "confidence"), note="evidence")
    else:
        print_rows(rows, format, ("term", "status", "parent", "parent_label", "confidence"))


def _proposal(rows: list[Row]) -> Row:
    """A term's rows as one: the first, with the others and the evidence in a note."""
    first, *others = rows
    alternatives = (
        f"{row['parent_label']} ({row['confidence']:.2f})" if row["parent"] else row["concept_label"] for row in others
    )
    notes = {
        "or": "; ".join(alternatives),
        "near": first["known_neighbours"],
        "as in": first["sentence"] and f"{first['sentence']} [{first['source']}]",
    }
    evidence = "\n".join(f"{name}: {note}" for name, note in notes.items() if note)
    return first | {"parent or match": first["parent_label"] or first["concept_label"], "evidence": evidence}


@app.command()
def evaluate(
    gold: Annotated[Path, Option(metavar="FILE", help="The true terms, one a line.")],
    cuts: Annotated[str, Option(metavar="N,N,...", help="Where to measure precision.")] = "20,200,2000",
    ranker: Annotated[list[str] | None, Option(metavar="NAME", help="A ranker or a vote. Repeatable.")] = None,
    background: Background = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw precision by rank, as PNG, SVG or PDF.")] = None,
    top: Top = None,
    everything: All = False,
    format: As = Format.table,
    folder: Folder = FOLDER,
) -> None:
    """Compare the rankers against a list of true terms."""
    ranks = [cut.strip() for cut in cuts.split(",")]
    if not all(rank.isdecimal() and int(rank) for rank in ranks):
        raise KgtermsError(f"--cuts cannot be {cuts!r}. Give whole numbers above 0, such as 20,200,2000.")
    with opened(folder) as project:
        rows = project.evaluate(gold, cuts=list(map(int, ranks)), rankers=ranker, background=background, plot=plot)
    print_rows(rows[: None if everything else top], format)


@review.command("export")
def export_review(
    file: Annotated[Path, Argument(help="An .xlsx or .csv file to write.")],
    top: Top = None,
    everything: All = False,
    folder: Folder = FOLDER,
) -> None:
    """Write the terms and proposals, with their evidence, to a spreadsheet."""
    with opened(folder) as project:
        rows = project.export_review(file, top=None if everything else top)
    print(f"Wrote {counted(rows, 'row')} to {file}. Fill it in, then run `kgterms review import {file}`.")


@review.command("import")
def import_review(
    file: Annotated[Path, Argument(help="A review sheet, or decisions saved from the report.")], folder: Folder = FOLDER
) -> None:
    """Apply the decisions in a spreadsheet, all or none."""
    with opened(folder) as project:
        changed = project.import_review(file)
        held = project.status()
    print(
        f"Decisions changed for {counted(changed, 'term')}. The project has {counted(held['decisions'], 'decision')}."
    )
