"""The hand-written gradients against finite differences."""

import numpy as np
import pytest
from scipy import sparse

from spacy_wsd.training.fast.gradients import Step, backpropagate

_SHAPES = {
    "hidden": (7, 6),
    "symbols": (9, 6),
    "output": (6, 4),
    "projection": (5, 4),
    "rows": (11, 4),
    "hashed": (16, 1),
}


@pytest.mark.parametrize("dropout", [0, 0.3])
@pytest.mark.parametrize("name", _SHAPES)
def test_backpropagation(name, dropout):
    rng = np.random.default_rng(0)
    weights = {table: rng.normal(0, 0.4, shape) for table, shape in _SHAPES.items()}
    # Rows are used twice, and one target has two right candidates.
    step = Step(
        dense=rng.normal(size=(4, 7)),
        symbols=rng.integers(8, size=(4, 5)),
        starts=np.array([0, 2, 5, 9, 12]),
        topics=rng.normal(size=(12, 5)),
        classes=sparse.csr_matrix(rng.random((12, 11)) * (rng.random((12, 11)) < 0.3)),
        buckets=rng.integers(15, size=(12, 6)),
        given=rng.normal(size=12),
        right=np.isin(np.arange(12), [1, 2, 6, 8, 11]),
    )

    def run():
        masks = np.random.default_rng(1)
        return backpropagate(weights, step, lambda n: (masks.random(n) >= dropout) / (1 - dropout))

    table, gradients = weights[name], run()[2]
    assert set(gradients) == set(weights)
    worked_out, measured = np.zeros_like(table), np.zeros_like(table)
    worked_out[gradients[name].rows] = gradients[name].values
    for place, value in np.ndenumerate(table.copy()):
        for change in (1e-6, -1e-6):
            table[place] = value + change
            measured[place] += sum(run()[:2]) / (2 * change)
        table[place] = value
    assert np.abs(measured).max() > 0.1
    np.testing.assert_allclose(worked_out, measured, atol=1e-6)
