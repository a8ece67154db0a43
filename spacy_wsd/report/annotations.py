"""The output formats of `annotate`."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from spacy.tokens import Doc, Token

from spacy_wsd.components.attributes import records
from spacy_wsd.components.attributes.extensions import get_cluster, get_cluster_score
from spacy_wsd.components.attributes.listing import Sense, get_senses
from spacy_wsd.corpus.formats.jsonl import json_line
from spacy_wsd.corpus.texts import TextRecord, beside
from spacy_wsd.report import conllu, senses_page
from spacy_wsd.tables import printable


class Format(NamedTuple):
    document: Callable[[Doc, TextRecord], str]
    header: Callable[[], str] = str
    footer: Callable[[], str] = str


def _row(word: str, sense: str, score: str, group: str, definition: str) -> str:
    return printable(f"{word:<18} {sense:<38} {score:<5} {group:<30} {definition}").rstrip() + "\n"


def _group(sense: Sense) -> str:
    return f"{sense.group} {sense.group_score:.2f}" if sense.group else ""


def _table(doc: Doc, _: TextRecord) -> str:
    rows = [
        (
            s.tokens[0].i,
            s.text,
            s.sense,
            f"{s.score:.2f}",
            _group(s),
            "(offensive) " * s.offensive + s.definition,
        )
        for s in get_senses(doc)
    ]
    rows += [
        (m[0].i, records.text_of(m), get_cluster(m[0]), f"{get_cluster_score(m[0]):.2f}", "", "")
        for m, _ in records.answers(doc, records.CLUSTER)
    ]
    return "".join(_row(*row[1:]) for row in sorted(rows)) + "\n" * bool(rows)


def _place(tokens: list[Token]) -> dict[str, Any]:
    end = tokens[-1].idx + len(tokens[-1])
    return {"text": records.text_of(tokens), "start": tokens[0].idx, "end": end}


def _rounded(sense: Sense) -> dict[str, Any]:
    scores = {name: round(sense[name], 4) for name in ("score", "group_score")}
    return {**sense, **scores, "parts": list(map(_rounded, sense.parts))}


def _jsonl(doc: Doc, record: TextRecord) -> str:
    found = {"senses": list(map(_rounded, get_senses(doc)))}
    if groups := [tokens for tokens, _ in records.answers(doc, records.CLUSTER)]:
        found["clusters"] = [
            {
                **_place(own),
                "cluster": get_cluster(own[0]),
                "score": round(get_cluster_score(own[0]), 4),
            }
            for own in groups
        ]
    return json_line(beside(record.fields, {"text": record.text, **found}))


def _page(view: str) -> Format:
    header = partial(senses_page.header, view)
    return Format(lambda doc, _: senses_page.passage(doc, view), header, senses_page.footer)


FORMATS = {
    "table": Format(_table, lambda: _row("word", "sense", "score", "group", "definition")),
    "jsonl": Format(_jsonl),
    "conllu": Format(conllu.document),
    "html": _page("labels"),
    "reading": _page("reading"),
}
