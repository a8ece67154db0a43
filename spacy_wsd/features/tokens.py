"""The words of a batch of documents as flat arrays, so that no later step loops over tokens."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property
from typing import TypeVar

import numpy as np
from spacy import attrs
from spacy.strings import get_string_id
from spacy.tokens import Doc

from spacy_wsd.arrays import Ragged, offsets

T = TypeVar("T")

_ATTRIBUTES = [
    *(attrs.ORTH, attrs.LOWER, attrs.LEMMA, attrs.POS, attrs.TAG, attrs.ENT_TYPE),
    *(attrs.SENT_START, attrs.IDX, attrs.LENGTH, attrs.IS_SPACE, attrs.IS_PUNCT),
    *(attrs.IS_STOP, attrs.IS_DIGIT),
]
_STOPS = np.array([get_string_id(mark) for mark in ".!?…。！？।؟"], np.uint64)
_ODD = np.uint64(0x9E3779B97F4A7C15)

# A longer sentence is cut into equal parts, which bounds the work per target.
MAX_SENTENCE = 80


def mix(first: np.ndarray, *others: np.ndarray | np.uint64) -> np.ndarray:
    """One 64-bit hash per row of several `uint64` columns, the same in every process."""
    result = first
    for column in others:
        result = (result ^ (result >> np.uint64(29))) * _ODD + column
    return result


class Memo(dict[int, T]):
    """Remembers a value per kind of token, and forgets all once it holds `LIMIT` of them."""

    LIMIT = 200_000

    def each(self, keys: np.ndarray, compute: Callable[[int], T]) -> list[T]:
        """The value for each key. `compute` gets the position of a key that is new."""
        listed = keys.tolist()
        values = list(map(self.get, listed))
        if None in values:
            if len(self) > self.LIMIT:
                self.clear()
            for i in [i for i, value in enumerate(values) if value is None]:
                value = self.get(listed[i])
                if value is None:
                    value = self[listed[i]] = compute(i)
                values[i] = value
        return values  # type: ignore[return-value]


class Tokens:
    """Documents laid end to end, without whitespace tokens: a line break separates nothing."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        table = np.concatenate([doc.to_array(_ATTRIBUTES) for doc in docs]).T
        self._all_starts = offsets([len(doc) for doc in docs])
        self._kept = np.flatnonzero(table[9] == 0)
        self._marked_starts = np.flatnonzero(table[6] == 1)
        self.table = table = table.take(self._kept, axis=1)
        self.orth, self.lower, self.lemma, self.pos, self.tag, self.entity = table[:6]
        self.offset, self.length = table[7:9].view(np.int64)
        self.is_punct = table[10] == 1
        self.is_content: np.ndarray = table[10:13].sum(axis=0) == 0
        self.doc_starts = np.searchsorted(self._kept, self._all_starts)
        self.doc_ids = np.repeat(np.arange(len(docs)), np.diff(self.doc_starts))

    def __len__(self) -> int:
        return len(self._kept)

    def shuffled(self, moving: np.ndarray, rng: np.random.Generator) -> "Tokens":
        """The same places with the words at the positions `moving` dealt out at random."""
        order = np.arange(len(self))
        order[moving] = rng.permutation(moving)
        dealt = copy(self)
        dealt.orth, dealt.lower = self.orth[order], self.lower[order]
        return dealt

    def without(self, position: int) -> "Tokens":
        """The same places with one word made blank."""
        blanked, kept = copy(self), np.arange(len(self)) != position
        blanked.orth, blanked.lower, blanked.lemma = self.table[:3] * kept
        return blanked

    def fingerprint(self) -> tuple[bytes, bytes]:
        """Equal for two batches only if their words and annotations are."""
        return self.table.tobytes(), self.sentence_starts.tobytes() + self.doc_starts.tobytes()

    def string(self, column: np.ndarray, i: int) -> str:
        return self.docs[self.doc_ids.item(i)].vocab.strings[column.item(i)]

    def text(self, i: int) -> str:
        return self.string(self.orth, i)

    @cached_property
    def indices(self) -> np.ndarray:
        """Each word's `token.i`."""
        return self._kept - self._all_starts[self.doc_ids]

    def locate(self, doc: int, indices: Sequence[int]) -> list[int]:
        """The positions of a document's tokens, leaving out any that is whitespace."""
        wanted = np.add(indices, self._all_starts[doc])
        found = np.searchsorted(self._kept, wanted)
        return found[np.searchsorted(self._kept, wanted, "right") > found].tolist()

    @cached_property
    def follows_stop(self) -> np.ndarray:
        """Whether a word is the first after a full stop or the like."""
        stops = np.cumsum((self.orth[:, None] == _STOPS).any(axis=1))
        words = np.flatnonzero(~self.is_punct)
        result = np.zeros(len(self), bool)
        same_doc = self.doc_ids[words[1:]] == self.doc_ids[words[:-1]]
        result[words[1:]] = (stops[words[1:]] > stops[words[:-1]]) & same_doc
        return result

    @cached_property
    def follows_space(self) -> np.ndarray:
        """Whether a whitespace token, such as a line break, comes before a word."""
        return np.diff(self._kept, prepend=0) > 1

    def follows_blank_line(self, i: int) -> bool:
        before = self.docs[self.doc_ids[i]][int(self.indices[i]) - 1]
        return bool(self.follows_space[i]) and before.text.count("\n") > 1

    def bounds(self, starts: np.ndarray) -> np.ndarray:
        """The positions marked in `starts`, with every document's start and the batch's end."""
        marks = np.append(starts, True)
        marks[self.doc_starts] = True
        return np.flatnonzero(marks)

    @cached_property
    def sentence_starts(self) -> np.ndarray:
        """The pipeline's sentence boundaries or, where it sets none, those of the punctuation."""
        marks = np.append(self.follows_stop & (self.table[6] == 0), False)
        marks[np.searchsorted(self._kept, self._marked_starts)] = True
        bounds = self.bounds(marks[:-1])
        long = np.flatnonzero(np.diff(bounds) > MAX_SENTENCE)
        cuts = [
            start + np.linspace(0, size, -(-size // MAX_SENTENCE) + 1, dtype=int)[1:-1]
            for start, size in zip(bounds[long], np.diff(bounds)[long], strict=True)
        ]
        return np.sort(np.concatenate([bounds, *cuts])) if cuts else bounds

    @cached_property
    def sentence_ids(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.sentence_starts) - 1), np.diff(self.sentence_starts))

    def sentence_of(self, positions: np.ndarray | int) -> tuple[np.ndarray, np.ndarray]:
        """The start and the end of the sentence around each position."""
        ids = self.sentence_ids[positions]
        return self.sentence_starts[ids], self.sentence_starts[ids + 1]

    def doc_of(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The start and the end of the document around each position."""
        ids = self.doc_ids[positions]
        return self.doc_starts[ids], self.doc_starts[ids + 1]

    def around(self, parts: Ragged, reach: int) -> tuple[np.ndarray, np.ndarray]:
        """The start and the end of each target with `reach` words to each side, in its document."""
        start, end = self.doc_of(parts.firsts)
        return np.maximum(parts.firsts - reach, start), np.minimum(parts.lasts + 1 + reach, end)
