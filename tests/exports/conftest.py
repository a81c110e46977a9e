import pytest

from kgterms.exports.formats import ExportOptions, export
from tests.exports.samples import SETTINGS, sample


@pytest.fixture
def exported(tmp_path):
    """Export the sample, or other tables, and return the file."""

    def run(format, name, tables=None, settings=SETTINGS, **options):
        tables = sample() if tables is None else tables
        ledger = tmp_path / "ledger.tsv"
        return export(format, tables, settings, tmp_path / name, ExportOptions(**options), ledger=ledger)[0]

    return run
