"""The explorer: one HTML file that holds its data, its code and Plotly, and may load nothing else."""

import base64
import gzip
import hashlib
import html
import json
from importlib.resources import files
from pathlib import Path
from string import Template

from kgterms.exports.files import write_atomically
from kgterms.exports.report_data import page_data
from kgterms.settings import Settings
from kgterms.tables import Tables

# In the order in which they run, as one module.
SCRIPTS = ("dom", "data", "decisions", "list", "weights", "graph", "terms", "clusters", "proposals", "main")


def write_report(tables: Tables, settings: Settings, output: Path) -> None:
    library = files("plotly").joinpath("package_data/plotly.min.js").read_text(encoding="utf-8")
    script = "\n".join(_asset(f"{name}.js") for name in SCRIPTS)
    data = json.dumps(page_data(tables, settings), ensure_ascii=False, separators=(",", ":"))
    page = Template(_asset("explorer.html")).substitute(
        title=html.escape(settings.title),
        script_hashes=" ".join(map(_policy_hash, (script, library))),
        style=_asset("explorer.css"),
        data=_packed(data),
        library=_packed(library),
        script=script,
    )
    write_atomically(output, page.encode())


def _asset(name: str) -> str:
    return files("kgterms.exports").joinpath("data", name).read_text(encoding="utf-8")


def _packed(text: str) -> str:
    """Small enough to send by mail, and in characters that cannot end an HTML element."""
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=4, mtime=0)).decode()


def _policy_hash(script: str) -> str:
    """What the Content Security Policy needs to let this script, and no other, run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
