"""Runs batches through worker processes, in order and in constant memory."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, TypeVar

R = TypeVar("R")

_worker: Any = None


def map_batches(
    make_worker: Callable[[], Callable[[list], R]], batches: Iterable[list], processes: int
) -> Iterator[R]:
    """An empty batch has no result, and makes all earlier results come out."""
    if processes == 1:
        return map(make_worker(), filter(None, batches))
    return _in_parallel(make_worker, batches, processes)


def _in_parallel(make_worker: Callable, batches: Iterable[list], processes: int) -> Iterator[Any]:
    interrupts = (signal.SIGINT, signal.SIG_IGN)  # The main process handles Ctrl-C.
    pool = ProcessPoolExecutor(processes, get_context("spawn"), signal.signal, interrupts)
    running: deque[Future] = deque()
    try:
        for batch in batches:
            if batch:
                running.append(pool.submit(_work, make_worker, batch))
            while len(running) > (2 * processes if batch else 0):
                yield running.popleft().result()
        yield from (future.result() for future in running)
    finally:
        pool.shutdown(cancel_futures=True)


def _work(make_worker: Callable, batch: list) -> Any:
    global _worker
    _worker = _worker or make_worker()
    return _worker(batch)
