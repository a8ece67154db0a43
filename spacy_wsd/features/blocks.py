"""Sparse feature matrices whose columns have names."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from spacy.strings import get_string_id

from spacy_wsd.arrays import offsets
from spacy_wsd.features.specification import RELATIONS

Matrix = Any  # Dense or sparse, with a row per context.


def squared_lengths(rows: Matrix) -> np.ndarray:
    if sparse.issparse(rows):
        return rows.power(2) @ np.ones(rows.shape[1], np.float32)
    return np.einsum("ij,ij->i", rows, rows)


def rescale(rows: Matrix, length: float) -> Matrix:
    """Each row that is not empty brought to this length."""
    scales = length / np.sqrt(np.maximum(squared_lengths(rows), 1e-12))
    if not sparse.issparse(rows):
        return rows * scales[:, None]
    rows.sort_indices()
    values = rows.data * np.repeat(scales, np.diff(rows.indptr)).astype(rows.dtype, copy=False)
    return sparse.csr_matrix((values, rows.indices, rows.indptr), rows.shape)


def gram(rows: Matrix) -> np.ndarray:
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
    def of(cls, rows: Iterable[Mapping[str, float]], prefix: str = "") -> "Block":
        builder = BlockBuilder(prefix)
        for row in rows:
            builder.add(row)
        return builder.block()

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

    def row(self, i: int) -> tuple[tuple[str, ...], np.ndarray]:
        """The names and the rounded values of one row's features."""
        own = slice(*self.matrix.indptr[i : i + 2])
        names = tuple(self.names[self.matrix.indices[own]])
        return names, self.matrix.data[own].astype(float).round(4)


class BlockBuilder:
    """Takes a row at a time, and holds it as numbers."""

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self._numbers: dict[str, int] = defaultdict(count().__next__)
        self._indices, self._values, self._lengths = array("i"), array("f"), array("i")

    def add(self, row: Mapping[str, float]) -> None:
        self._indices.extend(map(self._numbers.__getitem__, row))
        self._values.extend(row.values())
        self._lengths.append(len(row))

    def block(self) -> Block:
        names = sorted(self._numbers)
        columns = np.argsort([self._numbers[name] for name in names]).astype(np.int32)
        stored = np.array(self._values), columns[np.array(self._indices)], offsets(self._lengths)
        matrix = sparse.csr_matrix(stored, (len(self._lengths), len(names)))
        matrix.sort_indices()
        return Block(matrix, np.array([self._prefix + name for name in names], object))


class KnownColumns:
    """A model's features. It keeps hashes, since the names are words of its training text."""

    def __init__(self, hashes: np.ndarray) -> None:
        self.hashes, self._order = hashes, np.argsort(hashes)
        self._sorted = hashes[self._order]

    @classmethod
    def of(cls, names: Collection[str]) -> "KnownColumns":
        return cls(_hashes(names))

    def align(self, block: Block) -> sparse.csr_matrix:
        """The matrix in these columns. Other features are left out."""
        matrix, hashes = block.matrix, _hashes(block.names)
        found = np.searchsorted(self._sorted, hashes)
        is_known = np.searchsorted(self._sorted, hashes, "right") > found
        kept = is_known[matrix.indices]
        indices, starts = self._order[found[matrix.indices[kept]]], offsets(kept)[matrix.indptr]
        shape = (matrix.shape[0], len(self.hashes))
        return sparse.csr_matrix((matrix.data[kept], indices, starts), shape)


def _hashes(names: Collection[str]) -> np.ndarray:
    return np.fromiter(map(get_string_id, names), np.uint64, len(names))


class Description(NamedTuple):
    """The named features of some targets, one row each."""

    local: Block
    words: Block  # The stems of the wide context, nearer ones weighing more.
    sentence: Block  # The sentence's content words, each counted once.
    links: dict[str, Block]  # For each kind of relation, one row per column of `sentence`.

    def take(self, rows: np.ndarray) -> "Description":
        used = np.unique(self.sentence.matrix[rows].indices)
        links = {kind: block.take(used) for kind, block in self.links.items()}
        return Description(
            self.local.take(rows), self.words.take(rows), self.sentence.take(rows), links
        )

    def classes(self, kind: str) -> Block:
        block = self.sentence.through(self.links[kind])
        return block if kind in ("similar", "definition") else block.binary()

    def blocks(self, features: Collection[str]) -> dict[str, Block]:
        """The features that need no training, by kind."""
        found = {"local": self.local, "words": self.words}
        wanted = (f for f in ("hypernyms", "similar", "definitions") if f in features)
        return found | {feature: self.classes(RELATIONS[feature]) for feature in wanted}
