"""The output formats of `annotate`."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from spacy.tokens import Doc, Token

from spacy_wsd.components.attributes import records, senses
from spacy_wsd.components.attributes.extensions import get_cluster
from spacy_wsd.corpus.texts import TextRecord
from spacy_wsd.report import senses_page
from spacy_wsd.tables import printable


class Format(NamedTuple):
    document: Callable[[Doc, TextRecord], str]
    header: Callable[[], str] = str
    footer: Callable[[], str] = str


def _row(word: str, sense: str, score: str, definition: str) -> str:
    return printable(f"{word:<18} {sense:<38} {score:<5} {definition}").rstrip() + "\n"


def _table(doc: Doc, _: TextRecord) -> str:
    rows = [
        (s.tokens[0].i, s.text, s.sense, f"{s.score:.2f}", s.definition)
        for s in senses.get_senses(doc)
    ]
    rows += [
        (m[0].i, records.text_of(m), get_cluster(m[0]), "", "")
        for m, _ in records.answers(doc, records.CLUSTER)
    ]
    return "".join(_row(*row[1:]) for row in sorted(rows)) + "\n" * bool(rows)


def _place(tokens: list[Token]) -> dict[str, Any]:
    end = tokens[-1].idx + len(tokens[-1])
    return {"text": records.text_of(tokens), "start": tokens[0].idx, "end": end}


def _jsonl(doc: Doc, record: TextRecord) -> str:
    found: dict[str, list[dict[str, Any]]] = {
        "senses": [
            {
                **_place(s.tokens),
                "lemma": s.lemma,
                "sense": s.sense,
                "key": s.key,
                "score": round(s.score, 4),
            }
            for s in senses.get_senses(doc)
        ]
    }
    if groups := [tokens for tokens, _ in records.answers(doc, records.CLUSTER)]:
        found["clusters"] = [
            {**_place(tokens), "cluster": get_cluster(tokens[0])} for tokens in groups
        ]
    fields = dict(record.fields)
    for name in found.keys() & fields.keys():  # The user's own field of that name is kept too.
        kept = f"input_{name}"
        while kept in fields:
            kept = f"input_{kept}"
        fields[kept] = fields.pop(name)
    line = json.dumps({**fields, "text": record.text, **found}, ensure_ascii=False)
    return line.encode(errors="backslashreplace").decode() + "\n"


def _field(text: str) -> str:
    return printable(text) or "_"


def _misc(token: Token) -> str:
    score = senses.get_score(token)
    values = {
        "Sense": senses.get_sense(token),
        "SenseKey": senses.get_key(token),
        "SenseScore": f"{score:.2f}" if score else "",
        "SenseCluster": get_cluster(token),
        "SpaceAfter": ""
        if token.whitespace_ or token.i + 1 == len(token.doc) or token.nbor().is_space
        else "No",
    }
    return "|".join(
        f"{name}={value}".replace("|", r"\p") for name, value in values.items() if value
    )


def _conllu(doc: Doc, record: TextRecord) -> str:
    lines = [f"# newdoc id = {printable(record.fields.get('id', record.source))}"]
    parsed = doc.has_annotation("DEP")
    for sentence in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
        words = [token for token in sentence if not token.is_space]
        numbers = {token.i: n for n, token in enumerate(words, 1)}
        if not words:
            continue
        lines.append(f"# text = {printable(' '.join(sentence.text.split()))}")
        for token in words:
            # Whitespace tokens are left out, so a word may hang from a higher ancestor.
            head = next((numbers[a.i] for a in token.ancestors if a.i in numbers), 0)
            tree = (str(head), token.dep_ if head else "root") if parsed else ("", "")
            tags = token.lemma_, token.pos_, token.tag_, str(token.morph)
            columns = (str(numbers[token.i]), token.text, *tags, *tree, "", _misc(token))
            lines.append("\t".join(map(_field, columns)))
        lines.append("")
    return "\n".join(lines) + "\n" if len(lines) > 1 else ""


FORMATS = {
    "table": Format(_table, lambda: _row("word", "sense", "score", "definition")),
    "jsonl": Format(_jsonl),
    "conllu": Format(_conllu),
    "html": Format(lambda doc, _: senses_page.passage(doc), senses_page.header, senses_page.footer),
}
