"""The shape of every model that is trained on a user's words: one small model per word."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.corpus.gold import split_word
from spacy_wsd.features.examples import word_of
from spacy_wsd.features.targets import marked
from spacy_wsd.features.terms import Occurrences, Terms, word_key
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.storage import Archive

M = TypeVar("M")
W = TypeVar("W", bound="WordArchive")


class WordArchive(Archive, Generic[M]):
    """`meta["words"]` has, by `word_key`, at least each word's `name` and `forms`."""

    @classmethod
    def of(
        cls: type[W],
        meta: Mapping[str, Any],
        words: Mapping[str, Mapping[str, Any]],
        arrays: Sequence[Mapping[str, np.ndarray]],
    ) -> W:
        """`arrays` has each word's own, in the order of `words`."""
        listed = {
            key: {**word, "number": number, "arrays": list(arrays[number])}
            for number, (key, word) in enumerate(words.items())
        }
        flat = {f"{n}.{name}": array for n, own in enumerate(arrays) for name, array in own.items()}
        return cls.build({**meta, "words": listed}, flat)

    @property
    def words(self) -> dict[str, dict[str, Any]]:
        return self.meta["words"]

    def occurrences(self, tokens: Tokens, *, given: bool = False) -> Occurrences:
        """The words' occurrences in the text or, if `given`, among the gold instances."""
        if not given:
            return self._terms.find(tokens)
        parts, words = [], []
        for positions, instance in marked(tokens):
            key = word_key(word_of(tokens, positions, instance))
            if (
                known := self._aliases.get(key)
                or split_word(key)[0] in self.words
                and split_word(key)[0]
            ):
                parts.append(positions)
                words.append(known)
        return Occurrences(Ragged.of(parts), words)

    @cached_property
    def _aliases(self) -> dict[str, str]:
        """`art` stands for `art.n`, unless it is a word itself."""
        return {split_word(key)[0]: key for key in self.words} | {key: key for key in self.words}

    @cached_property
    def _terms(self) -> Terms:
        return Terms({key: word["forms"] for key, word in self.words.items()})

    @cached_property
    def _models(self) -> dict[str, M]:
        return {}

    def model(self, key: str) -> M:
        if key not in self._models:
            word = self.words[key]
            arrays = {name: self.array(f"{word['number']}.{name}") for name in word["arrays"]}
            self._models[key] = self._restore(word, arrays)
        return self._models[key]

    def _restore(self, word: dict[str, Any], arrays: dict[str, np.ndarray]) -> M:
        raise NotImplementedError
