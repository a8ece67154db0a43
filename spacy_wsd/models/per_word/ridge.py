"""Regularized least squares: as accurate here as a support vector machine, and faster.

Cross-validation fits the same rows many times, so all the fits share their work.
"""

from collections.abc import Sequence

import numpy as np
from scipy import linalg, sparse

from spacy_wsd.features.blocks import gram

_RIDGE = 1.0
# Least squares slights rare senses, so their scores grow with this power of their rarity.
_RARITY = 0.18
_MOST_DUAL = 4000  # Examples. Beyond this, an iterative solver keeps the cost linear.
_COLUMNS = 96  # That the iterative solver takes at a time.
_STEPS, _TOLERANCE = 200, 2e-4


class RidgeProblem:
    """The features are `named`, then `dense`, then a constant that stands in for the intercept."""

    def __init__(self, named: sparse.csr_matrix, dense: np.ndarray, shares: np.ndarray) -> None:
        counts = shares.sum(axis=0) + 0.5
        self.named, self.dense = named, dense
        self.shares = shares * (counts.max() / counts) ** _RARITY

    def solve(self, folds: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        """The weights for all the rows, and each fold's scores by the weights for the others."""
        used = np.ones((len(folds) + 1, len(self.shares)), bool)
        for mask, fold in zip(used[1:], folds, strict=True):
            mask[fold] = False
        return self._exactly(used) if len(self.shares) <= _MOST_DUAL else self._iteratively(used)

    def _exactly(self, used: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        dense = self.dense.astype(float)
        kernel = gram(self.named.astype(float)) + dense @ dense.T + 1

        def dual(mask: np.ndarray) -> np.ndarray:
            own = kernel[np.ix_(mask, mask)]
            own[np.diag_indices_from(own)] += _RIDGE
            return linalg.cho_solve(linalg.cho_factor(own, overwrite_a=True), self.shares[mask])

        scores = np.zeros(self.shares.shape)
        for mask in used[1:]:
            scores[~mask] = kernel[np.ix_(~mask, mask)] @ dual(mask)
        return self._back(dual(used[0])).astype(np.float32), scores

    def _iteratively(self, used: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        size, count = self.shares.shape
        weights, scores = [], np.zeros((size, count))
        everything = np.arange(len(used) * count)
        for columns in np.split(everything, everything[_COLUMNS::_COLUMNS]):
            fits, senses = np.divmod(columns, count)
            masks = np.ascontiguousarray(used[fits].T)
            solved = self._descend(self.shares[:, senses].astype(np.float32), masks)
            weights.append(solved[:, fits == 0])
            np.add.at(scores.T, senses, (self._forward(solved) * ~masks).T)
        return np.hstack(weights), scores

    def _descend(self, wanted: np.ndarray, masks: np.ndarray) -> np.ndarray:
        """Conjugate gradients on the normal equations, each column on its own rows."""

        def squares(columns: np.ndarray) -> np.ndarray:
            return np.einsum("ij,ij->j", columns, columns) + np.float32(1e-20)

        errors = wanted * masks
        direction = slope = self._back(errors)
        weights, steepness = np.zeros_like(slope), squares(slope)
        for _ in range(_STEPS):
            change = self._forward(direction) * masks
            step = steepness / (squares(change) + _RIDGE * squares(direction))
            weights += step * direction
            errors -= step * change
            if (step * steepness).sum() < _TOLERANCE * squares(errors).sum():
                break
            slope = self._back(errors) - _RIDGE * weights
            steepness, before = squares(slope), steepness
            direction = slope + steepness / before * direction
        return weights

    def _forward(self, weights: np.ndarray) -> np.ndarray:
        width = self.named.shape[1]
        return self.named @ weights[:width] + self.dense @ weights[width:-1] + weights[-1]

    def _back(self, values: np.ndarray) -> np.ndarray:
        return np.vstack([self.named.T @ values, self.dense.T @ values, values.sum(axis=0)])
