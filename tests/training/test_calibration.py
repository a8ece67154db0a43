import numpy as np

from spacy_wsd.arrays import argmax, softmax
from spacy_wsd.training.calibration import fit_weights


def draw(words, seed):
    """Three candidates a word. The first signal is four times the true log odds; one is noise."""
    rng = np.random.default_rng(seed)
    odds = rng.normal(0, 2, (words, 3))
    right = np.argmax(odds + rng.gumbel(size=odds.shape), axis=1)[:, None] == np.arange(3)
    signals = np.column_stack([4 * odds.ravel(), rng.normal(size=odds.size)])
    return signals, np.arange(0, odds.size + 1, 3), right.ravel()


def test_an_overconfident_signal_becomes_a_probability():
    weights = fit_weights(*draw(4000, seed=0), least=[0, -np.inf])
    np.testing.assert_allclose(weights, [0.25, 0], atol=0.04)
    signals, starts, right = draw(4000, seed=1)
    chances = softmax(signals @ weights, starts)
    best = argmax(chances, starts)
    assert abs(chances[best].mean() - right[best].mean()) < 0.02
