"""A target's context as static word vectors. All in whole numbers, so batching changes nothing."""

from functools import lru_cache

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.features import local
from spacy_wsd.features.kinds import fold
from spacy_wsd.features.tokens import Memo, Tokens
from spacy_wsd.lexicon.lexicon import Lexicon
from spacy_wsd.lexicon.vectors import Vectors

NEAR, WIDE = 5, 60  # Words to each side.
NORM = 256  # The length of a context vector, before rounding.
_NEIGHBOURS = {"-1": 5, "0": 7, "+1": 5, "left": 4, "right": 4}  # Each slot's weight.
_NEIGHBOUR_WIDTH = 80
_CHUNK = 1024


class StaticContext:
    def __init__(self, vectors: Vectors, lexicon: Lexicon) -> None:
        self.vectors, self.lexicon = vectors, lexicon
        self._rows: Memo[int] = Memo()

    def rows(self, tokens: Tokens) -> np.ndarray:
        """Each word's row in the vectors, and then row 0, which position -1 finds."""

        def row(i: int) -> int:
            return self.vectors.row(fold(tokens.string(tokens.lower, i)), self.lexicon)

        return np.array([*self._rows.each(tokens.lower, row), 0])

    def views(self, tokens: Tokens, parts: Ragged) -> dict[str, np.ndarray]:
        """The three means, and the vectors of the target's form and its neighbours side by side."""
        rows, everything = self.rows(tokens), np.arange(len(parts.lengths))
        chunks = np.split(everything, everything[_CHUNK::_CHUNK])
        means = np.concatenate([self.means(tokens, rows, parts.take(c)) for c in chunks], axis=1)
        slots = local.neighbourhood(tokens, parts)[:, [local.SLOTS.index(s) for s in _NEIGHBOURS]]
        words = (
            self.vectors.table[rows[slots], :_NEIGHBOUR_WIDTH]
            * np.array([*_NEIGHBOURS.values()], np.float32)[:, None]
        )
        return {
            "near": means[0],
            "sentence": means[1],
            "wide": means[2],
            "neighbours": words.reshape(len(slots), -1),
        }

    def means(self, tokens: Tokens, rows: np.ndarray, parts: Ragged) -> np.ndarray:
        """The near words, the sentence and the wide context, each without the target's words."""
        first, last = parts.firsts, parts.lasts
        (start, end), (low, high) = tokens.sentence_of(first), tokens.around(parts, WIDE)
        begins = np.stack([np.maximum(first - NEAR, start), start, low])
        ends = np.maximum(np.stack([np.minimum(last + 1 + NEAR, end), end, high]), last + 1)

        # Running sums over the words that count, of the stretch that these targets need.
        low = begins.min()
        weights = self.vectors.weights[rows[low : ends.max()]]
        counted = np.flatnonzero(weights)
        sums = np.zeros((len(counted) + 1, self.vectors.table.shape[1]), np.int32)
        weighted = self.vectors.table.take(rows[counted + low], axis=0) * weights[counted, None]
        np.cumsum(weighted, axis=0, out=sums[1:])
        before = np.append(0, np.cumsum(weights > 0))

        totals = sums.take(before[ends - low], axis=0)
        totals -= sums.take(before[begins - low], axis=0)
        totals -= sums.take(before[last + 1 - low], axis=0) - sums.take(before[first - low], axis=0)
        means = totals.astype(np.float32)
        means *= NORM / np.sqrt(np.einsum("kij,kij->ki", means, means) + 1)[..., None]
        return np.rint(means, out=means)


@lru_cache(maxsize=2)
def static_context_for(vectors: Vectors, lexicon: Lexicon) -> StaticContext:
    return StaticContext(vectors, lexicon)
