import json
import logging
import sys

import pytest

from kgterms.cli import main


class Run:
    """Calls the command line's entry point in this process, which spares each call the imports."""

    def __init__(self, monkeypatch, capsys):
        self.monkeypatch, self.capsys = monkeypatch, capsys

    def __call__(self, *arguments, status=0):
        self.monkeypatch.setattr(sys, "argv", ["kgterms", *map(str, arguments)])
        self.monkeypatch.setattr(logging.getLogger("kgterms"), "handlers", [])
        with pytest.raises(SystemExit) as exited:
            main()
        out, self.messages = self.capsys.readouterr()
        assert (exited.value.code or 0) == status, self.messages
        return out

    def rows(self, *arguments):
        return json.loads(self(*arguments, "--format", "json"))

    def error(self, *arguments):
        assert self(*arguments, status=1) == ""
        [line] = self.messages.splitlines()
        return line


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    return Run(monkeypatch, capsys)


@pytest.fixture
def on_example(run, example, monkeypatch):
    monkeypatch.setenv("KGTERMS_PROJECT", str(example.path))
    return run
