"""The hand-written gradients against finite differences."""

import numpy as np
import pytest
from scipy import sparse

from spacy_wsd.arrays import Ragged, softmax
from spacy_wsd.training.fast.gradients import Step, backpropagate

_SHAPES = {
    "hidden": (7, 8),
    "output": (6, 2),
    "projection": (5, 4),
    "rows": (11, 4),
    "hashed": (16, 1),
}


@pytest.mark.parametrize("dropout", [0, 0.3])
@pytest.mark.parametrize("name", _SHAPES)
def test_backpropagation(name, dropout, monkeypatch):
    monkeypatch.setattr("spacy_wsd.training.fast.gradients._SLIGHT", 0)
    rng, starts = np.random.default_rng(0), np.array([0, 2, 5, 9, 12])
    weights = {table: rng.normal(0, 0.4, shape) for table, shape in _SHAPES.items()}
    step = Step(
        dense=rng.normal(size=(4, 7)),
        topics=rng.normal(size=(8, 5)),
        classes=sparse.csr_matrix(rng.random((8, 11)) * (rng.random((8, 11)) < 0.3)),
        candidates=Ragged(starts, np.arange(12) % 8),  # Some synsets are candidates twice.
        buckets=rng.integers(15, size=(12, 6)),
        given=rng.normal(size=12),
        wanted=softmax(rng.normal(0, 2, 12), starts),
    )

    def run():
        masks = np.random.default_rng(1)
        return backpropagate(weights, step, lambda n: (masks.random(n) >= dropout) / (1 - dropout))

    table, gradients = weights[name], run()[1]
    assert set(gradients) == set(weights)
    worked_out, measured = np.zeros_like(table), np.zeros_like(table)
    worked_out[gradients[name].rows] = gradients[name].values
    for place, value in np.ndenumerate(table.copy()):
        for change in (1e-6, -1e-6):
            table[place] = value + change
            measured[place] += run()[0] / (2 * change)
        table[place] = value
    assert np.abs(measured).max() > 0.1
    np.testing.assert_allclose(worked_out, measured, atol=1e-6)
