"""From each word's probabilities to the words and expressions that get a sense."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged, argmax
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.targets.batch import Targets
from spacy_wsd.targets.readings import NO_SENSE, NONE, OWN, Readings


@dataclass(frozen=True)
class Bars:
    """The probabilities that an answer needs. A model saves them."""

    any_sense: float = 0.5  # That one of the target's senses is meant.
    group: float = 0.0  # That the best sense's group is.
    offensive: float = 0.85  # Of its offensive senses together. Below this they count for nothing.
    listed: float = 0.001  # For a sense of another entry than the best to be among the candidates.


class Decisions(NamedTuple):
    """A row for each target that gets a sense."""

    rows: np.ndarray  # Of the targets.
    best: np.ndarray  # The sense.
    senses: Ragged
    chances: np.ndarray


def target_chances(senses: Ragged, readings: Readings, chances: np.ndarray) -> np.ndarray:
    """For each of the targets' `senses`, the mean over the words that were asked about it."""
    places, size = readings.origins + len(NO_SENSE), len(senses.values) + len(NO_SENSE)
    totals, words = np.bincount(places, chances, size), np.bincount(places, minlength=size)
    return (totals / np.maximum(words, 1))[len(NO_SENSE) :]


def words_within(
    targets: Targets, senses: Ragged, readings: Readings, chances: np.ndarray, chosen: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The words of the `chosen` expressions, as rows of the targets, and their senses' chances.

    There, a word's own senses compete only with its having lost its meaning.
    """
    parts, is_word = targets.parts, targets.parts.lengths == 1
    covered = parts.take(chosen[~is_word[chosen]]).values
    rows = np.flatnonzero(is_word & np.isin(parts.firsts, covered) & (not targets.are_given))
    asked = readings.senses.places(readings.positions.searchsorted(parts.firsts[rows]))
    ids, own = readings.senses.values[asked], senses.take(rows)
    kept = chances[asked[(readings.extents[asked] == OWN) & (ids >= 0)]].astype(np.float64)
    totals = own.sums(kept) + chances[asked[ids == NONE]]
    return rows, kept / np.maximum(totals, 1e-300).repeat(own.lengths)


def decide(
    index: LemmaIndex,
    targets: Targets,
    senses: Ragged,
    chances: np.ndarray,
    bars: Bars,
    barred: np.ndarray | None = None,
) -> Decisions:
    """`chances` are for the targets' `senses`. One whose best sense is `barred` gets none."""
    owners, offensive = senses.owners, index.is_offensive[senses.values]
    if not targets.are_given and offensive.any():
        doubted = senses.sums(chances * offensive) < bars.offensive
        chances = np.where(offensive & doubted[owners], 0, chances)
    best = senses.values[argmax(chances, senses.starts)]
    rows = np.arange(targets.size)
    if not targets.are_given:
        totals = senses.sums(chances)
        rows = _without_overlaps(targets.parts, np.flatnonzero(totals >= bars.any_sense), totals)
        in_group = index.sense_groups[senses.values] == index.sense_groups[best][owners]
        rows = rows[senses.sums(chances * in_group)[rows] >= bars.group]
    listed = index.sense_entries[senses.values] == index.sense_entries[best][owners]
    listed |= chances >= bars.listed
    if barred is not None:
        rows, listed = rows[~barred[best[rows]]], listed & ~barred[senses.values]
    is_answered = np.zeros(targets.size, bool)
    is_answered[rows] = True
    places = (listed & is_answered[owners]).nonzero()[0]
    starts = np.append(places.searchsorted(senses.starts[rows]), len(places))
    return Decisions(rows, best[rows], Ragged(starts, senses.values[places]), chances[places])


def _without_overlaps(parts: Ragged, rows: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """Expressions come before words, and a likelier one before another."""
    is_word = parts.lengths[rows] == 1
    expressions, words, taken = rows[~is_word], rows[is_word], set[int]()
    expressions = expressions[np.argsort(-totals[expressions], kind="stable")]
    kept, covered = np.zeros(parts.size, bool), np.zeros(parts.values.max(initial=0) + 1, bool)
    for row, own in zip(expressions.tolist(), parts.take(expressions).rows(), strict=True):
        if taken.isdisjoint(own):
            taken.update(own)
            kept[row] = True
    covered[list(taken)] = True
    kept[words] = ~covered[parts.firsts[words]]
    return kept.nonzero()[0]
