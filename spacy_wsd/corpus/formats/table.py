"""CSV, TSV and xlsx files as rows under a header."""

import csv
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from spacy_wsd.corpus.lines import MAX_LINE, open_file, read_lines
from spacy_wsd.corpus.problems import OnError
from spacy_wsd.corpus.rows import Row, field_names
from spacy_wsd.errors import InputError

WORKBOOKS = (".xlsx", ".xlsm")
MAX_TITLE_ROWS = 50
MAX_INFLATED = 1 << 28  # Bytes in an unpacked workbook.
MAX_SHEET_ROWS = 1 << 20  # Excel's own limit.

Numbered = Iterator[tuple[int, Sequence[Any]]]


def read_table(path: Path, needs: str, on_error: OnError) -> Iterator[Row]:
    """The rows of every sheet that has a column for the field `needs`."""
    sheets = _sheets(path) if path.suffix.lower() in WORKBOOKS else [("", _delimited(path))]
    found, skipped = False, []
    for sheet, rows in sheets:
        top = list(islice(rows, MAX_TITLE_ROWS + 1))
        at = max(range(len(top)), key=lambda i: len(_fields(top[i][1])), default=None)
        if at is not None and needs in _fields(top[at][1]):
            found = True
            yield from _under_header(path, sheet, chain(top[at:], rows), on_error)
        elif any(_filled(cells) for _, cells in top):
            skipped.append(sheet)
    if not found:
        raise InputError(
            f"{path}: no column is called {needs!r}. Add a header row: text, word and sense for "
            "examples, or word, sense and definition for an inventory."
        )
    for sheet in skipped:
        warnings.warn(
            f"{path}: sheet {sheet!r} has no {needs} column, and is left out.", stacklevel=2
        )


def find_header(lines: Iterable[str]) -> tuple[set[str], str]:
    """The known fields and the separator of the line that is most like a header."""
    tries = ((_fields(line.split(s, 1000)), s) for line in lines for s in ",;\t|")
    return max(tries, key=lambda found: len(found[0]), default=(set(), ","))


def _names(cells: Sequence[Any]) -> tuple[str, ...]:
    return tuple("" if cell is None else str(cell).strip("\ufeff \t\r\n") for cell in cells)


def _fields(cells: Sequence[Any]) -> set[str]:
    return set(field_names(_names(cells)))


def _filled(cells: Sequence[Any]) -> bool:
    return any(_names(cells))


def _under_header(path: Path, sheet: str, rows: Numbered, on_error: OnError) -> Iterator[Row]:
    place, stem = (f"{path}[{sheet}]", f"{path.stem}.{sheet}") if sheet else (path, path.stem)
    number, cells = next(rows)
    header = _names(cells)
    for name in field_names(header).values():
        if header.count(name) > 1:
            raise InputError(f"{place}:{number}: two columns are called {name!r}. Rename one.")
    for number, cells in rows:
        if not _filled(cells) or _names(cells) == header:
            continue
        if not sheet and _filled(cells[len(header) :]):
            on_error(
                f"{place}:{number}: the row has {len(cells)} cells, and the header {len(header)}. "
                "Put double quotes around text that holds the separator."
            )
            continue
        padded = zip(header, chain(cells, [None] * len(header)), strict=False)
        fields = {name: "" if cell is None else cell for name, cell in padded if name}
        yield Row(fields, f"{place}:{number}", f"{stem}.{number}")


def _delimited(path: Path) -> Numbered:
    _, separator = find_header(text for _, text in islice(read_lines(path), MAX_TITLE_ROWS + 1))
    if separator == "\t" and not _quotes_pair_up(path):
        return _parse(path, separator, quoted=False)
    return _parse(path, separator, quoted=True)


def _quotes_pair_up(path: Path) -> bool:
    """Spreadsheets quote the cells of a TSV file. In a script's, a quote is just a character."""
    try:
        return not any(
            "\t" in c and "\n" in c for _, r in _parse(path, "\t", quoted=True) for c in r
        )
    except InputError:
        return False


def _parse(path: Path, separator: str, *, quoted: bool) -> Numbered:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    reader = csv.reader(
        (text for _, text in read_lines(path)),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}:{number}: cannot read this row ({error}). Close each quoted cell, and write "
            'a quote inside one as "".'
        ) from error


def _sheets(path: Path) -> Iterator[tuple[str, Numbered]]:
    from openpyxl import load_workbook

    with open_file(path) as file:
        try:
            with zipfile.ZipFile(file) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_INFLATED:
                    raise ValueError(f"it unpacks to over {MAX_INFLATED >> 20} MB")
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # They are about styles, which are not read.
                book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
        except Exception as error:  # openpyxl has no exception of its own for a damaged file.
            raise _unreadable(path, error) from error
        for sheet in book.worksheets:
            yield sheet.title, _sheet_rows(path, sheet)


def _sheet_rows(path: Path, sheet: Any) -> Numbered:
    sheet.reset_dimensions()  # Some programs write the wrong size.
    try:
        for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            if number > MAX_SHEET_ROWS:
                raise ValueError(f"a sheet has over {MAX_SHEET_ROWS:,} rows")
            yield number, cells
    except Exception as error:
        raise _unreadable(path, error) from error


def _unreadable(path: Path, error: Exception) -> InputError:
    return InputError(f"{path}: cannot read this workbook ({error}). Save it as CSV (UTF-8).")
