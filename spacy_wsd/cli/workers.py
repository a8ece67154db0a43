"""Runs batches through worker processes, in order and in constant memory."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import active_children, get_context, parent_process
from threading import Thread
from typing import Any, TypeVar

R = TypeVar("R")

_worker: Any = None


@contextmanager
def mapping_batches(
    make_worker: Callable[[], Callable[[list], R]], batches: Iterable[list], processes: int
) -> Iterator[Iterator[R]]:
    """Yield the results. An empty batch has none, and makes all earlier ones come out.

    No worker outlives the block, nor this process.
    """
    if processes == 1:
        yield map(make_worker(), filter(None, batches))
        return
    others = set(active_children())
    pool = ProcessPoolExecutor(processes, get_context("spawn"), _start)
    try:
        yield _in_order(pool, make_worker, batches, 2 * processes)
    except BaseException as error:
        for worker in set(active_children()) - others:
            worker.kill()
        if isinstance(error, BrokenProcessPool):
            raise ChildProcessError(
                "A worker process was killed, perhaps for lack of memory. Try a lower --n-process."
            ) from error
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _in_order(
    pool: ProcessPoolExecutor, make_worker: Callable, batches: Iterable[list], ahead: int
) -> Iterator[Any]:
    running: deque[Future] = deque()
    for batch in batches:
        if batch:
            running.append(pool.submit(_work, make_worker, batch))
        while len(running) > (ahead if batch else 0):
            yield running.popleft().result()
    yield from (future.result() for future in running)


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process handles Ctrl-C.
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(make_worker: Callable, batch: list) -> Any:
    global _worker
    _worker = _worker or make_worker()
    return _worker(batch)
