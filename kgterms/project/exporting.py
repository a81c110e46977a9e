"""What exports need from the project folder."""

import logging
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from kgterms.exports.formats import ExportOptions, export
from kgterms.project.snapshot import Snapshot

NEO4J_IMPORT = "neo4j-import"
RANGE_IDS = "range-ids.tsv"  # the id that each term was given from a user's range


def export_build(snapshot: Snapshot, format: str, output: Path, options: Mapping[str, Any]) -> list[Path]:
    state = snapshot.state
    if format == NEO4J_IMPORT:
        from kgterms.exports.neo4j_import import write_neo4j_import

        command = write_neo4j_import(snapshot.tables, output, state.settings.name, state.build.name)
        logging.getLogger("kgterms").info("Load the files into an empty database with:\n%s", command)
        return [output]
    chosen = ExportOptions(**options)
    with state.folder.locked() if chosen.id_range else nullcontext():
        return export(format, snapshot.tables, state.settings, output, chosen, ledger=state.folder.path / RANGE_IDS)
