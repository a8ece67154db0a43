"""Which of a table's first rows is its header, with titles above it and data below."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from spacy_wsd.corpus.rows import field_names

SEPARATORS = ",;\t|"
MAX_TITLE_ROWS = 50

# The end of a sentence (which "No." is not), a separator, or four words.
_PROSE = re.compile(rf"...[.!?。]$|[{SEPARATORS}]|\s\S+\s+\S+\s")


def cell_texts(cells: Sequence[Any]) -> tuple[str, ...]:
    return tuple("" if cell is None else str(cell).strip("\ufeff \t\r\n") for cell in cells)


def line_cells(line: str, separator: str) -> tuple[str, ...]:
    """The cells of a line, if it is a header. In data, quotes may hide a separator."""
    return tuple(cell.strip('"') for cell in cell_texts(line.split(separator, 1000)))


def header_row(rows: Iterable[Sequence[Any]], needs: str) -> int | None:
    """The index of the header, which has a column for the field `needs`.

    Titles and data may hold a column's name too, such as "Example". So a header has more of them
    than any row above, and either reads as names or is the widest row so far. To make a mere title
    of a row that could be the header, it must do both, or be known names alone.
    """
    found, best, widest = None, (0, False), 0
    for i, names in enumerate(map(cell_texts, rows)):
        rank, width = _rank(names, needs), max((n for n, s in enumerate(names, 1) if s), default=0)
        if rank > best and needs in (fields := field_names(names)):
            has_word = "word" in fields or "lemma" in fields
            signs = has_word or not any(map(_PROSE.search, names)), width > widest
            is_plain = (has_word or needs in names) and {*names} <= {*fields.values(), ""}
            if is_plain or (any(signs) if found is None else all(signs)):
                if needs in names:  # No title is just `text`.
                    return i
                found = i
        best, widest = max(best, rank), max(widest, width)
    return found


def find_dialect(lines: Sequence[str], needs: str) -> tuple[str, bool]:
    """The header's separator, and whether the header has a space after it."""
    separators = [
        max(SEPARATORS, key=lambda separator: _rank(line_cells(line, separator), needs))
        for line in lines
    ]
    at = header_row(map(line_cells, lines, separators), needs)
    if at is None:
        return SEPARATORS[0], False
    unquoted = lines[at].split('"')[::2]
    return separators[at], any(f"{separators[at]} " in part for part in unquoted)


def _rank(names: tuple[str, ...], needs: str) -> tuple[int, bool]:
    return len(set(field_names(names).values())), needs in names
