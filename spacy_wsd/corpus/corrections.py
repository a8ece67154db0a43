"""The table that `--errors` writes, read back: its rows replace the examples that they quote."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from spacy.tokens import Doc

from spacy_wsd.corpus.gold import CORRECTS, Instance, get_instances, get_source, set_instances
from spacy_wsd.corpus.problems import warn_about
from spacy_wsd.corpus.rows import Row, plain_name
from spacy_wsd.corpus.spreadsheets import unguarded
from spacy_wsd.tables import printable

_OWN_COLUMNS = {"answer", "score", "source"}  # Two of them and `problem` mark such a table.
_REACH = 200  # Words to each side, which is more than any feature reads.
_LETTERS = 150  # To each side, by which an example is known again.
_NEW = "A row of a table of errors matches no example's text, so it is added as a new one, in"


def excerpt(doc: Doc, instance: Instance) -> tuple[str, int, int]:
    """An instance's context as a cell keeps it, and where the instance starts and ends in that."""
    first, last = instance.tokens[0], instance.tokens[-1]
    before, own = doc[max(first - _REACH, 0) : first].text_with_ws, doc[first : last + 1]
    after = doc[last].whitespace_ + doc[last + 1 : last + 1 + _REACH].text
    before, word, after = (re.sub(r"\s+", " ", printable(t)) for t in (before, own.text, after))
    before = before.lstrip()
    return before + word + after.rstrip(), len(before), len(before + word)


def quoted_source(row: Row) -> str | None:
    """None unless the row is of such a table."""
    return str(row.fields.get("source", "")) if _are_own(tuple(row.fields)) else None


@lru_cache(maxsize=64)
def _are_own(columns: tuple[str, ...]) -> bool:
    names = set(map(plain_name, columns))
    return "problem" in names and len(names & _OWN_COLUMNS) > 1


def from_spreadsheet(row: Row) -> Row:
    """Any table's row. One of errors loses the apostrophes that were put before formulas."""
    return row if quoted_source(row) is None else unguarded(row)


def as_example(row: Row) -> Row:
    """A correction without the model's answer."""
    return row._replace(fields={k: v for k, v in row.fields.items() if plain_name(k) != "answer"})


def corrected(docs: Sequence[Doc]) -> list[Doc]:
    """The documents with one instance in each place that a correction among them quotes."""
    rows = [(doc, one) for doc in docs if CORRECTS in doc.user_data for one in get_instances(doc)]
    if not rows:
        return list(docs)
    # A table may quote the rows of an earlier one, and then comes after it.
    placed = [(_place(*row), row) for row in rows]
    quoted = {(place, _file_name(doc.user_data[CORRECTS])) for place, (doc, _) in placed}
    placed.sort(key=lambda one: (one[0], _file_name(get_source(*one[1]))) not in quoted)
    latest, originals = dict(placed), set()
    result, changed = [], []
    for doc in docs:
        instances, kept = get_instances(doc), []
        for instance in instances:
            other, correction = latest.get(place := _place(doc, instance), (doc, instance))
            if CORRECTS not in doc.user_data:
                originals.add(place)
            if other is doc:
                kept.append(instance)
            elif set(correction.senses) != set(instance.senses):
                changed.append(get_source(doc, instance) or instance.id)
        result.append(doc if kept == instances else set_instances(doc.copy(), kept))
    warn_about(changed, "A table of errors corrects the sense of")
    if originals:
        warn_about([get_source(*row) for at, row in latest.items() if at not in originals], _NEW)
    return result


def _place(doc: Doc, instance: Instance) -> tuple[str, str]:
    """The nearest letters and digits, which outlast a cut of the text and an editor's quotes."""
    text, start, _ = excerpt(doc, instance)
    before, after = (
        re.sub(r"\W+", "", unicodedata.normalize("NFKD", part))
        for part in (text[:start], text[start:])
    )
    return before[-_LETTERS:], after[:_LETTERS]


def _file_name(source: str) -> str:
    return re.split(r"[/\\]", source.rpartition(":")[0])[-1]
