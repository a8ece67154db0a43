"""SenseClusters' features: words and word pairs around a target, as hashes."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from spacy.strings import get_string_id

from spacy_wsd.arrays import Ragged, ranges
from spacy_wsd.text.memo import Memo, mix
from spacy_wsd.text.spelling import normalize
from spacy_wsd.text.tokens import Tokens

PAIRS = ("bigrams", "cooccurrences", "target_cooccurrences")
_TARGET = np.uint64(1)


class WordFilter:
    """Decides which words may be features. `longer_than` is Lupsa and Tatar's parameter."""

    def __init__(self, stop_words: Collection[str], longer_than: int) -> None:
        self.stop_words, self.longer_than = set(map(normalize, stop_words)), longer_than
        self._keys: Memo[int] = Memo()

    def keys(self, tokens: Tokens) -> np.ndarray:
        """Each word's hash, or 0 where it may not be a feature."""
        return np.array(
            self._keys.each(tokens.orth, lambda i: self._key(tokens.text(i))), np.uint64
        )

    def _key(self, text: str) -> int:
        word = normalize(text)
        # A combining accent is no letter, so composed and decomposed text have one length.
        long_enough = sum(map(str.isalpha, word)) > self.longer_than
        return get_string_id(word) if long_enough and word not in self.stop_words else 0


class ContextWords(NamedTuple):
    """Each context's words in order, punctuation aside, end to end."""

    keys: np.ndarray  # 0 for a word that the filter refused.
    owners: np.ndarray
    distances: np.ndarray  # From the target; 0 within it.
    positions: np.ndarray
    size: int

    @classmethod
    def of(cls, tokens: Tokens, keys: np.ndarray, parts: Ragged, scope: int) -> "ContextWords":
        """`scope` counts tokens to each side, within the document."""
        first, last = parts.firsts, parts.lasts
        lows, highs = tokens.around(parts, scope)
        lengths = highs - lows
        positions, owners = ranges(lows, lengths), np.arange(parts.size).repeat(lengths)
        distances = np.maximum(np.maximum(first[owners] - positions, positions - last[owners]), 0)
        words = ~tokens.is_punct[positions]
        return cls(
            keys[positions[words]], owners[words], distances[words], positions[words], len(first)
        )

    def unigrams(self) -> np.ndarray:
        """The indices of the words that are features."""
        return np.flatnonzero((self.keys > 0) & (self.distances > 0))

    def with_target_marked(self) -> "ContextWords":
        """The target as one word in all its forms, whatever the filter says of them."""
        return self._replace(keys=np.where(self.distances == 0, _TARGET, self.keys))

    def pairs(self, kind: str, window: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The context, first word and second word of each pair that fits in `window` words."""
        keys = (self.with_target_marked() if kind == "target_cooccurrences" else self).keys
        own = self.distances == 0
        found = []
        for gap in range(1, window):
            a, b = keys[:-gap], keys[gap:]
            kept = (self.owners[:-gap] == self.owners[gap:]) & (a > 0) & (b > 0)
            if kind == "target_cooccurrences":
                kept &= own[:-gap] != own[gap:]
            found.append((self.owners[:-gap][kept], a[kept], b[kept]))
        owners, a, b = map(np.concatenate, zip(*found, strict=True))
        return (owners, a, b) if kind == "bigrams" else (owners, np.minimum(a, b), np.maximum(a, b))


def pair_keys(kind: str, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return mix(first, second, np.uint64(PAIRS.index(kind)))
