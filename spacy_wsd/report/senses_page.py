"""Draws senses over the text, with definitions and alternatives on hover or focus."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy.tokens import Doc, Token

from spacy_wsd.components.attributes import records, senses
from spacy_wsd.components.attributes.extensions import get_cluster
from spacy_wsd.errors import check_choice
from spacy_wsd.report.pages import macros

_ALTERNATIVES = 4
_UNSURE = 0.6


class Html(str):
    """HTML that Jupyter shows inline."""

    def _repr_html_(self) -> str:
        return str(self)


class _Piece(NamedTuple):
    text: str
    label: str = ""
    style: str = ""
    choices: tuple[tuple[str, str, str], ...] = ()  # Sense, probability, definition.
    note: str = ""


def render(docs: Doc | Iterable[Doc], *, page: bool = False, view: str = "labels") -> Html:
    """HTML for one or more Docs: a fragment with its own styles or, with `page`, a whole page.

    The `reading` view leaves the text as it is, and shows a word's definition on a click.
    """
    check_choice("view", view, ["labels", "reading"])
    body = "".join(passage(doc, view) for doc in ([docs] if isinstance(docs, Doc) else docs))
    if page:
        return Html(header(view) + body + footer())
    return Html(f"{macros('senses').style()}{macros('senses').legend(view)}{body}")


def header(view: str) -> str:
    return str(macros("senses").header(view))


def footer() -> str:
    return "</body></html>\n"


def passage(doc: Doc, view: str) -> str:
    return str(macros("senses").passage(_pieces(doc), view))


def _pieces(doc: Doc) -> Iterator[_Piece]:
    start = 0
    while start < len(doc):
        token, end = doc[start], start + 1
        name = records.SENSE if senses.get_sense(token) else records.CLUSTER
        members = {member.i for member in records.members(token, name)}
        while end in members:
            end += 1
        yield _labelled(token, doc[start:end].text) if members else _Piece(token.text)
        yield _Piece(doc[end - 1].whitespace_)
        start = end


def _labelled(token: Token, text: str) -> _Piece:
    candidates = senses.get_candidates(token)[:_ALTERNATIVES]
    if not candidates:
        return _Piece(text, get_cluster(token))
    definitions = senses.candidate_definitions(token, _ALTERNATIVES)
    choices = tuple((s, f"{p:.0%}", d) for (s, p), d in zip(candidates, definitions, strict=True))
    (sense, chance), group, notes = candidates[0], senses.get_group(token), []
    if group:  # Doubt between shades of one meaning is no reason to warn.
        chance = senses.get_group_score(token)
        notes.append(f"Meaning group: {group}, {chance:.0%}.")
        notes += [] if senses.get_key(token) else ["WordNet 3.0 lacks this sense."]
        notes += ["Offensive."] * senses.get_meaning(token).offensive
    return _Piece(text, sense, "wsd-unsure" * (chance < _UNSURE), choices, " ".join(notes))
