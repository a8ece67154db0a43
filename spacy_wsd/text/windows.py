"""Lays sentences into the windows that an encoder reads, so that each word is read about once."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from spacy_wsd.text.tokens import Tokens


def windows(tokens: Tokens, piece_starts: np.ndarray, size: int) -> Iterator[range]:
    """Runs of a document's sentences, of up to `size` pieces. A longer sentence stands alone."""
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
    tokens: Tokens, piece_starts: np.ndarray, heads: np.ndarray, reach: int
) -> tuple[np.ndarray, np.ndarray]:
    """The pieces whose mean, the target's own aside, stands for the topic around each position."""
    start, end = tokens.sentence_of(heads)
    return (
        np.maximum(piece_starts[start], piece_starts[heads] - reach),
        np.minimum(piece_starts[end], piece_starts[heads + 1] + reach),
    )
