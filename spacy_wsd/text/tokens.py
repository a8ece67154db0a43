"""The words of a batch of documents as flat arrays, so that no later step loops over tokens."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import islice
from typing import TypeVar

import numpy as np
from spacy.attrs import IDS
from spacy.strings import get_string_id
from spacy.tokens import Doc

from spacy_wsd.arrays import Ragged, distinct, offsets, ranges, sizes
from spacy_wsd.errors import InputError
from spacy_wsd.text.memo import Memo
from spacy_wsd.text.spelling import term_spelling

T = TypeVar("T")

_ATTRIBUTES = (
    "ORTH LOWER LEMMA POS TAG ENT_TYPE SENT_START IDX LENGTH IS_SPACE IS_PUNCT IS_STOP IS_DIGIT "
    "SHAPE ENT_ID"
).split()
_IDS = [IDS[name] for name in _ATTRIBUTES]
_STOPS = np.array([get_string_id(mark) for mark in ".!?…。！？।؟"], np.uint64)
HINT, _HINT_WORDS = "sense_hint", 50
_CAPITALS: Memo[int] = Memo()


def _hint_table(doc: Doc, hint: object) -> np.ndarray:
    if not isinstance(hint, str):
        raise InputError(f"doc._.{HINT} must be a string, not {hint!r}.")
    words = [match[0] for match in islice(re.finditer(r"\w+|[^\w\s]", hint), _HINT_WORDS)]
    starts: list = [False] * len(words)
    table = Doc(doc.vocab, words, sent_starts=starts).to_array(_IDS).reshape(-1, len(_IDS))
    table[:, _ATTRIBUTES.index("IDX")] += np.uint64(len(doc.text) + 1)
    table[:, _ATTRIBUTES.index("SENT_START")] = ~np.uint64(0)  # spaCy's -1.
    return table


class Tokens:
    """Documents laid end to end, without whitespace tokens: a line break separates nothing.

    A *position* is an index into these arrays. A sentence of over `longest_sentence` words is cut
    into equal parts, which bounds the work per target.
    """

    def __init__(self, docs: Sequence[Doc], longest_sentence: int, *, hints: bool = False) -> None:
        """With `hints`, each document's hint continues its last sentence."""
        self.docs, self.longest_sentence = docs, longest_sentence
        tables = [doc.to_array(_IDS) for doc in docs]
        self.hint_sizes = np.zeros(len(docs), int)
        for i, doc in enumerate(docs if hints else ()):
            if hint := doc.user_data.get(("._.", HINT, None, None)):  # type: ignore[call-overload]
                tables[i] = np.vstack([tables[i], _hint_table(doc, hint)])
                self.hint_sizes[i] = len(tables[i]) - len(doc)
        table = np.concatenate(tables or [np.zeros((0, len(_IDS)), np.uint64)]).T
        self._all_starts = offsets(list(map(len, tables)))
        self._kept = (table[_ATTRIBUTES.index("IS_SPACE")] == 0).nonzero()[0]
        self._marked_starts = (table[_ATTRIBUTES.index("SENT_START")] == 1).nonzero()[0]
        column = {name: own[self._kept] for name, own in zip(_ATTRIBUTES, table, strict=True)}
        self.orth, self.lower, self.lemma = column["ORTH"], column["LOWER"], column["LEMMA"]
        self.pos, self.tag, self.entity = column["POS"], column["TAG"], column["ENT_TYPE"]
        self.shape, self.entity_id = column["SHAPE"], column["ENT_ID"]
        self.offset, self.length = column["IDX"].view(np.int64), column["LENGTH"].view(np.int64)
        self.is_punct = column["IS_PUNCT"] == 1
        self.is_content = (column["IS_PUNCT"] | column["IS_STOP"] | column["IS_DIGIT"]) == 0
        self._sentence_start = column["SENT_START"]
        self.doc_starts = self._kept.searchsorted(self._all_starts)
        self.doc_ids = np.arange(len(docs)).repeat(sizes(self.doc_starts))
        self._respellings: dict[int, str] = {}
        # `by_string`'s results. Each holds its memo, so that no other can get the same id.
        self._last: dict[int, tuple] = {}

    def __len__(self) -> int:
        return len(self._kept)

    @property
    def hint_positions(self) -> list[int]:
        return ranges(self.doc_starts[1:] - self.hint_sizes, self.hint_sizes).tolist()

    def shuffled(self, moving: np.ndarray, rng: np.random.Generator) -> "Tokens":
        """The same places with the words at the positions `moving` dealt out at random."""
        order = np.arange(len(self))
        order[moving] = rng.permutation(moving)
        dealt = copy(self)
        dealt.orth, dealt.lower = self.orth[order], self.lower[order]
        return dealt

    def respelled(self, words: Mapping[int, str]) -> "Tokens":
        """The same places with other words at some positions. `""` makes one blank."""
        changed = copy(self)
        changed.orth, changed.lower, changed.lemma = map(
            np.copy, (self.orth, self.lower, self.lemma)
        )
        changed._respellings = dict(self._respellings)
        for position, word in words.items():
            for column, text in ((changed.orth, word), (changed.lower, word.lower())):
                column[position] = key = get_string_id(text)
                changed._respellings[key] = text
            changed.lemma[position] = 0
        return changed

    def string(self, column: np.ndarray, i: int) -> str:
        key = column.item(i)
        return self._respellings.get(key) or self.docs[self.doc_ids.item(i)].vocab.strings[key]

    def strings(self, column: np.ndarray, positions: np.ndarray) -> list[str]:
        """As `string`, and faster for many."""
        stores = [doc.vocab.strings for doc in self.docs]
        places = zip(column[positions].tolist(), self.doc_ids[positions].tolist(), strict=True)
        return [self._respellings.get(key) or stores[doc][key] for key, doc in places]

    def by_string(
        self, column: np.ndarray, memo: Memo[T], compute: Callable[[str], T]
    ) -> tuple[list[T], np.ndarray]:
        """What follows from each different string of a column, and which of them each word has."""
        if (last := self._last.get(id(memo))) and last[0] is column:
            return last[2:]
        positions, which = distinct(column)
        found = memo.at_once(
            column[positions], lambda new: map(compute, self.strings(column, positions[new]))
        )
        self._last[id(memo)] = column, memo, found, which
        return found, which

    @cached_property
    def capitals(self) -> np.ndarray:
        """0 for a word in lower case, 1 for one with a capital, and 2 for one with several."""
        counts, which = self.by_string(self.shape, _CAPITALS, lambda own: min(own.count("X"), 2))
        return np.array(counts, np.int64)[which]

    def text(self, i: int) -> str:
        return self.string(self.orth, i)

    def gap(self, i: int) -> str:
        """A space, unless a word touches the one before it."""
        return "" if self.offset[i - 1] + self.length[i - 1] == self.offset[i] else " "

    def spelling(self, parts: Sequence[int]) -> str:
        """The `term_spelling` of some words as they stand in the text."""
        return term_spelling("".join(self.gap(i) + self.text(i) for i in parts))

    @cached_property
    def is_tagged(self) -> np.ndarray:
        """Whether each word is in a document that has parts of speech."""
        return np.bincount(self.doc_ids, self.pos > 0, len(self.docs))[self.doc_ids] > 0

    @cached_property
    def indices(self) -> np.ndarray:
        """Each word's `token.i`."""
        return self._kept - self._all_starts[self.doc_ids]

    def locate(self, doc: int, indices: Sequence[int]) -> list[int]:
        """The positions of a document's tokens, leaving out any that is whitespace."""
        wanted = np.add(indices, self._all_starts[doc])
        found = self._kept.searchsorted(wanted)
        return found[self._kept.searchsorted(wanted, "right") > found].tolist()

    @cached_property
    def follows_stop(self) -> np.ndarray:
        """Whether a word is the first after a full stop or the like."""
        stops = np.cumsum((self.orth[:, None] == _STOPS).any(axis=1))
        words = (~self.is_punct).nonzero()[0]
        result = np.zeros(len(self), bool)
        same_doc = self.doc_ids[words[1:]] == self.doc_ids[words[:-1]]
        result[words[1:]] = (stops[words[1:]] > stops[words[:-1]]) & same_doc
        return result

    @cached_property
    def follows_space(self) -> np.ndarray:
        """Whether a whitespace token, such as a line break, comes between a word and the last."""
        follows = sizes(np.concatenate([[0], self._kept])) > 1
        follows[self.doc_starts[self.doc_starts < len(self)]] = False
        return follows

    @cached_property
    def after_blank_lines(self) -> set[int]:
        """The positions of the words that open a paragraph."""
        after = np.flatnonzero(self.follows_space)
        places = zip(
            after.tolist(), self.doc_ids[after].tolist(), self.indices[after].tolist(), strict=True
        )
        return {i for i, doc, index in places if self.docs[doc][index - 1].text.count("\n") > 1}

    def bounds(self, starts: np.ndarray) -> np.ndarray:
        """The positions marked in `starts`, with every document's start and the batch's end."""
        marks = np.concatenate([starts, [True]])
        marks[self.doc_starts] = True
        return marks.nonzero()[0]

    @cached_property
    def sentence_starts(self) -> np.ndarray:
        """The pipeline's sentence boundaries or, where it sets none, those of the punctuation."""
        marks = np.concatenate([self.follows_stop & (self._sentence_start == 0), [False]])
        marks[self._kept.searchsorted(self._marked_starts)] = True
        bounds = self.bounds(marks[:-1])
        long = (sizes(bounds) > self.longest_sentence).nonzero()[0]
        cuts = [
            start + np.linspace(0, size, -(-size // self.longest_sentence) + 1, dtype=int)[1:-1]
            for start, size in zip(bounds[long], sizes(bounds)[long], strict=True)
        ]
        return np.sort(np.concatenate([bounds, *cuts])) if cuts else bounds

    @cached_property
    def sentence_ids(self) -> np.ndarray:
        return np.arange(len(self.sentence_starts) - 1).repeat(sizes(self.sentence_starts))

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
