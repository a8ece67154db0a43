"""Targets that may overlap, as one question per word: which of all its readings is meant?"""

from typing import NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged, offsets
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.targets.batch import Targets, candidate_senses

# The answers that are no sense. In place of a sense, a synset or an entry, these numbers find
# the last three rows of a model's tables.
NO_SENSE = {"name": -1, "function": -2, "none": -3}
NAME, FUNCTION, NONE = NO_SENSE.values()
# A candidate is the word's own, or is an expression's that has no gap, or one that has.
OWN, JOINED, SEPARATED = range(3)

_NO_SENSE_IDS = np.array([NONE, FUNCTION, NAME])


class Readings(NamedTuple):
    positions: np.ndarray  # Of the words that are asked about.
    senses: Ragged  # Each one's candidates. The rest has a value per candidate.
    synsets: np.ndarray
    entries: np.ndarray
    extents: np.ndarray  # `OWN`, `JOINED` or `SEPARATED`.
    origins: np.ndarray  # Its place among `open_senses`; negative for no sense.

    def take(self, rows: np.ndarray) -> "Readings":
        places = self.senses.places(rows)
        columns = (column[places] for column in self[2:])
        return Readings(self.positions[rows], self.senses.take(rows), *columns)


def open_senses(index: LemmaIndex, targets: Targets) -> Ragged:
    """Each target's senses, one per synset. A given target keeps to WordNet where it can."""
    senses = candidate_senses(index, targets)
    keep = np.ones(len(senses.values), bool)
    if targets.are_given:
        added = index.is_added[senses.values]
        keep = ~(added & senses.any(~added).repeat(senses.lengths))
    # Only entries of one part of speech can share a synset.
    kinds = 1 << index.entry_pos[targets.entries.values].astype(np.int64)
    distinct = np.bitwise_or.reduceat(kinds, targets.entries.starts[:-1]) if targets.size else 0
    rows = np.flatnonzero(targets.entries.sums(kinds) != distinct)
    places = senses.places(rows)
    pairs = rows.repeat(senses.lengths[rows]) << 32 | index.sense_synsets[senses.values[places]]
    keep[np.delete(places, np.unique(pairs, return_index=True)[1])] = False
    return senses.where(keep)


def questions(index: LemmaIndex, targets: Targets) -> tuple[np.ndarray, Ragged]:
    """The positions that are asked about, and the targets that each may belong to.

    An expression is asked about through those of its words that have senses, or else its last.
    A given target is asked about on its own, through its head.
    """
    parts = targets.parts
    if targets.are_given:
        is_verb = index.entry_pos[targets.entries.firsts] == PARTS_OF_SPEECH.index("v")
        return np.where(is_verb, parts.firsts, parts.lasts), Ragged.singles(np.arange(parts.size))
    is_single = parts.lengths == 1
    asked = _are_words(parts)
    asked[parts.starts[1:][~parts.any(asked)] - 1] = True
    positions, rows = parts.values[asked], parts.owners[asked]
    order = np.argsort(positions * 2 + ~is_single[rows], kind="stable")
    positions = positions[order]
    firsts = np.flatnonzero(np.diff(positions, prepend=-1))
    return positions[firsts], Ragged(np.append(firsts, len(order)), rows[order])


def _are_words(parts: Ragged) -> np.ndarray:
    """Whether each part is also a target on its own."""
    alone = np.zeros(parts.values.max(initial=0) + 1, bool)
    alone[parts.firsts[parts.lengths == 1]] = True
    return alone[parts.values]


def readings_of(index: LemmaIndex, targets: Targets, senses: Ragged) -> Readings:
    """A word's own `open_senses`, its expressions' and, unless targets are given, no sense."""
    positions, rows = questions(index, targets)
    parts = targets.parts
    competes = (parts.lengths > 1) & (targets.are_given | parts.any(_are_words(parts)))
    extents = competes * (JOINED + (parts.lasts - parts.firsts >= parts.lengths))
    if not targets.are_given:  # No sense is one more target, which every word may belong to.
        listed = np.insert(rows.values, rows.starts[1:], targets.size)
        rows = Ragged(offsets(rows.lengths + 1), listed)
    starts = np.append(senses.starts, len(senses.values) + len(NO_SENSE))
    every = Ragged(starts, np.append(np.arange(len(senses.values)), _NO_SENSE_IDS))
    origins = every.take(rows.values)

    def column(values: np.ndarray) -> np.ndarray:
        return np.append(values, _NO_SENSE_IDS)[origins.values]

    return Readings(
        positions,
        Ragged(origins.starts[rows.starts], column(senses.values)),
        column(index.sense_synsets[senses.values]),
        column(index.sense_entries[senses.values]),
        np.append(extents, OWN).astype(np.int8)[rows.values].repeat(origins.lengths),
        origins.values,
    )
