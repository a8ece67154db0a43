"""Works out once what depends only on a word's attributes."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

T = TypeVar("T")

_ODD = np.uint64(0x9E3779B97F4A7C15)


def mix(first: np.ndarray, *others: np.ndarray | np.uint64) -> np.ndarray:
    """One 64-bit hash per row of several `uint64` columns, the same in every process."""
    result = first
    for column in others:
        result = (result ^ (result >> np.uint64(29))) * _ODD + column
    return result


class Memo(dict[int, T]):
    """Remembers a value per kind of token, and forgets all once it holds `LIMIT` of them."""

    LIMIT = 200_000

    def each(self, keys: np.ndarray, compute: Callable[[int], T]) -> list[T]:
        """The value for each key. `compute` gets the position of a key that is new."""
        listed = keys.tolist()
        values = list(map(self.get, listed))
        if None in values:
            if len(self) > self.LIMIT:
                self.clear()
            for i in [i for i, value in enumerate(values) if value is None]:
                value = self.get(listed[i])
                if value is None:
                    value = self[listed[i]] = compute(i)
                values[i] = value
        return values  # type: ignore[return-value]
