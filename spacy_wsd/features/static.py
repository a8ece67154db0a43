"""A target's context as static word vectors. All in whole numbers, so batching changes nothing."""

from functools import cached_property

import numpy as np
from spacy.strings import get_string_id

from spacy_wsd.arrays import Ragged, find_sorted, offsets
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.features.vectors import WordVectors
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.text.memo import Memo
from spacy_wsd.text.spelling import lemma_spelling
from spacy_wsd.text.tokens import Tokens

_CHUNK = 1024
_COMMON = 20_000  # Words. Hashing the rest would delay the first answer more than it saves.


class StaticContext:
    def __init__(self, spec: FeatureSpec, vectors: WordVectors, index: LemmaIndex) -> None:
        self.spec, self.vectors, self.index = spec, vectors, index
        self._rows: Memo[int] = Memo()

    def rows(self, tokens: Tokens) -> np.ndarray:
        """Each word's row in the vectors, and then row 0, which position -1 finds."""
        keys, own = self._keys
        places = find_sorted(keys, tokens.lower)
        rows, others = np.concatenate([own[places], [0]]), (places < 0).nonzero()[0]

        def computed(new: list[int]) -> list[int]:
            words = tokens.strings(tokens.lower, others[new])
            return [self.vectors.row(lemma_spelling(word), self.index) for word in words]

        if len(others):
            rows[others] = self._rows.at_once(tokens.lower[others], computed)
        return rows

    @cached_property
    def _keys(self) -> tuple[np.ndarray, np.ndarray]:
        """The common words' hashes in order, and their rows, which spares reading their strings."""
        words = [word for word in self.vectors.words[:_COMMON] if word == lemma_spelling(word)]
        keys = np.fromiter(map(get_string_id, words), np.uint64)
        order = keys.argsort()
        return keys[order], np.fromiter(map(self.vectors.rows.__getitem__, words), int)[order]

    def views(self, tokens: Tokens, parts: Ragged, slots: np.ndarray) -> dict[str, np.ndarray]:
        """The three means, and the vectors of the target's form and its neighbours side by side."""
        rows, everything = self.rows(tokens), np.arange(parts.size)
        chunks = np.split(everything, everything[_CHUNK::_CHUNK])
        means = np.concatenate([self.means(tokens, rows, parts.take(c)) for c in chunks], axis=1)
        weights = self.spec.neighbour_weights
        slots = slots[:, [self.spec.slots.index(slot) for slot in weights]]
        words = self.vectors.table[rows[slots], : self.spec.neighbour_width]
        words = words * np.array([*weights.values()], np.float32)[:, None]
        return {
            "near": means[0],
            "sentence": means[1],
            "wide": means[2],
            "neighbours": words.reshape(len(slots), -1),
        }

    def means(
        self, tokens: Tokens, rows: np.ndarray, parts: Ragged, width: int | None = None
    ) -> np.ndarray:
        """The near words, the sentence and the wide context, each without the target's words.

        They are of the first `width` axes.
        """
        table = self.vectors.table[:, :width]
        first, last, near = parts.firsts, parts.lasts, self.spec.near
        (start, end), (low, high) = tokens.sentence_of(first), tokens.around(parts, self.spec.wide)
        begins = np.array([np.maximum(first - near, start), start, low])
        ends = np.maximum([np.minimum(last + 1 + near, end), end, high], last + 1)

        # Running sums over the words that count, of the stretch that these targets need.
        low = begins.min()
        weights = self.vectors.weights[rows[low : ends.max()]]
        counted = np.flatnonzero(weights)
        sums = np.zeros((len(counted) + 1, table.shape[1]), np.int32)
        weighted = table[rows[counted + low]] * weights[counted, None]
        np.cumsum(weighted, axis=0, out=sums[1:])
        before = offsets(weights > 0)

        totals = sums.take(before[ends - low], axis=0)
        totals -= sums.take(before[begins - low], axis=0)
        totals -= sums.take(before[last + 1 - low], axis=0) - sums.take(before[first - low], axis=0)
        means = totals.astype(np.float32)
        means *= (
            self.spec.mean_length / np.sqrt(np.einsum("kij,kij->ki", means, means) + 1)[..., None]
        )
        return np.rint(means, out=means)
