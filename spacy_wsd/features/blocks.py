"""Sparse feature matrices whose columns have names."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from spacy_wsd.arrays import offsets


def gram(rows: Any) -> np.ndarray:
    """The dot product of every pair of rows. Well-filled columns go many times faster as dense."""
    if not sparse.issparse(rows):
        return rows @ rows.T
    filled = rows.getnnz(axis=0) > 0.05 * rows.shape[0]
    full, rest = rows[:, filled].toarray(), rows[:, ~filled]
    return full @ full.T + (rest @ rest.T).toarray()


class Block(NamedTuple):
    """Columns keep one relative order, so that a row's sums do not depend on the other rows."""

    matrix: sparse.csr_matrix
    names: np.ndarray

    @classmethod
    def of(cls, rows: Sequence[Mapping[str, float]], prefix: str = "") -> "Block":
        names = sorted(set(chain.from_iterable(rows)))
        columns = dict(zip(names, range(len(names)), strict=True))
        indices = np.fromiter(map(columns.__getitem__, chain.from_iterable(rows)), np.int32)
        values = np.fromiter(chain.from_iterable(row.values() for row in rows), np.float32)
        starts = offsets(list(map(len, rows)))
        matrix = sparse.csr_matrix((values, indices, starts), (len(rows), len(names)))
        matrix.sort_indices()
        return cls(matrix, np.array([prefix + name for name in names], object))

    @classmethod
    def present(cls, rows: Iterable[Iterable[str]], prefix: str = "") -> "Block":
        return cls.of([dict.fromkeys(row, 1.0) for row in rows], prefix)

    @classmethod
    def dense(cls, rows: np.ndarray, prefix: str) -> "Block":
        names = np.array([f"{prefix}{i}" for i in range(rows.shape[1])], object)
        return cls(sparse.csr_matrix(rows, dtype=np.float32), names)

    @classmethod
    def join(cls, blocks: Sequence["Block"]) -> "Block":
        matrix = sparse.hstack([block.matrix for block in blocks], "csr", np.float32)
        return cls(matrix, np.concatenate([block.names for block in blocks]))

    def take(self, rows: np.ndarray) -> "Block":
        """These rows, with only the columns that they use."""
        matrix = self.matrix[rows]
        used, indices = np.unique(matrix.indices, return_inverse=True)
        shape = (len(rows), len(used))
        return Block(
            sparse.csr_matrix((matrix.data, indices, matrix.indptr), shape), self.names[used]
        )

    def through(self, links: "Block") -> "Block":
        """Replace each column by its row of `links`, adding up the weights."""
        matrix = self.matrix @ links.matrix
        matrix.sort_indices()
        return Block(matrix, links.names)

    def binary(self) -> "Block":
        return Block(self.matrix.sign(), self.names)

    def scaled(self, length: float) -> "Block":
        """Each row that is not empty brought to this length."""
        matrix = self.matrix.copy()
        norms = np.sqrt(matrix.power(2) @ np.ones(matrix.shape[1], np.float32))
        matrix.data *= length / np.repeat(np.maximum(norms, 1e-9), np.diff(matrix.indptr))
        return Block(matrix, self.names)

    def aligned(self, columns: Mapping[str, int]) -> sparse.csr_matrix:
        """The matrix in a model's columns. Features that the model lacks are left out."""
        places = np.fromiter(map(columns.get, self.names, repeat(-1)), np.int32, len(self.names))
        indices = places[self.matrix.indices]
        known = indices >= 0
        starts = offsets(known)[self.matrix.indptr]
        shape = (self.matrix.shape[0], len(columns))
        return sparse.csr_matrix((self.matrix.data[known], indices[known], starts), shape)

    def row(self, i: int) -> dict[str, float]:
        own = slice(*self.matrix.indptr[i : i + 2])
        values = self.matrix.data[own].astype(float).round(4).tolist()
        return dict(zip(self.names[self.matrix.indices[own]], values, strict=True))
