"""Commands that fill a project, change it and say what it holds."""

import dataclasses
import logging
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kgterms.cli.common import (
    FOLDER,
    All,
    As,
    Background,
    Folder,
    Top,
    assignments,
    command_group,
    counted,
    given,
    limit,
    opened,
)
from kgterms.cli.output import Format, print_json, print_rows, print_table, print_wrapped, printable
from kgterms.graph.schema import Row
from kgterms.project.project import DEFAULT_CORPUS, IngestSummary

app = command_group()
logger = logging.getLogger("kgterms")

SKIPS_SHOWN = 10


@app.command()
def ingest(
    paths: Annotated[list[str], Argument(metavar="PATH...", help="Files, folders, archives, or - for standard input.")],
    corpus: Annotated[str, Option(metavar="NAME", help="A name for these documents.")] = DEFAULT_CORPUS,
    terms: Annotated[Path | None, Option(metavar="FILE", help="Use this vocabulary instead of finding terms.")] = None,
    ontology: Annotated[Path | None, Option(metavar="FILE", help="Import this ontology too.")] = None,
    model: Annotated[str | None, Option(metavar="NAME", help="An installed spaCy pipeline to tag with.")] = None,
    max_terms: Annotated[int | None, Option(min=1, metavar="N", help="How many terms enter the graph.")] = None,
    weights: Annotated[str | None, Option(metavar="cs=A,ls=B,ss=C", help="The weights of cls.")] = None,
    background: Background = None,
    text_column: Annotated[list[str] | None, Option(metavar="NAME", help="A column of text. Repeatable.")] = None,
    id_column: Annotated[str | None, Option(metavar="NAME", help="The column of ids.")] = None,
    sync: Annotated[bool, Option("--sync", help="Also drop what is no longer in these paths.")] = False,
    strict: Annotated[bool, Option("--strict", help="Stop at anything that would be skipped.")] = False,
    workers: Annotated[int | None, Option(min=1, metavar="N", help="Shards at a time. Default: one a core.")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Work on this Dask cluster.")] = None,
    folder: Folder = FOLDER,
) -> None:
    """Read documents and build the graph of their terms."""
    with opened(folder, workers) as project:
        summary = project.ingest(
            *paths,
            corpus=corpus,
            text_columns=text_column or (),
            id_column=id_column,
            sync=sync,
            strict=strict,
            terms=terms,
            ontology=ontology,
            background=background,
            scheduler=scheduler,
            **given(model=model, max_terms=max_terms, cls_weights=weights),
        )
        held = project.status()
        best = [row["term"] for row in project.terms(top=min(12, held["terms"]))] if held["terms"] else []
    _print_intake(summary)
    print(f"{folder} holds {_holdings(held)}.")
    if best:
        _print_next_steps(best, folder, has_ontology=bool(held["ontologies"]))


def _print_intake(summary: IngestSummary) -> None:
    for skipped in summary.skipped[:SKIPS_SHOWN]:
        logger.warning("skipped %s", skipped.cause)
    if len(summary.skipped) > SKIPS_SHOWN:
        logger.warning("%d more were skipped. `kgterms status --all` lists them.", len(summary.skipped) - SKIPS_SHOWN)
    changes = [f"{counted(count, 'document')} {verb}" for verb, count in summary.documents._asdict().items() if count]
    records = sum(bool(skipped.record) for skipped in summary.skipped)
    skips = {"file": len(summary.skipped) - records, "record": records}
    skipped_parts = [f"{counted(count, noun)} skipped" for noun, count in skips.items() if count]
    print(
        f"Read {counted(summary.files_read, 'file')}: {', '.join((changes or ['no new documents']) + skipped_parts)}."
    )


def _holdings(held: Row) -> str:
    counts = [counted(held[f"{noun}s"], noun) for noun in ("document", "term", "link", "cluster")]
    return f"{', '.join(counts[:-1])} and {counts[-1]}"


def _print_next_steps(best: list[str], folder: Path, *, has_ontology: bool) -> None:
    print("\nBest terms:")
    print_wrapped("; ".join(best), indent=2)
    phrase = next((term for term in best if " " in term), best[0])
    steps = [["terms"], ["related", phrase], ["enrich" if has_ontology else "clusters"], ["report", "-o", "terms.html"]]
    print("\nTry next:")
    for step in steps:
        print(" ", printable(shlex.join(["kgterms", *step, *(["--project", str(folder)] if folder != FOLDER else [])])))


@app.command()
def status(top: Top = None, everything: All = False, format: As = Format.table, folder: Folder = FOLDER) -> None:
    """Show what the project holds, and what was skipped."""
    with opened(folder) as project:
        held = project.status()
    shown = limit(top, everything, format, 20)
    if format == Format.json:
        return print_json(held | {name: held[name][:shown] for name in ("sources", "skipped")})
    if format != Format.table:
        return print_rows(held["sources"][:shown], format, ("corpus", "path", "records", "documents"))
    ontologies = (
        f"{', '.join(held['ontologies'])} ({held['concepts']:,} concepts; {held['matched_terms']:,} terms match)"
    )
    facts = {
        "Project": f"{held['project']} (named {held['name']}, language {held['language']})",
        "Holds": _holdings(held),
        "Graph": held["neo4j"] or "embedded",
        "Ontologies": held["ontologies"] and ontologies,
        "Vocabulary": held["vocabulary"] and counted(held["vocabulary"], "term"),
        "Decisions": held["decisions"],
    }
    print(*(printable(f"{name + ':':<12}{fact}") for name, fact in facts.items() if fact), sep="\n")
    tables = {"corpora": (), "sources": (), "skipped": ("corpus", "cause")}
    for name, columns in tables.items():
        if rows := held[name]:
            more = f" ({shown} of {len(rows):,}; --all lists the rest)" if shown and len(rows) > shown else ""
            print(f"\n{name.capitalize()}{more}")
            print_table(rows[:shown], columns or list(rows[0]))
    return None


@app.command()
def remove(
    documents: Annotated[list[str] | None, Argument(help="Ids, DOIs, PMIDs, files or folders.")] = None,
    corpus: Annotated[str | None, Option(metavar="NAME", help="Drop this corpus, or the documents from it.")] = None,
    ontology: Annotated[str | None, Option(metavar="NAME", help="Drop this ontology.")] = None,
    vocabulary: Annotated[bool, Option("--vocabulary", help="Drop the vocabulary, and find terms instead.")] = False,
    folder: Folder = FOLDER,
) -> None:
    """Drop documents, a corpus, an ontology or the vocabulary."""
    with opened(folder) as project:
        removed = project.remove(*documents or (), corpus=corpus, ontology=ontology, vocabulary=vocabulary)
        held = project.status()
    print(f"Removed {counted(removed, 'document')}." if documents or corpus else "Removed.", end=" ")
    print(f"{folder} holds {_holdings(held)}.")


@app.command()
def settings(
    changes: Annotated[
        list[str] | None, Argument(metavar="[NAME=VALUE]...", help="Leave out a value to restore its default.")
    ] = None,
    format: As = Format.table,
    folder: Folder = FOLDER,
) -> None:
    """Show the settings, or change some and update the graph."""
    with opened(folder) as project:
        current = project.settings(**{name: value or None for name, value in assignments(changes or ()).items()})
    rows = [{"setting": name, "value": _as_typed(value)} for name, value in dataclasses.asdict(current).items()]
    print_json(dataclasses.asdict(current)) if format == Format.json else print_rows(rows, format)


def _as_typed(value: object) -> str:
    if isinstance(value, dict):
        return ",".join(f"{name}={weight:g}" for name, weight in value.items())
    return ",".join(value) if isinstance(value, tuple) else "" if value is None else str(value)
