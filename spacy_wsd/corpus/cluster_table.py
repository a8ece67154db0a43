"""The table in which a user names clusters: a row for each, and then one for each occurrence.

An occurrence has the sense of its cluster's row, unless it has one of its own. Only the `cluster`
column ties them together, so the rows may be sorted.
"""

import re
from collections.abc import Iterator
from itertools import chain, filterfalse, islice
from typing import NamedTuple

from spacy_wsd.corpus.problems import OnError, reporting
from spacy_wsd.corpus.rows import Row, field_names, plain_name
from spacy_wsd.corpus.spreadsheets import unguarded
from spacy_wsd.errors import InputError
from spacy_wsd.text.spelling import caseless

_ID = re.compile(r".+\.\d+")


class ClusterRow(NamedTuple):
    """A cluster has the fields up to `text`. An occurrence has `cluster`, and `text` onwards."""

    cluster: str
    sense: str = ""
    size: int | str = ""
    definition: str = ""
    words: str = ""
    text: str = ""
    word: str = ""
    form: str = ""
    start: int | str = ""
    end: int | str = ""
    score: float | str = ""


def with_cluster_senses(rows: Iterator[Row], on_error: OnError) -> Iterator[Row]:
    """Of such a table, the occurrences that have a sense. Other files' rows stay as they are."""
    held = list(islice(rows, 1))
    if held and _column(held[0]) and held[0].has("sense") and held[0].has_word:
        held += rows
        if any(not _is_occurrence(row) and _ID.fullmatch(_cluster(row)) for row in held):
            held = _named(list(map(unguarded, held)), on_error)
    yield from chain(held, rows)


def _column(row: Row) -> str | None:
    return next((name for name in row.fields if plain_name(name) == "cluster"), None)


def _cluster(row: Row) -> str:
    return str(row.fields.get(_column(row) or "") or "").strip()


def _is_occurrence(row: Row) -> bool:
    return any(row.get(field) not in (None, "") for field in ("word", "lemma", "offset"))


def _named(rows: list[Row], on_error: OnError) -> list[Row]:
    occurrences = list(filter(_is_occurrence, rows))
    used = {caseless(_cluster(row)) for row in occurrences}
    senses: dict[str, str] = {}
    for row in filterfalse(_is_occurrence, rows):
        with reporting(row.source, on_error):
            cluster, sense = _cluster(row), row.label("sense")
            if sense and caseless(cluster) not in used:
                raise InputError(
                    f"no occurrence is in a cluster {cluster!r}. Leave `cluster` as it was. "
                    "Put a cluster's name in `sense`, or empty that to drop the cluster."
                )
            if cluster and senses.setdefault(caseless(cluster), sense) != sense:
                raise InputError(
                    f"the cluster {cluster!r} has another sense above. Keep one row for it. To "
                    "merge clusters, give them the same sense."
                )
    named = []
    for row in occurrences:
        own = row.get("sense")
        if own is None or not str(own).strip():
            own = senses.get(caseless(cluster := _cluster(row)), "")
            if cluster and not own and not _ID.fullmatch(cluster):
                on_error(f"{row.source}: {cluster!r} is no cluster's id. Put a name in `sense`.")
        if own != "":
            column = field_names(tuple(row.fields)).get("sense", "sense")
            named.append(row._replace(fields={**row.fields, column: own}))
    if not named:
        on_error(f"{rows[0].source}: no cluster has a name. Write those to keep in `sense`.")
    return named
