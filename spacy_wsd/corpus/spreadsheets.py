"""Writes the tables that a user edits and gives back. Their cells stay text in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from spacy_wsd.corpus.rows import Row
from spacy_wsd.errors import InputError
from spacy_wsd.storage.files import replacing

SUFFIXES = (".csv", ".tsv", ".xlsx")
# A spreadsheet would run a cell that begins so. It is written with one more apostrophe.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_UNWRITABLE = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")  # In a workbook's XML.
_WIDTHS = {"text": 100, "definition": 40, "words": 40, "sense": 28, "answer": 28, "source": 28}


def check_name(path: Path | None, suffixes: Sequence[str] = SUFFIXES) -> None:
    """Before the work, which may be long."""
    if path and path.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    if path and path.suffix.lower() not in suffixes:
        endings = f"{', '.join(suffixes[:-1])} or {suffixes[-1]}"
        raise InputError(f"{path}: give the file a name that ends in {endings}.")


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    check_name(path)
    suffix, cells = path.suffix.lower(), ([*map(_guarded, row)] for row in chain([header], rows))
    with replacing(path) as scratch:
        if suffix == ".xlsx":
            _write_workbook(scratch, header, cells)
            return
        # Without the byte-order mark, Excel does not read UTF-8.
        with scratch.open("w", encoding="utf-8-sig", newline="") as file:
            # Without quotes, a spreadsheet may start a new cell at a semicolon in the text.
            dialect = "excel" if suffix == ".csv" else "excel-tab"
            csv.writer(file, dialect, quoting=csv.QUOTE_NONNUMERIC).writerows(cells)


def unguarded(row: Row) -> Row:
    """A row of such a table, without the apostrophes that were put before formulas."""

    def plain(cell: Any) -> Any:
        return cell.removeprefix("'") if isinstance(cell, str) and _FORMULA.match(cell) else cell

    return row._replace(fields={name: plain(cell) for name, cell in row.fields.items()})


def _guarded(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    cell = _UNWRITABLE.sub(" ", cell)  # One for one, so that offsets hold.
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _write_workbook(path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet("examples")
    sheet.freeze_panes = "A2"
    for column, name in zip(ascii_uppercase, header, strict=False):
        sheet.column_dimensions[column].width = _WIDTHS.get(name, 14)
    for row in rows:
        sheet.append([None if cell == "" else cell for cell in row])
    book.save(path)
