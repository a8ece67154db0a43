"""Answers as format 1 kept them on a Doc, read as today's."""

import struct
from functools import lru_cache
from typing import Any, NamedTuple

from spacy.tokens import Token

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.resources import Resources
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.models.answers import Answer
from spacy_wsd.storage.archive import Archive, pack_archive
from spacy_wsd.targets.batch import Targets

_REACH = 200  # Tokens to each side, which hold all that a target's collocations were read from.


class Payload(NamedTuple):
    stored: Any

    def upgraded(self, tokens: list[Token], *, is_cluster: bool) -> Answer:
        stored = self.stored
        if isinstance(stored, bytes):  # Senses by number, which they have kept.
            index, pairs = LemmaIndex.bundled(), list(struct.iter_unpack("<if", stored))
            best = max(pairs, key=lambda pair: pair[1])[0]
            synsets = [(index.sense_synsets[sense], chance) for sense, chance in pairs]
            return Answer(index.sense_lemma(best), Answer.pack(synsets))
        if is_cluster:
            return Answer(stored.rpartition(".")[0], Answer.pack([(0, 1.0)]), [stored])
        if isinstance(stored, dict):
            return Answer("", Answer.pack(list(enumerate(stored.values()))), list(stored))
        if isinstance(stored, str):
            return _described(tokens, stored)
        labels, chances, definitions = zip(*stored[1], strict=True)
        return Answer(stored[0], Answer.pack(list(enumerate(chances))), labels, definitions)


def _described(tokens: list[Token], recipe: str) -> Answer:
    """An untrained featurizer left only the names of its features."""
    describer, start = _describer(recipe), max(tokens[0].i - _REACH, 0)
    batch = describer.tokens([tokens[0].doc[start : tokens[-1].i + _REACH].as_doc()])
    parts = Ragged.of([batch.locate(0, [token.i - start for token in tokens])])
    (answer,) = describer.answer(batch, Targets.of(parts, Ragged.of([[0]])), None).plain("")
    return Answer(*answer)


@lru_cache(maxsize=2)
def _describer(recipe: str) -> Any:
    from spacy_wsd.models.per_word.describer import Describer  # SciPy is slow to import.

    lang, listed, _ = recipe.split(" ")
    features = listed.split(",")
    resources = Resources.gather(features, lang).archives if lang == "en" else {}
    blank = Archive.from_bytes(pack_archive({"format": 1, "words": {}}, {}))
    return Describer.of({**resources, "selection": blank}).configured(features, lang)
