import numpy as np
import pytest

from spacy_wsd import InputError
from spacy_wsd.training.mixture import SignalTable, fit_mixture, fold_mixtures


def table(targets, docs, informative):
    """Two candidates a target, and forty signals that are noise but for perhaps the first."""
    rng = np.random.default_rng(0)
    right, signals = np.tile([True, False], targets), rng.normal(size=(2 * targets, 40))
    signals[:, 0] += 8 * informative * right
    starts, pos = np.arange(0, 2 * targets + 1, 2), np.zeros(2 * targets, int)
    return SignalTable(signals, pos, starts, right, np.arange(targets) * docs // targets)


def test_noise_scores_well_only_where_it_was_fitted():
    noise = table(80, docs=8, informative=False)
    assert noise.hits(fit_mixture([noise], [1])).mean() > 0.8
    assert noise.held_out_hits(fold_mixtures([noise], [1])).mean() < 0.62


def test_a_real_signal_holds_up():
    sample = table(400, docs=3, informative=True)
    assert sample.held_out_hits(fold_mixtures([sample], [1])).mean() > 0.95


def test_one_document_cannot_be_held_out():
    with pytest.raises(InputError, match="two documents"):
        fold_mixtures([table(80, docs=1, informative=True)], [1])
