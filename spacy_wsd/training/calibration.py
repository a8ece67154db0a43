"""Weighs a ranker's signals on the development set, and measures it on that set's other half."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from spacy.lang.en import English
from spacy.tokens import Doc

from spacy_wsd.arrays import argmax, softmax
from spacy_wsd.evaluation.answers import mean_gap
from spacy_wsd.models.all_words.decisions import Bars
from spacy_wsd.models.all_words.opinions import OPINIONS
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.models.all_words.scorer import Scorer
from spacy_wsd.storage.archive import Archive
from spacy_wsd.tables import format_table, percent
from spacy_wsd.training.data import development
from spacy_wsd.training.data.labelled import Labelled

Pipe = Callable[[Iterable[str]], Iterable[Doc]]

_SHRINK = 1.0  # Pulls each weight towards 0, as much as a few words would.
_LEAST_OPINION = 0.4


def cross_entropy(
    scores: np.ndarray, starts: np.ndarray, right: np.ndarray
) -> tuple[float, np.ndarray]:
    """The summed loss when any right candidate will do, and its slope in each score."""
    chances = softmax(scores, starts)
    hit = np.add.reduceat(chances * right, starts[:-1]) + 1e-12
    return -float(np.log(hit).sum()), chances * (1 - right / np.repeat(hit, np.diff(starts)))


def fit_weights(
    signals: np.ndarray, starts: np.ndarray, right: np.ndarray, least: Sequence[float]
) -> np.ndarray:
    """The weights of least cross-entropy, scaled so that the best candidate's is its chance."""

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        loss, slopes = cross_entropy(signals @ weights, starts, right)
        return loss + _SHRINK * weights @ weights, slopes @ signals + 2 * _SHRINK * weights

    bounds = [(low, np.inf) for low in least]
    weights = minimize(objective, np.zeros(len(bounds)), jac=True, bounds=bounds).x
    scores = signals @ weights
    best = argmax(scores, starts)

    def squared_error(scale: float) -> float:
        return np.square(softmax(scale * scores, starts)[best] - right[best]).sum()

    return weights * minimize_scalar(squared_error, bounds=(0.5, 2), method="bounded").x


def assemble(
    scorer: type[Scorer],
    meta: Mapping[str, Any],
    arrays: Mapping[str, np.ndarray],
    archives: Mapping[str, Archive],
) -> Ranker:
    """Without a mixture in `meta`, the ranker serves only to measure its signals."""
    built = scorer.build({"mixture": {}, "bars": vars(Bars()), **meta}, arrays)
    return Ranker.of({**archives, built.kind: built})


def calibrated(ranker: Ranker, tagger: Pipe, group_bar: float, assets: Path) -> Ranker:
    """The ranker with weights for text without tags, and for text that `tagger` has read."""
    columns = []
    for pipe in (English().pipe, tagger):
        words = development.development_set(ranker.index, assets, pipe, held_out=False)
        words = words.only_labelled()
        signals = ranker.signals(words.tokens, words.readings)[0]
        table = np.stack(list(signals.values()), axis=1, dtype=np.float64)
        # Few names are in these texts, and chance must not turn a tagger's opinion around.
        least = [
            _LEAST_OPINION * (pipe is tagger) if name in OPINIONS else -np.inf for name in signals
        ]
        columns.append(fit_weights(table, words.readings.senses.starts, words.right, least))
    mixture = dict(zip(signals, np.stack(columns, axis=1).round(3).tolist(), strict=True))
    scorer, bars = ranker.learned, replace(ranker.bars, group=group_bar)
    meta = {**scorer.meta, "mixture": mixture, "bars": vars(bars)}
    return assemble(type(scorer), meta, scorer.arrays(), ranker.archives)


class Outcome(NamedTuple):
    """For each labelled word: the sense that it gets, or -1, and that sense's probability."""

    words: Labelled
    senses: np.ndarray
    chances: np.ndarray

    @classmethod
    def of(cls, ranker: Ranker, words: Labelled) -> "Outcome":
        decided, _ = ranker.decisions(words.tokens, words.targets)
        parts = words.targets.parts.take(decided.rows)
        senses, chances = np.full(len(words.tokens), -1), np.zeros(len(words.tokens))
        senses[parts.values] = decided.best[parts.owners]
        best = decided.chances[argmax(decided.chances, decided.senses.starts)]
        chances[parts.values] = best[parts.owners]
        words = words.only_labelled()
        return cls(words, senses[words.readings.positions], chances[words.readings.positions])

    def figures(self) -> list[str]:
        exact, near = development.hits(self.words, self.senses)
        given = self.senses >= 0
        sure = self.chances >= 0.9
        error = mean_gap(self.chances[given], exact[given])
        shares = [
            *development.score(self.words, self.senses),
            1 - near[sure].mean(),
            sure[given].mean(),
        ]
        return [*map(percent, shares), f"{error:.3f}"]


def held_out_table(ranker: Ranker, pipes: Mapping[str, Pipe], assets: Path) -> str:
    """The ranker's answers on raw text, in the half that it was not calibrated on."""
    rows: list[Sequence[str]] = []
    for name, pipe in pipes.items():
        words = development.development_set(ranker.index, assets, pipe, held_out=True)
        rows.append([name, *Outcome.of(ranker, words).figures()])
    columns = [
        "senses",
        "groups",
        "serious errors",
        "words served",
        "serious at 0.9",
        "labels at 0.9",
    ]
    return format_table([ranker.name, *columns, "calibration error"], rows)
