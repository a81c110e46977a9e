"""Writes docs/commands.md from the commands' own help: `python -m tests.cli.reference`."""

import typer

from kgterms.cli import app
from tests.support import ROOT

PAGE = ROOT / "docs/commands.md"
SHARED = {"--project", "--top", "--all", "--format"}
INTRODUCTION = """# Commands

Every command takes `--project DIR`, or `KGTERMS_PROJECT`. Listings take `--top N` or `--all`, and
`--format table|tsv|csv|json`. Results go to standard output, and progress and warnings to standard error. The exit
status is 1 for an error, and 2 for wrong usage.

`terms` lists 50 terms unless asked, and `related`, `links` and `keywords` 10 for each term or document. Other listings
are cut short only as a table, which also leaves out some columns. TSV and JSON are exact. CSV is for spreadsheets, so
text that would be read as a formula or a date is [protected](review.md).
"""


def commands(group=None, prefix="kgterms"):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def usage(parameter):
    if parameter.param_type_name == "argument":
        name = (parameter.metavar or parameter.name.upper() + "..." * (parameter.nargs < 0)).strip("[]")
        return name if parameter.required else f"[{name}]"
    return f"{parameter.opts[0]} {parameter.metavar or ''}".strip()


def reference():
    sections = [INTRODUCTION]
    for name, command in commands():
        own = [parameter for parameter in command.params if not SHARED & set(parameter.opts)]
        rows = "".join(f"| `{usage(parameter).replace('|', ' or ')}` | {parameter.help} |\n" for parameter in own)
        sections.append(f"## {name}\n\n{command.help}\n" + (f"\n| Takes | Meaning |\n|---|---|\n{rows}" if own else ""))
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
