"""Unlabelled text, streamed from files, folders or standard input."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from spacy_wsd.corpus.files import format_of, list_files
from spacy_wsd.corpus.formats.jsonl import looks_like_jsonl, parse_jsonl, read_jsonl
from spacy_wsd.corpus.formats.table import read_table
from spacy_wsd.corpus.lines import Line, check_text, open_file, split_lines
from spacy_wsd.corpus.problems import OnError, reporting
from spacy_wsd.corpus.rows import Row, field_names
from spacy_wsd.errors import InputError

MAX_PARAGRAPH = 20_000  # Characters.
MAX_TEXT = 1_000_000  # Characters in a record's text: spaCy's default limit.

_STDIN = Path("-")
# Greedy, so each finds the last such place.
_BREAKS = (re.compile(r"(?s).*(?:[.!?][\"'”’)]?\s|[。！？])"), re.compile(r"(?s).*\s"))


class TextRecord(NamedTuple):
    text: str
    fields: dict[str, Any]  # All the others of a JSONL record or a table's row.
    source: str  # `file:line`


def read_texts(paths: Sequence[Path], *, on_error: OnError) -> Iterator[TextRecord]:
    """Paragraphs and records. A missing path raises at once; all else goes to `on_error`."""
    files = [f for p in paths or [_STDIN] for f in ([p] if p == _STDIN else list_files(p))]
    return chain.from_iterable(_read_file(file, on_error) for file in files)


def _read_file(path: Path, on_error: OnError) -> Iterator[TextRecord]:
    try:
        if path == _STDIN:
            yield from _read_stream(sys.stdin.buffer, Path("<stdin>"), on_error, live=True)
        elif (kind := format_of(path)) == "text":
            with open_file(path) as file:
                yield from _read_stream(file, path, on_error, live=not path.is_file())
        elif kind == "jsonl":
            yield from _records(read_jsonl(path, on_error), on_error)
        elif kind == "table":
            yield from _records(read_table(path, "text", on_error), on_error)
        else:
            on_error(f"{path}: this is {kind} data. Give plain text, JSONL or a table.")
    except InputError as error:
        on_error(str(error))


def _read_stream(
    stream: BinaryIO, path: Path, on_error: OnError, *, live: bool
) -> Iterator[TextRecord]:
    rest = dropwhile(lambda line: not line.text.strip(), split_lines(stream, live=live))
    first = next(rest, Line(1, ""))
    lines = chain([first], rest)
    if looks_like_jsonl(first.text):
        return _records(parse_jsonl(lines, path, on_error), on_error)
    return _paragraphs(lines, path, on_error)


def _records(rows: Iterable[Row], on_error: OnError) -> Iterator[TextRecord]:
    for row in rows:
        with reporting(row.source, on_error):
            text = row.text()
            if len(text) > MAX_TEXT:
                raise InputError(f"the text is longer than {MAX_TEXT:,} characters. Split it.")
            name = field_names(tuple(row.fields))["text"]
            others = {key: _plain(value) for key, value in row.fields.items() if key != name}
            yield TextRecord(text, others, row.source)


def _plain(value: Any) -> Any:
    """A workbook's dates and times as strings, so that every record can be written as JSON."""
    return value if isinstance(value, str | int | float | list | dict | None) else str(value)


def _paragraphs(lines: Iterable[Line], path: Path, on_error: OnError) -> Iterator[TextRecord]:
    held: list[str] = []
    size, start, unfinished = 0, "", ""
    for line in chain(lines, [Line(0, "")]):
        source, text = f"{path}:{line.number}", unfinished
        with reporting(source, on_error):
            text += check_text(line.text)
        if held and (not text.strip() or size + len(text) > MAX_PARAGRAPH):
            yield TextRecord(" ".join(held), {}, start)
            held, size = [], 0
        *pieces, last = _cut(text)
        yield from (TextRecord(piece.strip(), {}, source) for piece in pieces if piece.strip())
        unfinished = last if line.is_cut else ""
        if last.strip() and not line.is_cut:
            start = start if held else source
            held.append(last.strip())
            size += len(held[-1]) + 1


def _cut(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > MAX_PARAGRAPH:
        limit = start + MAX_PARAGRAPH
        found = (pattern.match(text, start + MAX_PARAGRAPH // 2, limit) for pattern in _BREAKS)
        end = next((match.end() for match in found if match), limit)
        yield text[start:end]
        start = end
    yield text[start:]
