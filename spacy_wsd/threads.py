"""Work that leaves Python's lock alone, spread over the cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import parent_process
from typing import TypeVar

J = TypeVar("J")
T = TypeVar("T")

_MOST_THREADS = 8


def default_threads() -> int:
    """The cores that this process may use. A worker process takes one: its peers have the rest."""
    if parent_process() is not None:
        return 1
    from joblib import cpu_count  # It heeds the affinity mask and a container's quota.

    return int(min(cpu_count(), _MOST_THREADS))


def side_by_side(work: Callable[[J], T], jobs: Sequence[J], threads: int | None) -> list[T]:
    """The threads last only for this call, so a fork inherits none."""
    if len(jobs) > 1 and (workers := min(threads or default_threads(), len(jobs))) > 1:
        with ThreadPoolExecutor(workers) as executor:
            return list(executor.map(work, jobs))
    return list(map(work, jobs))
