"""How far two labellings of the same words agree."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.training.data.labels import Label, Place


class Agreement(NamedTuple):
    """Shares of `words`. The three answers that are no sense count as one."""

    words: int
    first: float  # The first choices are the same synset.
    senses: float  # The labels have a synset in common.
    groups: float  # They have a synset or a meaning group in common.


def pair_up(labels: Iterable[Label], seconds: Iterable[Label]) -> list[tuple[Label, Label]]:
    by_place: Mapping[Place, Label] = {label.place: label for label in labels}
    return [(by_place[second.place], second) for second in seconds if second.place in by_place]


def agreement(index: LemmaIndex, groups: np.ndarray, pairs: list[tuple[Label, Label]]) -> Agreement:
    synsets, leaders = np.append(index.sense_synsets, -1), np.append(groups, -1)
    hits = np.zeros(3)

    def sense_of(answer: str) -> int:
        sense = index.find_label(answer)
        return -1 if sense is None else sense

    for pair in pairs:
        a, b = ([sense_of(answer) for answer in one.answers] for one in pair)
        shared = not set(synsets[a]).isdisjoint(synsets[b])
        hits += (
            synsets[a[0]] == synsets[b[0]],
            shared,
            shared or not set(leaders[a]).isdisjoint(leaders[b]),
        )
    return Agreement(len(pairs), *(hits / max(len(pairs), 1)).tolist())
