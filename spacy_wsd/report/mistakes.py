"""What `--errors` writes: a table that can be corrected and trained on, or a page."""

import csv
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from spacy_wsd.corpus.corrections import as_text
from spacy_wsd.corpus.formats.jsonl import json_line
from spacy_wsd.errors import InputError
from spacy_wsd.evaluation.mistakes import PROBLEMS, Mistake
from spacy_wsd.report.pages import macros
from spacy_wsd.storage.files import replacing, writing
from spacy_wsd.tables import printable

_COLUMNS = "text word sense answer score problem source id offset end form".split()
_SUFFIXES = ("", ".csv", ".tsv", ".txt", ".xlsx", ".jsonl", ".html", ".htm")


def check_format(path: Path | None) -> None:
    """Before the work, which may be long."""
    if path and path.is_dir():
        raise InputError(f"{path} is a folder. Name a file for the errors.")
    if path and path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"{path}: errors are written as .csv, .tsv, .xlsx, .jsonl or .html.")


def write_mistakes(path: Path, mistakes: Sequence[Mistake]) -> str:
    """Returns a line that tells what was written."""
    counts = Counter(mistake.problem for mistake in mistakes)
    summary = ", ".join(f"{problem}: {counts[problem]:,}" for problem in PROBLEMS)
    suffix, rows = path.suffix.lower(), map(_row, mistakes)
    if suffix == ".xlsx":
        _write_workbook(path, list(rows))
    else:
        with writing(path) as file:
            if suffix in (".html", ".htm"):
                file.write(macros("mistakes").page(mistakes, summary))
            elif suffix == ".jsonl":
                file.writelines(json_line(dict(zip(_COLUMNS, row, strict=True))) for row in rows)
            else:
                file.write("\ufeff")  # Without it, Excel does not read UTF-8.
                table = csv.writer(file, delimiter="\t" if suffix in (".tsv", ".txt") else ",")
                table.writerows([_COLUMNS, *rows])
    return f"Wrote the errors to {path} ({summary})."


def _row(m: Mistake) -> list[object]:
    cells = [m.text, m.word, "|".join(m.senses), m.answer, round(m.score, 3), m.problem, m.source]
    cells += [m.id, m.start, m.end, m.text[m.start : m.end]]
    return [
        as_text(printable(cell).encode(errors="replace").decode())
        if isinstance(cell, str)
        else cell
        for cell in cells
    ]


def _write_workbook(path: Path, rows: list[list[object]]) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet("errors")
    sheet.column_dimensions["A"].width = 100
    for row in (_COLUMNS, *rows):
        sheet.append(row)
    with replacing(path) as scratch:
        book.save(scratch)
