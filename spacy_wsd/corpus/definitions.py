"""A user's senses with their definitions, from a table or JSONL."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from spacy_wsd.corpus.detection import format_of
from spacy_wsd.corpus.formats.jsonl import read_jsonl
from spacy_wsd.corpus.formats.table import read_table
from spacy_wsd.corpus.lines import UTF8
from spacy_wsd.corpus.problems import OnError, gathering, reporting
from spacy_wsd.corpus.rows import Row, to_labels
from spacy_wsd.corpus.sources import Source
from spacy_wsd.errors import InputError
from spacy_wsd.text.spelling import caseless


class InventoryEntry(NamedTuple):
    word: str
    sense: str
    definition: str
    forms: tuple[str, ...] = ()


def read_inventory(
    source: str | Path | Iterable[Sequence[Any]], encoding: str = UTF8
) -> list[InventoryEntry]:
    """One entry per word and sense, in order, from a file or from rows of an entry's fields."""
    entries: dict[tuple[str, str], InventoryEntry] = {}
    spellings: dict[str, str] = {}
    with gathering() as on_error:
        if isinstance(source, str | Path):
            name, rows = source, _rows(Source(Path(source), encoding), "definition", on_error)
        else:
            name, rows = "The inventory", _listed(source)
        for row in rows:
            with reporting(row.source, on_error):
                entry = _entry(row)
                entry = entry._replace(word=spellings.setdefault(caseless(entry.word), entry.word))
                first = entries.setdefault(entry[:2], entry)
                if first.definition != entry.definition:
                    raise InputError(
                        f"sense {entry.sense!r} of {entry.word!r} has another definition above. "
                        "Keep one, or rename this sense."
                    )
                forms = tuple(dict.fromkeys(first.forms + entry.forms))
                entries[entry[:2]] = first._replace(forms=forms)
    if not entries:
        raise InputError(f"{name}: there are no senses. Add a row for each sense of each word.")
    return list(entries.values())


def is_inventory(path: Path, encoding: str = UTF8) -> bool:
    """Whether this is a file that has definitions and no example texts."""
    source = Source(path, encoding)
    return not source.is_pipe and not _has(source, "text") and _has(source, "definition")


def _has(source: Source, field: str) -> bool:
    with suppress(InputError):  # Whichever reader is chosen will report it.
        if format_of(source) in ("table", "jsonl"):
            row = next(_rows(source, field, lambda _: None), None)
            return row is not None and row.has(field)
    return False


def _rows(source: Source, needs: str, on_error: OnError) -> Iterator[Row]:
    if format_of(source) == "jsonl":
        return read_jsonl(source, on_error)
    return read_table(source, needs, on_error)


def _listed(rows: Iterable[Sequence[Any]]) -> Iterator[Row]:
    for number, row in enumerate(rows, 1):
        values = (list(value) if isinstance(value, tuple | set) else value for value in row)
        yield Row(
            dict(zip(InventoryEntry._fields, values, strict=False)), f"Inventory row {number}", ""
        )


def _entry(row: Row) -> InventoryEntry:
    word = row.label("lemma") or row.label("word")
    values = {"word": word, "sense": row.label("sense"), "definition": row.label("definition")}
    for field, value in values.items():
        if not value:
            raise InputError(f"there is no {field}. Give a word, a sense and a definition.")
    forms = "|".join(row.labels("forms")).replace(",", "|").replace(";", "|")
    return InventoryEntry(**values, forms=to_labels(forms, "forms"))
