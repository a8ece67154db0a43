"""Registers the attributes under `token._` and `doc._`."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc, Token

from spacy_wsd.components import records, senses


def get_cluster(token: Token) -> str:
    return records.read(token, records.CLUSTER) or ""


def get_collocations(token: Token) -> dict[str, float]:
    from spacy_wsd.components.collocations import collocations_of  # SciPy is slow to import.

    return collocations_of(token)


_GETTERS: dict[str, Callable[[Token], Any]] = {
    "sense_key": senses.get_key,
    "sense_lemma": senses.get_lemma,
    "sense_tokens": senses.get_tokens,
    "sense_score": senses.get_score,
    "sense_candidates": senses.get_candidates,
    "sense_definition": senses.get_definition,
    "synset": senses.get_synset,
    "supersense": senses.get_supersense,
    "collocations": get_collocations,
    "sense_cluster": get_cluster,
}


def register_extensions() -> None:
    """Every component does this. Call it yourself to read saved `Doc`s without a pipeline."""
    Token.set_extension("sense", getter=senses.get_sense, setter=senses.set_sense, force=True)
    for name, getter in _GETTERS.items():
        Token.set_extension(name, getter=getter, force=True)
    Doc.set_extension("senses", getter=senses.get_senses, force=True)
