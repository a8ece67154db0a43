"""Unlabelled text, streamed from files, folders or standard input."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from spacy.vocab import Vocab

from spacy_wsd.corpus.detection import format_of
from spacy_wsd.corpus.files import list_files
from spacy_wsd.corpus.formats.conllu import Treebank, read_conllu
from spacy_wsd.corpus.formats.docbin import SavedDoc, read_docbin
from spacy_wsd.corpus.formats.exports import with_text
from spacy_wsd.corpus.formats.jsonl import read_jsonl
from spacy_wsd.corpus.formats.table import read_table
from spacy_wsd.corpus.lines import UTF8, Line, first_pieces
from spacy_wsd.corpus.marks import context_column
from spacy_wsd.corpus.problems import OnError, reporting
from spacy_wsd.corpus.rows import Row, field_names
from spacy_wsd.corpus.sources import STDIN, Source, check_encoding
from spacy_wsd.errors import InputError

MAX_PARAGRAPH = 20_000  # Characters.
MAX_TEXT = 1_000_000  # Characters in a record's text: spaCy's default limit.

# Greedy, so each finds the last such place.
_BREAKS = (re.compile(r"(?s).*(?:[.!?][\"'”’)]?\s|[。！？])"), re.compile(r"(?s).*\s"))


class TextRecord(NamedTuple):
    text: str
    fields: dict[str, Any]  # All the others of a JSONL record or a table's row.
    source: str  # `file:line`
    tokenized: Treebank | SavedDoc | None = None  # Where the file has tokens of its own.
    number: int = 0  # Among all that are read, from 1.


def read_texts(
    paths: Sequence[Path], *, on_error: OnError, encoding: str = UTF8, lines: bool = False
) -> Iterator[TextRecord]:
    """Paragraphs and records. A missing path raises at once; all else goes to `on_error`."""
    check_encoding(encoding)
    files = [file for path in paths or [STDIN] for file in list_files(path)]
    each = (_read_file(Source(file, encoding), on_error, lines) for file in files)
    return (record._replace(number=n) for n, record in enumerate(chain.from_iterable(each), 1))


def read_plain(source: Source, on_error: OnError, *, lines: bool) -> Iterator[TextRecord]:
    """The paragraphs of plain text, or each of its `lines`, the blank ones too."""
    return _each_line(source, on_error) if lines else _paragraphs(source, on_error)


def _read_file(source: Source, on_error: OnError, lines: bool) -> Iterator[TextRecord]:
    try:
        kind = format_of(source, lines=lines)
        for record in _read_as(kind, source, on_error, lines):
            if len(record.text) <= MAX_TEXT:
                yield record
            else:
                on_error(f"{record.source}: the text is over {MAX_TEXT:,} characters. Split it.")
    except InputError as error:
        on_error(str(error))


def _read_as(kind: str, source: Source, on_error: OnError, lines: bool) -> Iterator[TextRecord]:
    if kind == "text":
        yield from read_plain(source, on_error, lines=lines)
    elif kind == "jsonl":
        yield from _records(map(with_text, read_jsonl(source, on_error)), on_error)
    elif kind == "table":
        yield from _records(read_table(source, "text", on_error, others_used=False), on_error)
    elif kind == "conllu":
        for part in read_conllu(source, on_error):
            place = f"{source.path}:{part.sentences[0].line}"
            yield TextRecord(part.text, {"id": part.id} if part.id else {}, place, part)
    elif kind == "docbin":
        for number, doc in enumerate(read_docbin(source.path, Vocab()), 1):
            yield TextRecord(doc.text, {}, f"{source.path}:{number}", SavedDoc.of(doc))
    else:
        raise InputError(
            f"{source.path}: this is a benchmark in the {kind} format. Score it with `evaluate`, "
            "or `convert` it to a .spacy file and label that."
        )


def _records(rows: Iterable[Row], on_error: OnError) -> Iterator[TextRecord]:
    for row in rows:
        with reporting(row.source, on_error):
            text = row.text()
            if sentence := context_column(row):
                text = row.fields[sentence]
            yield TextRecord(text, other_fields(row, sentence), row.source)


def other_fields(row: Row, text: str | None = None) -> dict[str, Any]:
    """All but the one that has the text, which `text` may name."""
    name = text or field_names(tuple(row.fields)).get("text")
    return {key: _plain(value) for key, value in row.fields.items() if key != name}


def beside(fields: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """A user's fields and ours. One of theirs with a name of ours stays too, as `input_name`."""
    fields = dict(fields)
    for name in [name for name in own if name in fields]:
        kept = f"input_{name}"
        while kept in fields:
            kept = f"input_{kept}"
        fields[kept] = fields.pop(name)
    return {**fields, **own}


def _plain(value: Any) -> Any:
    """A workbook's dates and times as strings, so that every record can be written as JSON."""
    return value if isinstance(value, str | int | float | list | dict | None) else str(value)


def _each_line(source: Source, on_error: OnError) -> Iterator[TextRecord]:
    for line in first_pieces(source.lines()):
        with reporting(place := f"{source.path}:{line.number}", on_error):
            yield TextRecord(source.checked(line.whole()).rstrip("\r\n"), {}, place)


def _paragraphs(source: Source, on_error: OnError) -> Iterator[TextRecord]:
    held: list[str] = []
    size, start, unfinished = 0, "", ""
    for line in chain(source.lines(), [Line(0, "")]):
        place, text = f"{source.path}:{line.number}", unfinished
        with reporting(place, on_error):
            text += source.checked(line.text)
        if held and (not text.strip() or size + len(text) > MAX_PARAGRAPH):
            yield TextRecord(" ".join(held), {}, start)
            held, size = [], 0
        *pieces, last = _cut(text)
        yield from (TextRecord(piece.strip(), {}, place) for piece in pieces if piece.strip())
        unfinished = last if line.is_cut else ""
        if last.strip() and not line.is_cut:
            start = start if held else place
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
