"""Weighs a ranker's signals on held-out data, which also calibrates its probabilities."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from spacy.tokens import Doc

from spacy_wsd.arrays import argmax, offsets, softmax
from spacy_wsd.errors import InputError
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.training.data.semcor import RANK_DECAY, labelled

_SHRINK = 3e-3  # Pulls each part of speech towards the weights of all.
_FOLDS = 4


class SignalTable(NamedTuple):
    signals: np.ndarray
    pos: np.ndarray  # Per candidate.
    starts: np.ndarray
    right: np.ndarray
    docs: np.ndarray  # Per target.

    @classmethod
    def of(cls, ranker: Ranker, docs: Sequence[Doc]) -> "SignalTable":
        tokens = ranker.tokens(docs)
        gold = labelled(ranker.index, tokens)
        signals = ranker.signals(tokens, gold.targets, gold.senses)
        signals[:, ranker.signal_names.index("prior")] = gold.prior
        pos = ranker.index.entry_pos[gold.targets.entries.firsts[gold.senses.owners]]
        doc_ids = tokens.doc_ids[gold.targets.parts.firsts]
        return cls(signals, pos, gold.senses.starts, gold.right, doc_ids)

    def take(self, targets: np.ndarray) -> "SignalTable":
        """The targets for which this mask is true."""
        sizes = np.diff(self.starts)
        rows, starts = targets.repeat(sizes), offsets(sizes[targets])
        return SignalTable(
            self.signals[rows], self.pos[rows], starts, self.right[rows], self.docs[targets]
        )

    @property
    def folds(self) -> np.ndarray:
        """Each target's fold. A document is never split."""
        return np.unique(self.docs, return_inverse=True)[1] % _FOLDS

    def scores(self, mixture: np.ndarray) -> np.ndarray:
        return (self.signals * mixture[self.pos]).sum(axis=1)

    def hits(self, mixture: np.ndarray) -> np.ndarray:
        """Whether each target is answered rightly."""
        return self.right[argmax(self.scores(mixture), self.starts)]

    def held_out_hits(self, mixtures: Sequence[np.ndarray]) -> np.ndarray:
        """The same with, for each target, that of the `fold_mixtures` which has not seen it."""
        return np.choose(self.folds, [self.hits(mixture) for mixture in mixtures])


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


def fold_mixtures(samples: Sequence[SignalTable], shares: Sequence[float]) -> list[np.ndarray]:
    """For each fold of the documents, the mixture that is fitted to all the others."""
    if not all(sample.folds.any() for sample in samples):
        raise InputError("To measure on unseen data, each tuning corpus needs two documents.")
    return [
        fit_mixture([sample.take(sample.folds != fold) for sample in samples], shares)
        for fold in range(_FOLDS)
    ]


def named_mixture(signals: Sequence[str], mixture: np.ndarray | None = None) -> dict[str, Any]:
    """A scorer's `meta` for these signals. Without weights, it serves to measure them."""
    mixture = np.zeros((len(PARTS_OF_SPEECH), len(signals))) if mixture is None else mixture
    weights = dict(zip(signals, mixture.T.round(4).tolist(), strict=True))
    return {"mixture": weights, "rank_decay": RANK_DECAY}
