"""Ids for new concepts, from a range that the ontology's editors have set aside."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from kgterms.errors import InputError, KgtermsError
from kgterms.exports.files import delimited, write_atomically
from kgterms.exports.iris import OBO, checked_iri
from kgterms.exports.vocabulary import Vocabulary


@dataclass(frozen=True)
class IdRange:
    namespace: str
    numbers: range
    digits: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `EX:0001000-0001999`, which stands for OBO IRIs, or `https://example.org/C1000-1999`."""
        parts = re.fullmatch(r"(?:([A-Za-z][A-Za-z0-9]*):|(\w+://.*\D))(\d+)-(?:\1:)?(\d+)", text.strip())
        if not parts or int(parts[3]) > int(parts[4]):
            raise KgtermsError(f"--id-range {text!r} is not a range. Write it as EX:0001000-0001999.")
        prefix, namespace, first, last = parts.groups()
        namespace = checked_iri(namespace or f"{OBO}{prefix}_", "--id-range")
        return cls(namespace, range(int(first), int(last) + 1), len(first))

    def iri(self, number: int) -> str:
        return f"{self.namespace}{number:0{self.digits}}"


def assign_iris(vocabulary: Vocabulary, terms: Sequence[int], id_range: IdRange) -> dict[int, str]:
    """Each term keeps the IRI that the ledger gave it in this namespace, or takes the first that nothing has had."""
    ledger = _read_ledger(vocabulary.ledger)
    given = {term_id: iri for iri, term_id in ledger.items() if iri.startswith(id_range.namespace)}
    for merged_id, term in vocabulary.chosen(vocabulary.tables.redirects).select("id", "term").sort("id").iter_rows():
        if merged_id in given:
            given.setdefault(vocabulary.entries[term].id, given[merged_id])
    taken = ledger.keys() | set(vocabulary.tables.concepts["iri"])
    free = (iri for iri in map(id_range.iri, id_range.numbers) if iri not in taken)
    waiting = [term_id for term in terms if (term_id := vocabulary.entries[term].id) not in given]
    minted = dict(zip(waiting, free, strict=False))
    if len(minted) < len(waiting):
        raise KgtermsError(f"--id-range has {len(minted)} free ids for {len(waiting)} new terms. Give a wider range.")
    if minted and vocabulary.ledger:
        rows = sorted([*ledger.items(), *((iri, term_id) for term_id, iri in minted.items())])
        write_atomically(vocabulary.ledger, delimited(rows, "\t").encode())
    given |= minted
    return {term: given[vocabulary.entries[term].id] for term in terms}


def _read_ledger(path: Path | None) -> dict[str, str]:
    """The term id that each IRI was given to."""
    if not path or not path.exists():
        return {}
    try:
        return dict(line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if line)
    except ValueError as error:
        raise InputError(path, "a line is not an IRI, a tab and a term's id", "Restore or repair the file.") from error
