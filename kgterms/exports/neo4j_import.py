"""CSV files for `neo4j-admin database import`, which fills an empty database much faster than `publish`."""

import hashlib
import shlex
from pathlib import Path

import polars as pl

from kgterms.errors import InputError
from kgterms.exports.files import write_atomically
from kgterms.graph.marking import marked_edges, marked_nodes
from kgterms.graph.writes import KEY, MARKER, PUBLICATION
from kgterms.tables import Tables

# The checksums of the files that we wrote, as `sha256sum` prints them. Only those may be overwritten.
MANIFEST = "kgterms-import.sha256"
ARRAY_DELIMITER = "\x1f"
HEADER_TYPES: dict[pl.DataType, str] = {
    pl.String(): "string",
    pl.Int64(): "long",
    pl.Float64(): "double",
    pl.Boolean(): "boolean",
    pl.List(pl.String): "string[]",
}
ID_HEADERS = {KEY: f"{KEY}:ID", "source": ":START_ID", "target": ":END_ID"}


def write_neo4j_import(tables: Tables, folder: Path, project: str, build: str) -> str:
    """Write a file for each kind of node and edge into `folder`, and return the command that imports them."""
    publication = pl.DataFrame(
        {KEY: PUBLICATION, "project": project, "build": build, "finished": True, "run": "import"}
    )
    nodes = marked_nodes(tables, project) | {PUBLICATION: publication}
    files = {
        f"{label}.csv": (f"--nodes={MARKER}:{label}", _headed(rows.lazy(), [KEY])) for label, rows in nodes.items()
    }
    for edge, rows in marked_edges(tables).items():
        files["-".join(edge) + ".csv"] = (f"--relationships={edge.type}", _headed(rows, ["source", "target"]))

    checksums = _our_checksums(folder, list(files))
    for name, (_, rows) in files.items():
        content = rows.collect().write_csv().encode()
        checksums.append(_checksum(name, content))
        write_atomically(folder / MANIFEST, "".join(checksums).encode())  # first, so a kill leaves no unlisted file
        write_atomically(folder / name, content)
    write_atomically(folder / MANIFEST, "".join(checksums[-len(files) :]).encode())

    options = ["--multiline-fields=true", f"--array-delimiter=U+{ord(ARRAY_DELIMITER):04X}"]
    inputs = [f"{option}={name}" for name, (option, _) in files.items()]
    command = shlex.join(["neo4j-admin", "database", "import", "full", "neo4j", *options, *inputs])
    return f"cd {shlex.quote(str(folder.absolute()))} && {command}"


def _headed(rows: pl.LazyFrame, ids: list[str]) -> pl.LazyFrame:
    """The rows under headers that give each column's type, with lists as text."""
    columns = rows.collect_schema().items()
    headers = {name: ID_HEADERS[name] if name in ids else f"{name}:{HEADER_TYPES[kind]}" for name, kind in columns}
    return rows.with_columns(pl.col(pl.List(pl.String)).list.join(ARRAY_DELIMITER)).rename(headers)


def _our_checksums(folder: Path, names: list[str]) -> list[str]:
    """The manifest's lines for those of `names` that exist. Any that it does not vouch for is the user's."""
    try:
        manifest = (folder / MANIFEST).read_bytes() if (folder / MANIFEST).exists() else b""
        present = {name: (folder / name).read_bytes() for name in names if (folder / name).exists()}
    except OSError as error:
        raise InputError(error.filename, f"cannot be read ({error.strerror})", "Export to an empty folder.") from error
    for name, content in present.items():
        if _checksum(name, content).encode() not in manifest:
            raise InputError(folder / name, "is not as kgterms wrote it", "Move it, or export to an empty folder.")
    return [_checksum(name, content) for name, content in present.items()]


def _checksum(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {name}\n"
