"""Weighs a ranker's signals on the development set, and measures it on that set's other half."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import spacy
from scipy.optimize import minimize, minimize_scalar
from spacy.language import Language

from spacy_wsd.arrays import argmax, offsets, softmax
from spacy_wsd.evaluation.answers import mean_gap
from spacy_wsd.models.all_words.decisions import Bars
from spacy_wsd.models.all_words.opinions import OPINIONS
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.models.all_words.scorer import Scorer
from spacy_wsd.storage.archive import Archive
from spacy_wsd.tables import format_table, percent
from spacy_wsd.training.data import development
from spacy_wsd.training.data.labelled import Labelled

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


class Case(NamedTuple):
    """A ranker with one language's lemmas, that language's pipeline, and its assets."""

    ranker: Ranker
    tagger: Language
    assets: Path

    def words(self, *, tagged: bool, held_out: bool) -> Labelled:
        pipe = (self.tagger if tagged else spacy.blank(self.ranker.index.lang)).pipe
        return development.development_set(self.ranker.index, self.assets, pipe, held_out=held_out)


def calibrated(cases: Sequence[Case], group_bar: float) -> list[Case]:
    """The cases' one scorer, with weights for text without tags and for text with them."""
    columns = []
    for tagged in (False, True):
        tables, lengths, right = [], [], []
        for case in cases:
            words = case.words(tagged=tagged, held_out=False).only_labelled()
            signals = case.ranker.signals(words.tokens, words.readings)[0]
            tables.append(np.stack(list(signals.values()), axis=1, dtype=np.float64))
            lengths.append(words.readings.senses.lengths)
            right.append(words.right)
        # Few names are in these texts, and chance must not turn a tagger's opinion around.
        least = [_LEAST_OPINION * tagged if name in OPINIONS else -np.inf for name in signals]
        starts = offsets(np.concatenate(lengths))
        columns.append(fit_weights(np.vstack(tables), starts, np.concatenate(right), least))
    mixture = dict(zip(signals, np.stack(columns, axis=1).round(3).tolist(), strict=True))
    scorer, bars = cases[0].ranker.learned, replace(cases[0].ranker.bars, group=group_bar)
    scorer = scorer.build({**scorer.meta, "mixture": mixture, "bars": vars(bars)}, scorer.arrays())
    return [c._replace(ranker=Ranker.of(c.ranker.archives | {scorer.kind: scorer})) for c in cases]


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


def held_out_table(cases: Sequence[Case]) -> str:
    """The rankers' answers on raw text, in the half that they were not calibrated on."""
    rows: list[Sequence[str]] = []
    for case, tagged in product(cases, (True, False)):
        outcome = Outcome.of(case.ranker, case.words(tagged=tagged, held_out=True))
        name = "{lang}_{name}".format(**case.tagger.meta) if tagged else "no tagger"
        rows.append([name, *outcome.figures(), f"{len(outcome.senses):,}"])
    columns = [
        "senses",
        "groups",
        "serious errors",
        "words served",
        "serious at 0.9",
        "labels at 0.9",
    ]
    return format_table(["held out", *columns, "calibration error", "words"], rows)
