"""The Senseval scorer: Melamed and Resnik's scheme, at three grains."""

from collections.abc import Collection, Mapping
from math import fsum
from typing import NamedTuple

from spacy_wsd.corpus.keys import Answer, SenseMap
from spacy_wsd.errors import InputError

GRAINS = ("fine", "coarse", "mixed")


class Score(NamedTuple):
    """Fractions from 0 to 1, then the counts behind them, in which weights give partial credit."""

    precision: float
    recall: float
    f1: float
    attempted: float
    correct: float
    total: int

    @property
    def coverage(self) -> float:
        return ratio(self.attempted, self.total)


def score_answers(
    answers: Mapping[str, Answer],
    key: Mapping[str, Answer],
    *,
    sense_map: SenseMap | None = None,
    grain: str = "fine",
) -> Score:
    """Score the instances that the key answers. Any one of an instance's gold senses is right."""
    if grain not in GRAINS:
        raise InputError(f"There is no grain {grain!r}. Choose fine, coarse or mixed.")
    if grain != "fine" and sense_map is None:
        raise InputError(f"Scoring at the {grain} grain needs a sense map. Give one, or use fine.")
    gold = {name: answer.senses for name, answer in key.items() if answer.senses}
    guesses = [
        (weight, _credit(sense, senses, sense_map or {}, grain))
        for name, senses in gold.items()
        if name in answers
        for sense, weight in answers[name].senses.items()
    ]
    # Exact sums, so that the order of the files cannot change the last digit.
    attempted = fsum(weight for weight, _ in guesses)
    correct = fsum(weight * credit for weight, credit in guesses)
    precision, recall = ratio(correct, attempted), ratio(correct, len(gold))
    return Score(precision, recall, harmonic_mean(precision, recall), attempted, correct, len(gold))


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def harmonic_mean(a: float, b: float) -> float:
    return ratio(2 * a * b, a + b)


def _credit(guess: str, gold: Collection[str], sense_map: SenseMap, grain: str) -> float:
    if grain == "fine":
        return float(guess in gold)
    above = _lineage(guess, sense_map)
    lineages = [_lineage(sense, sense_map) for sense in gold]
    if grain == "coarse":
        return float(any([*lineage][-1] == [*above][-1] for lineage in lineages))
    if any(sense in above for sense in gold):
        return 1.0
    return min(1.0, fsum(lineage.get(guess, 0.0) for lineage in lineages))


def _lineage(sense: str, sense_map: SenseMap) -> dict[str, float]:
    """The sense and its ancestors, each with the probability that it stands for the sense."""
    lineage, probability = {sense: 1.0}, 1.0
    for parent, children in sense_map.get(sense, ()):
        probability /= children
        lineage[parent] = probability
    return lineage
