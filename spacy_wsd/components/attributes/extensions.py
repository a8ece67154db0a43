"""Registers the attributes under `token._`, `span._` and `doc._`."""

import warnings
from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_wsd.components.attributes import listing, records, senses
from spacy_wsd.text.tokens import HINT


def get_cluster(token: Token) -> str:
    answer = records.read(token, records.CLUSTER)
    return answer.labels[answer.best()[0]] if answer else ""


def get_cluster_score(token: Token) -> float:
    answer = records.read(token, records.CLUSTER)
    return answer.best()[1] if answer else 0.0


def get_collocations(token: Token) -> dict[str, float]:
    answer = records.read(token, records.COLLOCATIONS)
    return {answer.labels[i]: value for i, value in answer.candidates()} if answer else {}


_GETTERS: dict[str, Callable[[Token], Any]] = {
    "sense_key": senses.get_key,
    "sense_id": senses.get_id,
    "sense_lemma": senses.get_lemma,
    "sense_tokens": senses.get_tokens,
    "sense_score": senses.get_score,
    "sense_group": senses.get_group,
    "sense_group_score": senses.get_group_score,
    "sense_candidates": senses.get_candidates,
    "sense_definition": senses.get_definition,
    "synset": senses.get_synset,
    "supersense": senses.get_supersense,
    "collocations": get_collocations,
    "sense_cluster": get_cluster,
    "sense_cluster_score": get_cluster_score,
}


def register_extensions() -> None:
    """Every component does this. Call it yourself to read saved `Doc`s without a pipeline."""
    _register(Token, "sense", senses.get_sense, senses.set_sense)
    for name, getter in _GETTERS.items():
        _register(Token, name, getter)
    for owner in (Doc, Span):
        _register(owner, "senses", listing.get_senses)
    if not Doc.has_extension(HINT):
        Doc.set_extension(HINT, default="")


def _register(owner: Any, name: str, getter: Callable, setter: Callable | None = None) -> None:
    """An extension of that name that someone else has set is left as it is."""
    if not owner.has_extension(name):
        owner.set_extension(name, getter=getter, setter=setter)
    elif not getattr(owner.get_extension(name)[2], "__module__", "").startswith("spacy_wsd."):
        warnings.warn(
            f"{owner.__name__.lower()}._.{name} is an extension of yours, so it does not hold "
            f"spacy-wsd's value. To get that, call {owner.__name__}.remove_extension({name!r}) "
            "and then spacy_wsd.register_extensions().",
            stacklevel=2,
        )
