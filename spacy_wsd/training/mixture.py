"""Weighs a ranker's signals on held-out data, which also calibrates its probabilities."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from spacy.tokens import Doc

from spacy_wsd.arrays import argmax, softmax
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.training.data.semcor import RANK_DECAY, labelled

_SHRINK = 3e-3  # Pulls each part of speech towards the weights of all.


class SignalTable(NamedTuple):
    signals: np.ndarray
    pos: np.ndarray  # Per candidate.
    starts: np.ndarray
    right: np.ndarray

    @classmethod
    def of(cls, ranker: Ranker, docs: Sequence[Doc]) -> "SignalTable":
        tokens = ranker.tokens(docs)
        gold = labelled(ranker.index, tokens)
        signals = ranker.signals(tokens, gold.targets, gold.senses)
        signals[:, ranker.signal_names.index("prior")] = gold.prior
        pos = ranker.index.entry_pos[gold.targets.entries.firsts[gold.senses.owners]]
        return cls(signals, pos, gold.senses.starts, gold.right)

    def scores(self, mixture: np.ndarray) -> np.ndarray:
        return (self.signals * mixture[self.pos]).sum(axis=1)

    def accuracy(self, mixture: np.ndarray) -> float:
        return 100 * float(self.right[argmax(self.scores(mixture), self.starts)].mean())


def cross_entropy(
    scores: np.ndarray, starts: np.ndarray, right: np.ndarray
) -> tuple[float, np.ndarray]:
    """The summed loss when any right candidate will do, and its slope in each score."""
    chances = softmax(scores, starts)
    hit = np.add.reduceat(chances * right, starts[:-1]) + 1e-12
    return -float(np.log(hit).sum()), chances * (1 - right / np.repeat(hit, np.diff(starts)))


def fit_mixture(samples: Sequence[SignalTable], shares: Sequence[float]) -> np.ndarray:
    """The weights of least cross-entropy, each sample counting for its share."""
    spread = np.concatenate([sample.signals for sample in samples]).std(axis=0) + 1e-6
    shape = (len(PARTS_OF_SPEECH), len(spread))

    def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(shape)
        apart = weights - weights.mean(axis=0)
        loss, gradient = _SHRINK * (apart**2).sum(), 2 * _SHRINK * apart
        for sample, share in zip(samples, shares, strict=True):
            total, slope = cross_entropy(
                sample.scores(weights / spread), sample.starts, sample.right
            )
            each = share / (len(sample.starts) - 1)
            loss += each * total
            by_pos = (sample.pos == np.arange(shape[0])[:, None]) * slope
            gradient += each * by_pos @ sample.signals / spread
        return loss, gradient.ravel()

    return (
        minimize(objective, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B").x.reshape(shape)
        / spread
    )


def named_mixture(signals: Sequence[str], mixture: np.ndarray | None = None) -> dict[str, Any]:
    """A scorer's `meta` for these signals. Without weights, it serves to measure them."""
    mixture = np.zeros((len(PARTS_OF_SPEECH), len(signals))) if mixture is None else mixture
    weights = dict(zip(signals, mixture.T.round(4).tolist(), strict=True))
    return {"mixture": weights, "rank_decay": RANK_DECAY}
