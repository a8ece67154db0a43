"""The project's own reviewable data: a header, then a row of tab-separated fields on each line."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from spacy_wsd.errors import InputError
from spacy_wsd.storage.files import writing


def read_tsv(path: Path, header: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each row, after its `file:line`."""
    with path.open(encoding="utf-8-sig") as file:
        rows = (
            (n, line.rstrip("\n").split("\t")) for n, line in enumerate(file, 1) if line.strip()
        )
        if next(rows, (0, []))[1] != list(header):
            raise InputError(f"{path}:1: the header must be {', '.join(header)}, between tabs.")
        for number, fields in rows:
            if len(fields) != len(header):
                raise InputError(f"{path}:{number}: expected {len(header)} fields between tabs.")
            yield f"{path}:{number}", fields


def write_tsv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with writing(path) as file:
        for row in (header, *rows):
            print(*row, sep="\t", file=file)
