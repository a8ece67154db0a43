"""The table that `--errors` writes, read back: its rows replace the examples that they quote."""

import re
from collections.abc import Sequence
from functools import lru_cache

from spacy.tokens import Doc

from spacy_wsd.corpus.gold import CORRECTS, Instance, get_instances, set_instances
from spacy_wsd.corpus.rows import Row, plain_name
from spacy_wsd.tables import printable

_OWN_COLUMNS = {"answer", "score", "source"}  # Two of them and `problem` mark such a table.
_REACH = 200  # Words to each side, which is more than any feature reads.
_FORMULA = re.compile(r"'*[=+\-@]")


def excerpt(doc: Doc, instance: Instance) -> tuple[str, int, int]:
    """An instance's context as a cell keeps it, and where the instance starts and ends in that."""
    first, last = instance.tokens[0], instance.tokens[-1]
    before, own = doc[max(first - _REACH, 0) : first].text_with_ws, doc[first : last + 1]
    after = doc[last].whitespace_ + doc[last + 1 : last + 1 + _REACH].text
    before, word, after = (re.sub(r"\s+", " ", printable(t)) for t in (before, own.text, after))
    before = before.lstrip()
    return before + word + after.rstrip(), len(before), len(before + word)


def as_text(cell: str) -> str:
    """With an apostrophe before what a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def is_correction(row: Row) -> bool:
    return _are_own(tuple(row.fields))


@lru_cache(maxsize=64)
def _are_own(columns: tuple[str, ...]) -> bool:
    names = set(map(plain_name, columns))
    return "problem" in names and len(names & _OWN_COLUMNS) > 1


def as_example(row: Row) -> Row:
    """A correction without the apostrophes of `as_text`, and without the model's answer."""

    def plain(cell: object) -> object:
        return cell.removeprefix("'") if isinstance(cell, str) and _FORMULA.match(cell) else cell

    own = {name: cell for name, cell in row.fields.items() if plain_name(name) != "answer"}
    return row._replace(fields={name: plain(cell) for name, cell in own.items()})


def corrected(docs: Sequence[Doc]) -> list[Doc]:
    """The documents without the instances that a correction among them stands for."""

    def place(doc: Doc, instance: Instance) -> tuple[str, str]:
        """The nearest words, which every cut of the text has."""
        text, start, _ = excerpt(doc, instance)
        return text[max(start - _REACH, 0) : start], text[start : start + _REACH]

    tables = (doc for doc in docs if CORRECTS in doc.user_data)
    replaced = {place(doc, instance) for doc in tables for instance in get_instances(doc)}
    result = []
    for doc in docs:
        instances = get_instances(doc) if replaced and CORRECTS not in doc.user_data else []
        kept = [instance for instance in instances if place(doc, instance) not in replaced]
        result.append(doc if kept == instances else set_instances(doc.copy(), kept))
    return result
