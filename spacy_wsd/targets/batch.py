"""Targets: the words and expressions of a batch that get an answer."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.parts_of_speech import ADJ, ADV, NOUN, PROPN, VERB

from spacy_wsd.arrays import Ragged, group_rows
from spacy_wsd.inventory.lemmas import PERSON, LemmaIndex

WORDNET_POS: dict[int, str] = {NOUN: "n", PROPN: "n", VERB: "v", ADJ: "a", ADV: "r"}
ANY_CASE = 0b1111
NO_PERSON = ANY_CASE & ~(1 << PERSON)  # For a word in lower case.


class Targets(NamedTuple):
    """One row per target, in the order of the text."""

    parts: Ragged  # Positions in `Tokens`.
    # What it may be an occurrence of, the likeliest first: rows of a lemma index, or of the list
    # of a user's words.
    entries: Ragged
    cases: np.ndarray  # A bit for each value of `LemmaIndex.sense_cases` that may be chosen.
    # Gold spans and their words. Every one is answered, and none competes with another.
    are_given: bool = False

    @classmethod
    def of(cls, parts: Ragged, entries: Ragged) -> "Targets":
        """Targets that are open to every sense of their entries."""
        return cls(parts, entries, np.full(parts.size, ANY_CASE, np.uint8))

    @classmethod
    def merge(cls, pieces: Sequence["Targets"]) -> "Targets":
        parts, entries, cases, _ = zip(*pieces, strict=True)
        joined = cls(Ragged.join(parts), Ragged.join(entries), np.concatenate(cases))
        return joined.take(np.argsort(joined.parts.firsts, kind="stable"))

    @property
    def size(self) -> int:
        return len(self.cases)

    def take(self, rows: np.ndarray) -> "Targets":
        parts, entries = self.parts.take(rows), self.entries.take(rows)
        return Targets(parts, entries, self.cases[rows], self.are_given)

    def without(self, positions: Iterable[int]) -> "Targets":
        """Those that have no word at these positions."""
        taken = np.fromiter(positions, int)
        if not len(taken):
            return self
        return self.take(np.flatnonzero(~self.parts.any(np.isin(self.parts.values, taken))))

    def by_entry(self) -> dict[int, np.ndarray]:
        """The rows of each likeliest entry."""
        starts, rows = group_rows(self.entries.firsts)
        present = np.flatnonzero(np.diff(starts)).tolist()
        return {entry: rows[starts[entry] : starts[entry + 1]] for entry in present}


def candidate_senses(index: LemmaIndex, targets: Targets) -> Ragged:
    """The senses open to each target, in WordNet's order."""
    senses = index.entry_senses.take(targets.entries.values)
    senses = Ragged(senses.starts[targets.entries.starts], senses.values)
    cases = targets.cases.repeat(senses.lengths)
    return senses.where((cases >> index.sense_cases[senses.values]) & 1 == 1)
