"""Targets, the words that get a sense, and candidates, the senses that they may get."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_wsd.arrays import Ragged, offsets, ranges
from spacy_wsd.corpus.gold import Instance, get_instances
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.lexicon.lexicon import Lexicon

ANY_CASE = 0b1111


class Targets(NamedTuple):
    """WordNet targets, in the order of the text."""

    parts: Ragged  # Positions in `Tokens`.
    # Two columns: the lemma's entry, and that of a plural with senses of its own, or -1.
    entries: np.ndarray
    cases: np.ndarray  # A bit for each value of `Lexicon.sense_cases` that may be chosen.

    @property
    def size(self) -> int:
        return len(self.cases)

    def take(self, rows: np.ndarray) -> "Targets":
        return Targets(self.parts.take(rows), self.entries[rows], self.cases[rows])


def candidates(lexicon: Lexicon, targets: Targets) -> Ragged:
    """The senses open to each target, in WordNet's order."""
    entries = targets.entries.ravel()
    starts = lexicon.entry_starts[entries]
    sizes = np.where(entries < 0, 0, lexicon.entry_starts[entries + 1] - starts)
    senses = ranges(starts, sizes)
    owners = np.repeat(np.arange(len(entries)) >> 1, sizes)
    allowed = (targets.cases[owners] >> lexicon.sense_cases[senses]) & 1 == 1
    return Ragged(offsets(np.bincount(owners[allowed], minlength=targets.size)), senses[allowed])


def marked(
    tokens: Tokens, gold: Sequence[Doc] | None = None
) -> Iterator[tuple[list[int], Instance]]:
    """Each gold instance with the positions of its words. `gold` has the same tokens."""
    for i, doc in enumerate(gold or tokens.docs):
        for instance in sorted(get_instances(doc)):
            if parts := tokens.locate(i, instance.tokens):
                yield parts, instance


def given_targets(parts: Sequence[Sequence[int]], entries: Sequence[Sequence[int]]) -> Targets:
    """Targets whose place and entries are known, open to every sense."""
    table = np.array([(*row, -1)[:2] for row in entries], np.int32).reshape(-1, 2)
    return Targets(Ragged.of(parts), table, np.full(len(table), ANY_CASE, np.uint8))
