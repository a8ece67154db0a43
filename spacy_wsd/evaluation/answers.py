"""What a system's answers show beyond F1: calibration, coverage, and the hard kinds of target."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spacy_wsd.corpus.gold import Instance
from spacy_wsd.corpus.keys import Answer, SenseMap
from spacy_wsd.evaluation.senseval import Score, score_answers
from spacy_wsd.inventory.lemmas import LemmaIndex

_BINS = 10


class Judged(NamedTuple):
    instance: Instance
    label: str  # Empty where the system gave no answer.
    probability: float

    @property
    def right(self) -> bool:
        return self.label in self.instance.senses


def score_judged(
    answers: Sequence[Judged], sense_map: SenseMap | None = None, grain: str = "fine"
) -> Score:
    given = {str(i): Answer.of("", filter(None, [a.label])) for i, a in enumerate(answers)}
    gold = {str(i): Answer.of("", a.instance.senses) for i, a in enumerate(answers)}
    return score_answers(given, gold, sense_map=sense_map, grain=grain)


def mean_gap(chances: np.ndarray, right: np.ndarray) -> float:
    """Between probability and accuracy, over equally wide bins of probability."""
    totals = np.bincount(np.minimum(chances * _BINS, _BINS - 1).astype(int), chances - right)
    return float(np.abs(totals).sum() / max(len(chances), 1))


def calibration_error(answers: Sequence[Judged]) -> float:
    given = [answer for answer in answers if answer.label]
    return mean_gap(np.array([a.probability for a in given]), np.array([a.right for a in given]))


def precision_at(answers: Sequence[Judged], threshold: float) -> tuple[float, float]:
    """Precision and coverage when answers below the threshold are withheld."""
    kept = [answer.right for answer in answers if answer.label and answer.probability >= threshold]
    return sum(kept) / max(len(kept), 1), len(kept) / max(len(answers), 1)


def wordnet_subsets(answers: Sequence[Judged], index: LemmaIndex) -> dict[str, list[Judged]]:
    """The targets for which WordNet's first sense is wrong, and those with an unattested sense."""
    subsets: dict[str, list[Judged]] = {"not the first sense": [], "sense not in SemCor": []}
    for answer in answers:
        senses = [s for s in map(index.find_key, answer.instance.senses) if s is not None]
        if senses and index.sense_ranks[senses].all():
            subsets["not the first sense"].append(answer)
        if senses and not index.sense_counts[senses].any():
            subsets["sense not in SemCor"].append(answer)
    return subsets
