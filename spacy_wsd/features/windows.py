"""Lays sentences into the windows that an encoder reads, so that each word is read about once."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from spacy_wsd.features.tokens import Tokens

# All in word pieces.
WINDOW = 96  # Neighbouring sentences share a window up to this size.
MAX_WORD = 6  # The rest of a longer word, such as a URL, is left out: MAX_SENTENCE of them fit 512.
TOPIC_REACH = 20  # The topic of a target is that of its sentence, this far to each side.


def windows(tokens: Tokens, piece_starts: np.ndarray, size: int = WINDOW) -> Iterator[range]:
    """Runs of whole sentences of one document, as positions. A longer sentence stands alone."""
    doc_starts = set(tokens.doc_starts.tolist())
    first = 0
    for start, end in pairwise(tokens.sentence_starts.tolist()):
        if start > first and (
            start in doc_starts or piece_starts[end] - piece_starts[first] > size
        ):
            yield range(first, start)
            first = start
    if len(tokens):
        yield range(first, len(tokens))


def topic_scope(
    tokens: Tokens, piece_starts: np.ndarray, heads: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The pieces whose mean, the target's own aside, stands for the topic around each position."""
    start, end = tokens.sentence_of(heads)
    return (
        np.maximum(piece_starts[start], piece_starts[heads] - TOPIC_REACH),
        np.minimum(piece_starts[end], piece_starts[heads + 1] + TOPIC_REACH),
    )
