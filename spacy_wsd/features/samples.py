"""Keeps a bounded, uniform sample of each word's contexts from a stream of text."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.terms import Occurrences, spelling
from spacy_wsd.features.tokens import Tokens

_SHOWN = 14  # Words to each side in a concordance line.


class Context(NamedTuple):
    """The words around one occurrence."""

    words: np.ndarray  # Rows of: string hash, followed by a space, starts a sentence.
    parts: tuple[int, ...]

    def line(self, vocab: Vocab) -> tuple[str, str, str]:
        """The text before, of and after the target."""
        start, end = self.parts[0], self.parts[-1] + 1
        spans = (slice(max(start - _SHOWN, 0), start), slice(start, end), slice(end, end + _SHOWN))
        before, own, after = (
            "".join(vocab.strings[key] + " " * space for key, space, _ in self.words[span].tolist())
            for span in spans
        )
        return before, own.rstrip(), (" " * own.endswith(" ") + after).rstrip()


class Sample:
    def __init__(self, seed: int) -> None:
        self.contexts: list[Context] = []
        self.count = 0
        self.forms: set[str] = set()
        self._random = random.Random(seed)

    def place(self, size: int) -> int | None:
        """Where the next occurrence goes in a reservoir of this size, if anywhere."""
        self.count += 1
        place = self.count - 1 if self.count <= size else self._random.randrange(self.count)
        return place if place < size else None


def add_contexts(
    samples: dict[str, Sample],
    tokens: Tokens,
    found: Occurrences,
    *,
    size: int,
    reach: int,
    seed: int,
) -> None:
    ends = tokens.offset + tokens.length
    starts = np.zeros(len(tokens) + 1, np.uint64)
    starts[tokens.sentence_starts] = 1
    spaces = np.append(tokens.offset[1:] != ends[:-1], False).astype(np.uint64)[: len(tokens)]
    table = np.column_stack([tokens.orth, spaces, starts[:-1]])
    first, last = found.parts.firsts, found.parts.lasts
    doc_start, doc_end = tokens.doc_of(first)
    lows, highs = np.maximum(first - reach, doc_start), np.minimum(last + 1 + reach, doc_end)
    # Contexts that overlap share the batch's table; sparse ones must not keep it alive.
    shared = (highs - lows).sum() > 2 * len(tokens)
    for row, (word, low, high) in enumerate(
        zip(found.words, lows.tolist(), highs.tolist(), strict=True)
    ):
        sample = samples.get(word) or samples.setdefault(word, Sample(seed))
        parts = found.parts.row(row)
        sample.forms.add(spelling(tokens, parts))
        if (place := sample.place(size)) is not None:
            words = table[low:high] if shared else table[low:high].copy()
            sample.contexts[place : place + 1] = [Context(words, tuple(i - low for i in parts))]


def as_tokens(vocab: Vocab, contexts: Sequence[Context]) -> tuple[Tokens, Ragged]:
    """The contexts as one document each, and their targets."""
    docs = []
    for context in contexts:
        keys, spaces, starts = context.words.T.tolist()
        words = [vocab.strings[key] for key in keys]
        docs.append(Doc(vocab, words, spaces, sent_starts=[bool(start) for start in starts]))
    tokens = Tokens(docs)
    starts = tokens.doc_starts[:-1].tolist()
    return tokens, Ragged.of(
        [[s + i for i in c.parts] for s, c in zip(starts, contexts, strict=True)]
    )


def in_order(contexts: Iterable[Context]) -> list[Context]:
    """An order that does not depend on that of the corpus."""
    return sorted(contexts, key=lambda context: (context.words.tobytes(), context.parts))
