"""The shape of every model that is trained on a user's words: one small model per word."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from spacy_wsd.features.extractor import Extractor
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH, parse_entry
from spacy_wsd.models.base import Model, description
from spacy_wsd.storage.archive import Archive
from spacy_wsd.targets.batch import WORDNET_POS, Targets
from spacy_wsd.targets.terms import TermFinder
from spacy_wsd.text.tokens import Tokens

T = TypeVar("T")
W = TypeVar("W", bound="WordsModel")


class WordsModel(Model, Generic[T]):
    """Its archive's `meta["words"]` has, by `word_key`, at least each word's `name` and `forms`.

    It may have the fields of a `Matching` too.
    A target's entry is its word's place there.
    """

    archive_type: ClassVar[type[Archive]]

    def __init__(self, archives: Mapping[str, Archive], digest: str) -> None:
        super().__init__(archives, digest)
        self._learned = self.archive_type.of(archives[self.archive_type.kind])
        self.words: list[dict[str, Any]] = list(self._learned.meta["words"].values())
        self._restored: dict[int, T] = {}

    @classmethod
    def build(
        cls: type[W],
        extractor: Extractor,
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
        meta = {**meta, **description(extractor.spec, extractor.resources), "words": listed}
        learned = cls.archive_type.build(meta, flat)
        return cls.of({**extractor.resources.archives, learned.kind: learned})

    @property
    def learned(self) -> Archive:
        return self._learned

    @cached_property
    def finder(self) -> TermFinder:
        return TermFinder(self.learned.meta["words"])

    def find(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        return self.finder.find(tokens, taken)

    def given(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        return self.finder.given(tokens, taken)

    def entries(self, lemma: str) -> list[int]:
        return [number for number, entry in enumerate(self.finder.entries) if entry.lemma == lemma]

    def parts_of_speech(self, tokens: Tokens, targets: Targets) -> np.ndarray:
        """Each target's index in `PARTS_OF_SPEECH`, by its tag or else its word; or -1."""
        tags = map(WORDNET_POS.get, tokens.pos[targets.parts.firsts].tolist())
        own = (self.finder.entries[entry].pos for entry in targets.entries.firsts)
        pairs = zip(tags, own, strict=True)
        return np.array([PARTS_OF_SPEECH.find(tag or pos or "?") for tag, pos in pairs], int)

    def lemmas(self, targets: Targets) -> list[str]:
        """Each target's word as the user wrote it, without a part of speech."""
        return [parse_entry(self.words[entry]["name"]).lemma for entry in targets.entries.firsts]

    def word_model(self, entry: int) -> T:
        if entry not in self._restored:
            word = self.words[entry]
            arrays = {n: self.learned.array(f"{word['number']}.{n}") for n in word["arrays"]}
            self._restored[entry] = self._restore(word, arrays)
        return self._restored[entry]

    def _restore(self, word: dict[str, Any], arrays: dict[str, np.ndarray]) -> T:
        raise NotImplementedError
