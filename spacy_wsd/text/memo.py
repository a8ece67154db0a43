"""Works out once what depends only on a word's attributes."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np

T = TypeVar("T")

_ODD, _SHIFT = np.uint64(0x9E3779B97F4A7C15), np.uint64(29)


def mix(first: np.ndarray, *others: np.ndarray | np.uint64) -> np.ndarray:
    """One 64-bit hash per row of several `uint64` columns, the same in every process."""
    result = first
    for column in others:
        mixed = result >> _SHIFT
        mixed ^= result
        mixed *= _ODD
        result = mixed + column
    return result


class Memo(dict[int, T]):
    """Remembers a value per kind of token, and forgets all once it holds `LIMIT` of them."""

    LIMIT = 200_000

    def each(self, keys: np.ndarray, compute: Callable[[int], T]) -> list[T]:
        """The value for each key. `compute` gets the position of a key that is new."""
        return self.at_once(keys, lambda positions: map(compute, positions))

    def at_once(self, keys: np.ndarray, compute: Callable[[list[int]], Iterable[T]]) -> list[T]:
        """As `each`, but `compute` gets a position of every new key in one call."""
        listed = keys.tolist()
        values: list = list(map(self.get, listed))
        if new := {listed[i]: i for i, value in enumerate(values) if value is None}:
            if len(self) > self.LIMIT:
                self.clear()
            found = dict(zip(new, compute(list(new.values())), strict=True))
            self.update(found)
            return list(map(found.get, listed, values))
        return values
