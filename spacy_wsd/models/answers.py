"""The one kind of answer: a word, and a value for each of some candidates.

The values are probabilities for senses and clusters, and weights for collocations.
"""

import struct
from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.targets.batch import Targets

_PAIR = struct.Struct("<id")
_VALUE = itemgetter(1)


class Wording(NamedTuple):
    """What another language's lexicon says of the best sense. A Doc outlasts that lexicon."""

    group: Sequence[int]  # Its synsets, the leading one first.
    synonyms: Sequence[str] = ()
    offensive: bool = False


class Answer(NamedTuple):
    """One target's answer. It is plain data, and a `Doc` keeps it as a plain tuple."""

    word: str  # The lemma of the best candidate, or the user's word.
    pairs: bytes  # A number and a value per candidate.
    labels: Sequence[str] = ()  # What the numbers stand for. Without any, they are synset ids.
    definitions: Sequence[str] = ()  # Of the labels, where there are any.
    model: str = ""  # The digest of the model that gave it.
    # An expression's words that keep a sense: each one's offset in it, its text and its answer.
    parts: Sequence[tuple[int, str, tuple]] = ()
    wording: tuple = ()  # A `Wording`, in languages other than English.

    @staticmethod
    def pack(pairs: Sequence[tuple[int, float]]) -> bytes:
        return b"".join(_PAIR.pack(*pair) for pair in pairs)

    def candidates(self) -> Iterator[tuple[int, float]]:
        return _PAIR.iter_unpack(self.pairs)

    def best(self) -> tuple[int, float]:
        return max(_PAIR.iter_unpack(self.pairs), key=_VALUE)

    def ranked(self) -> list[tuple[int, float]]:
        return sorted(self.candidates(), key=_VALUE, reverse=True)


_PARTS = Answer._fields.index("parts")


class Answers(NamedTuple):
    """A batch's answers, one row per target."""

    words: Sequence[str]
    candidates: Ragged
    values: np.ndarray
    labels: Sequence[Sequence[str]] = ()
    definitions: Sequence[Sequence[str]] = ()
    wordings: Sequence[tuple] = ()
    # Where a model answers only some of its targets: which these are, and the entry of each.
    rows: np.ndarray | None = None
    entries: np.ndarray | None = None
    parts: Mapping[int, list[tuple[int, str, tuple]]] = {}  # By row.
    # The rows that the model leaves to the next, since none of its senses fits them.
    declined: Sequence[int] = ()

    def answered(self, targets: Targets) -> Targets:
        if self.rows is None or self.entries is None:
            return targets
        return Targets.of(targets.parts.take(self.rows), Ragged.singles(self.entries))

    @classmethod
    def of_labels(
        cls,
        words: Sequence[str],
        labels: Sequence[Sequence[str]],
        values: Sequence[np.ndarray],
        definitions: Sequence[Sequence[str]] = (),
    ) -> "Answers":
        """Each target has a value for every one of its labels."""
        candidates = Ragged.of([range(len(row)) for row in labels])
        return cls(words, candidates, np.concatenate(values), labels, definitions)

    def plain(self, model: str, threshold: float = 0.0) -> list[tuple | None]:
        """Each `Answer` as a tuple; None where no value reaches the threshold."""
        pairs = np.empty(len(self.values), [("number", "<i4"), ("value", "<f8")])
        pairs["number"], pairs["value"] = self.candidates.values, self.values
        data, bounds = pairs.tobytes(), (self.candidates.starts * _PAIR.size).tolist()
        packed = map(data.__getitem__, map(slice, bounds, bounds[1:]))
        labels, definitions = self.labels or repeat(()), self.definitions or repeat(())
        columns = (self.words, packed, labels, definitions, repeat(model), repeat(()))
        rows: list[Any] = list(zip(*columns, self.wordings or repeat(()), strict=False))
        for row, parts in self.parts.items():
            if threshold:
                parts = [part for part in parts if Answer(*part[2]).best()[1] >= threshold]
            rows[row] = (*rows[row][:_PARTS], parts, *rows[row][_PARTS + 1 :])
        if threshold and rows:
            best = np.maximum.reduceat(pairs["value"], self.candidates.starts[:-1])
            for row in np.flatnonzero(best < threshold).tolist():
                rows[row] = None
        return rows
