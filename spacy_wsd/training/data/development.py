"""The development set, and the score of a model's choices on it."""

import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_wsd.arrays import argmax
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.training.data.labelled import Labelled, read_lessons
from spacy_wsd.training.data.labels import DEVELOPMENT, SECOND_DEVELOPMENT, read_labels
from spacy_wsd.training.data.lessons import labelled_texts
from spacy_wsd.training.data.texts import Pipe


def development_set(
    index: LemmaIndex,
    assets: Path,
    pipe: Pipe | None = None,
    *,
    held_out: bool | None = None,
) -> Labelled:
    """Either labelling's answers are right. Half of the texts are `held_out` of calibration."""
    labels = read_labels(DEVELOPMENT, assets) + read_labels(SECOND_DEVELOPMENT, assets)
    if held_out is not None:
        labels = [label for label in labels if zlib.crc32(label.text.encode()) % 2 == held_out]
    return read_lessons(index, labelled_texts(index, labels, assets), pipe)


class Score(NamedTuple):
    """Shares. Any "no sense" is as good as another."""

    senses: float  # Of all words, those with a right answer.
    groups: float  # The same where a sense of the right group will do.
    serious_errors: float  # Of the senses given, those outside the right groups.
    served: float  # Of the words that have a sense, those given one of a right group.


def hits(words: Labelled, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whether each word's `chosen` sense is right, and whether its group is. Negative is none."""
    senses, index = words.readings.senses, words.inventory
    accepted = words.right | words.kept & (senses.values >= 0)

    def matches(kinds: np.ndarray) -> np.ndarray:
        own, given = (np.where(some < 0, -1, kinds[some]) for some in (senses.values, chosen))
        return senses.any(accepted & (own == given.repeat(senses.lengths)))

    exact = matches(index.sense_synsets)
    return exact, exact | matches(index.sense_groups)


def score(words: Labelled, chosen: np.ndarray) -> Score:
    (exact, near), senses = hits(words, chosen), words.readings.senses
    has_sense = ~senses.any(words.right & (senses.values < 0))
    return Score(exact.mean(), near.mean(), 1 - near[chosen >= 0].mean(), near[has_sense].mean())


def likeliest(words: Labelled, chances: np.ndarray) -> np.ndarray:
    return words.readings.senses.values[argmax(chances, words.readings.senses.starts)]
