"""CSV, TSV and xlsx files as rows under a header."""

import csv
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

from spacy_wsd.corpus.formats.header import MAX_TITLE_ROWS, cell_texts, find_dialect, header_row
from spacy_wsd.corpus.lines import BAD_BYTES, MAX_LINE, Line, first_pieces, is_text
from spacy_wsd.corpus.problems import OnError, reporting
from spacy_wsd.corpus.rows import Row, field_names, plain_name
from spacy_wsd.corpus.sources import Source
from spacy_wsd.errors import InputError

WORKBOOKS = (".xlsx", ".xlsm")
MAX_INFLATED = 1 << 28  # Bytes in an unpacked workbook.
MAX_SHEET_ROWS = 1 << 20  # Excel's own limit.

Numbered = Iterator[tuple[int, Sequence[Any]]]


def read_table(
    source: Source, needs: str, on_error: OnError, *, others_used: bool = True
) -> Iterator[Row]:
    """The rows of every sheet that has a column for the field `needs`.

    Two columns of one name are an error only where that leaves in doubt which is to be used.
    """
    path, found, skipped = source.path, False, []
    is_workbook = source.suffix in WORKBOOKS
    sheets = _sheets(source) if is_workbook else [("", _delimited(source, needs, on_error))]
    for sheet, rows in sheets:
        top = list(islice(rows, MAX_TITLE_ROWS + 1))
        if (at := header_row((cells for _, cells in top), needs)) is not None:
            found = True
            fields = set(field_names(cell_texts(top[at][1])))
            single = fields - {"sense"} if others_used else {needs}
            yield from _under_header(source, sheet, chain(top[at:], rows), single, on_error)
        elif any(any(cell_texts(cells)) for _, cells in top):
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


def _under_header(
    source: Source, sheet: str, rows: Numbered, single: set[str], on_error: OnError
) -> Iterator[Row]:
    place = f"{source.path}[{sheet}]" if sheet else source.path
    stem = f"{source.stem}.{sheet}" if sheet else source.stem
    number, cells = next(rows)
    header = cell_texts(cells)
    if not is_text("".join(header)):
        raise InputError(f"{place}:{number}: {source.not_text}")
    plain = list(map(plain_name, header))
    for field, name in field_names(header).items():
        if field in single and plain.count(plain_name(name)) > 1:
            raise InputError(f"{place}:{number}: two columns are called {name!r}. Rename one.")
    names = _distinct(header)
    for number, cells in rows:
        written = cell_texts(cells)
        if not any(written) or written == header:
            continue
        with reporting(f"{place}:{number}", on_error):
            source.checked("".join(written))
            if not sheet and any(written[len(header) :]):
                raise InputError(
                    f"the row has {len(cells)} cells, and the header {len(header)}. Put double "
                    "quotes around text that holds the separator."
                )
            if len(cells) > len(names):
                names = _distinct(header + ("",) * (len(cells) - len(header)))
            fields = {
                name: "" if cell is None else cell
                for name, given, cell in zip_longest(names, header, cells)
                if given or cell not in (None, "")
            }
            yield Row(fields, f"{place}:{number}", f"{stem}.{number}")


def _distinct(header: Sequence[str]) -> list[str]:
    """A name for each column: `column_3` where it has none, and `note_2` for a second `note`."""
    names: dict[str, None] = {}
    taken, uses = set(header), Counter[str]()
    for number, given in enumerate(header, 1):
        name = stem = given or f"column_{number}"
        while name in names or (name != given and name in taken):
            uses[stem] += 1
            name = f"{stem}_{uses[stem] + 1}"
        names[name] = None
    return list(names)


def _delimited(source: Source, needs: str, on_error: OnError) -> Numbered:
    source.keep()
    top = [text for _, text in islice(source.lines(), MAX_TITLE_ROWS + 1)]
    separator, spaced = find_dialect(top, needs)
    quoted = separator != "\t" or _quotes_pair_up(source, spaced)
    return _parse(source, separator, on_error, quoted=quoted, spaced=spaced)


def _quotes_pair_up(source: Source, spaced: bool) -> bool:
    """Spreadsheets quote the cells of a TSV file. In a script's, a quote is just a character."""
    faults: list[str] = []
    rows = _parse(source, "\t", faults.append, quoted=True, spaced=spaced)
    return not (any(faults or "\t" in c and "\n" in c for _, row in rows for c in row) or faults)


def _parse(
    source: Source, separator: str, on_error: OnError, *, quoted: bool, spaced: bool
) -> Numbered:
    """With `spaced`, the spaces that open a cell are layout. Otherwise offsets count them."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    last = 0

    def text_of(line: Line) -> str:
        nonlocal last
        last = line.number
        return line.whole().replace("\0", BAD_BYTES)  # Python 3.10's reader stops at a NUL.

    reader = csv.reader(
        map(text_of, first_pieces(source.lines())),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=spaced,
        strict=True,
    )
    while True:
        first = last + 1
        try:
            yield first, next(reader)
        except StopIteration:
            return
        except InputError as error:
            on_error(f"{source.path}:{last}: {error}")
        except csv.Error as error:
            rows = "this row" if first == last else f"from here to line {last}"
            on_error(
                f"{source.path}:{first}: cannot read {rows} ({error}). Close each quoted cell, and "
                'write a quote inside one as "".'
            )


def _sheets(source: Source) -> Iterator[tuple[str, Numbered]]:
    from openpyxl import load_workbook

    path = source.path
    with source.open() as file:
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
