"""Ragged arrays, quantization and unit vectors, which every layer uses."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np


def offsets(lengths: np.ndarray | Sequence[int]) -> np.ndarray:
    """Where each row starts when rows of these lengths are laid end to end, then the total."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=starts[1:])
    return starts


def sizes(starts: np.ndarray) -> np.ndarray:
    """The inverse of `offsets`. On a few rows, `np.diff` takes far longer."""
    return starts[1:] - starts[:-1]


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges `start ... start + length`, laid end to end."""
    return _ranges(starts, lengths, offsets(lengths))


def _ranges(starts: np.ndarray, lengths: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    places = (starts - bounds[:-1]).repeat(lengths)
    places += np.arange(len(places))
    return places


class Ragged(NamedTuple):
    """Rows of different lengths: row `i` is `values[starts[i] : starts[i + 1]]`."""

    starts: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> "Ragged":
        values = np.fromiter(chain.from_iterable(rows), np.int32)
        return cls(offsets(np.fromiter(map(len, rows), np.int64, len(rows))), values)

    @classmethod
    def singles(cls, values: np.ndarray) -> "Ragged":
        return cls(np.arange(len(values) + 1), values)

    @classmethod
    def join(cls, pieces: Sequence["Ragged"]) -> "Ragged":
        lengths = np.concatenate([piece.lengths for piece in pieces])
        return cls(offsets(lengths), np.concatenate([piece.values for piece in pieces]))

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> np.ndarray:
        return sizes(self.starts)

    @property
    def firsts(self) -> np.ndarray:
        return self.values[self.starts[:-1]]

    @property
    def lasts(self) -> np.ndarray:
        return self.values[self.starts[1:] - 1]

    @property
    def owners(self) -> np.ndarray:
        """The row of each value."""
        return np.arange(self.size).repeat(self.lengths)

    def row(self, i: int) -> list[int]:
        return self.values[self.starts.item(i) : self.starts.item(i + 1)].tolist()

    def rows(self) -> list[list[int]]:
        values = self.values.tolist()
        return [values[start:end] for start, end in pairwise(self.starts.tolist())]

    def take(self, rows: np.ndarray) -> "Ragged":
        starts = self.starts[rows]
        lengths = self.starts[1:][rows] - starts
        bounds = offsets(lengths)
        return Ragged(bounds, self.values[_ranges(starts, lengths, bounds)])

    def part(self, rows: slice) -> "Ragged":
        """As `take` for a run of rows, without a copy of their values."""
        starts = self.starts[rows.start : rows.stop + 1]
        return Ragged(starts - starts[0], self.values[starts[0] : starts[-1]])

    def places(self, rows: np.ndarray) -> np.ndarray:
        """Where the values of these rows are."""
        return ranges(self.starts[rows], self.starts[1:][rows] - self.starts[rows])

    def where(self, keep: np.ndarray) -> "Ragged":
        """The same rows with only some of their values."""
        return Ragged(offsets(keep)[self.starts], self.values[keep])

    def sums(self, amounts: np.ndarray) -> np.ndarray:
        """Each row's total of an amount per value. No row may be empty."""
        return np.add.reduceat(amounts, self.starts[:-1]) if self.size else amounts[:0]

    def any(self, flags: np.ndarray) -> np.ndarray:
        """Whether each row has a value that is flagged."""
        return sizes(offsets(flags)[self.starts]) > 0


def group_rows(keys: np.ndarray) -> Ragged:
    """For each key from 0 up, the rows that have it."""
    return Ragged(offsets(np.bincount(keys)), np.argsort(keys, kind="stable"))


def distinct(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A place of each different key, and which of those each key is. `np.unique` takes longer."""
    order = keys.argsort()
    in_order, is_new = keys[order], np.ones(len(keys), bool)
    np.not_equal(in_order[1:], in_order[:-1], out=is_new[1:])
    which = np.empty(len(keys), np.int64)
    which[order] = is_new.cumsum() - 1
    return order[is_new], which


def softmax(scores: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """A softmax within each row of a ragged array that has no empty row."""
    lengths = sizes(starts)
    weights = np.exp(scores - np.maximum.reduceat(scores, starts[:-1]).repeat(lengths))
    return weights / np.add.reduceat(weights, starts[:-1]).repeat(lengths)


def argmax(scores: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """The flat index of the first maximum in each row of a ragged array with no empty row."""
    best = np.maximum.reduceat(scores, starts[:-1]).repeat(sizes(starts))
    positions = np.where(scores == best, np.arange(len(scores)), len(scores))
    return np.minimum.reduceat(positions, starts[:-1])


def unit(rows: np.ndarray) -> np.ndarray:
    """Rows scaled to length one; a zero row stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))
    return rows / np.maximum(lengths, 1e-9)[..., None]


def quantize(rows: np.ndarray, levels: int | np.ndarray = 127) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers within ±`levels`, and one scale per row that restores the values."""
    whole, scales = rounded(rows, np.abs(rows).max(axis=-1), levels)
    return whole.astype(np.int8), scales


def rounded(
    rows: np.ndarray, peaks: np.ndarray, levels: int | np.ndarray = 127
) -> tuple[np.ndarray, np.ndarray]:
    """As `quantize`, but still in floating point. `peaks` are the rows' largest magnitudes."""
    scales = (np.maximum(peaks, 1e-12) / levels).astype(np.float32)
    whole = rows / scales[..., None]
    return np.rint(whole, out=whole), scales


def quantized(name: str, rows: np.ndarray, levels: int = 127) -> dict[str, np.ndarray]:
    """A matrix as the two arrays under which a model stores it. Fewer levels compress better."""
    return dict(zip((name, f"{name}_scales"), quantize(rows, levels), strict=True))


def principal_axes(rows: np.ndarray, count: int) -> np.ndarray:
    """The `count` directions that keep most of these rows' energy, as columns."""
    _, axes = np.linalg.eigh((rows.T @ rows).astype(np.float64))
    return axes[:, ::-1][:, :count].astype(np.float32)


def find_sorted(known: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Each key's place among the sorted `known`, or -1."""
    if not len(known):
        return np.full(len(keys), -1)
    order, places = np.argsort(keys), np.empty(len(keys), np.int64)
    places[order] = known.searchsorted(keys[order])  # In order, they stay in the processor's cache.
    return np.where(known.take(places, mode="clip") == keys, places, -1)
