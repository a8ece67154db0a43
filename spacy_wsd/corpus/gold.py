"""Gold senses on a `Doc`, in a form that survives a default `DocBin`.

`doc.spans["gold_senses"]` has one span per answer: its label is the sense, its `id_` the
instance id and its `kb_id_` the word that is being disambiguated (`bank`, or `bank.n` where the
data gives a part of speech). An instance with no known answer has one span with an empty label.
The parts of a separated expression ("turn ... off") lie under one span, and
`doc.spans["gold_gaps"]` has, under the same id, what lies between them.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

GOLD = "gold_senses"
GAPS = "gold_gaps"
# In `doc.user_data`, under keys like an extension's, which `Doc.from_docs` accepts.
CORRECTS: Any = ("._.", "gold_corrects", 0, None)  # For a row of errors: the source it quotes.
_SOURCE = "gold_source"


class Instance(NamedTuple):
    """One occurrence of a word, with every right answer."""

    tokens: tuple[int, ...]
    word: str = ""
    senses: tuple[str, ...] = ()
    id: str = ""


def set_instances(doc: Doc, instances: Iterable[Instance]) -> Doc:
    answers, gaps = [], []
    for tokens, word, senses, name in instances:
        start, end = tokens[0], tokens[-1] + 1
        answers += [Span(doc, start, end, s, kb_id=word, span_id=name) for s in senses or ("",)]
        gaps += [Span(doc, i, i + 1, span_id=name) for i in range(start, end) if i not in tokens]
    doc.spans[GOLD] = answers
    doc.spans.pop(GAPS, None)
    if gaps:
        doc.spans[GAPS] = gaps
    return doc


def get_instances(doc: Doc) -> list[Instance]:
    """The instances of a document, in the order in which they were set."""
    gaps = {(span.id_, span.start) for span in doc.spans.get(GAPS, ())}
    answers: dict[tuple[int, int, str, str], list[str]] = {}
    for span in doc.spans.get(GOLD, ()):
        answers.setdefault((span.start, span.end, span.kb_id_, span.id_), []).append(span.label_)
    return [
        Instance(
            tuple(i for i in range(start, end) if (name, i) not in gaps),
            word,
            _distinct(senses),
            name,
        )
        for (start, end, word, name), senses in answers.items()
    ]


def set_source(doc: Doc, instance: Instance, source: str) -> None:
    doc.user_data[_source_key(doc, instance)] = source


def get_source(doc: Doc, instance: Instance) -> str:
    """The `file:line` that an instance was read from, where its format has lines."""
    return doc.user_data.get(_source_key(doc, instance), "")


def _source_key(doc: Doc, instance: Instance) -> Any:
    return "._.", _SOURCE, doc[instance.tokens[0]].idx, None


def _distinct(senses: Sequence[str]) -> tuple[str, ...]:
    return tuple(sense for sense in dict.fromkeys(senses) if sense)
