"""--jobs: a function over a stream in several processes, in order, with little of the stream in memory."""

import itertools
import multiprocessing
import os
import queue
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, Generic, TypeVar

from ..errors import WordprobsError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

BATCH = 48
BATCHES_A_JOB = 4
MOST_JOBS_ON_WINDOWS = 61  # all that one process can wait for there

_function: Callable[[Any], Any]  # set once in each worker, so that the model is not sent with every batch


def ordered_map(function: Callable[[Item], Outcome], items: Iterator[Item], jobs: int) -> Iterator[Outcome]:
    # The first is done here: forked workers then inherit the compiled kernels and the loaded tables.
    yield from map(function, itertools.islice(items, 1))
    jobs = min(jobs, MOST_JOBS_ON_WINDOWS) if sys.platform == "win32" else jobs
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    pool = ProcessPoolExecutor(jobs, context, initializer=_start_worker, initargs=(function,))
    try:
        pool.submit(_work, []).result()  # forks the workers while there is still only one thread
        intake = _Intake(items)
        pending: deque[Future[list[Outcome]]] = deque()
        while True:
            while len(pending) < BATCHES_A_JOB * jobs and (batch := intake.take(wait=not pending)):
                pending.append(pool.submit(_work, batch))
            if not pending:
                break
            yield from pending.popleft().result()
        if intake.error:
            raise intake.error
    except BrokenProcessPool:
        raise WordprobsError("a worker process was killed, perhaps for lack of memory; try fewer --jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)


class _Intake(Generic[Item]):
    """Reads in a thread, so that a pipe which falls silent does not hold back results that are ready."""

    def __init__(self, items: Iterator[Item]) -> None:
        self.error: Exception | None = None
        self._queue: queue.Queue[tuple[Item] | None] = queue.Queue(BATCH * BATCHES_A_JOB)
        self._ended = False
        threading.Thread(target=self._read, args=(items,), daemon=True).start()

    def take(self, wait: bool) -> list[Item]:
        """A batch of what has come so far."""
        batch: list[Item] = []
        while len(batch) < BATCH and not self._ended and (wait and not batch or not self._queue.empty()):
            entry = self._queue.get()
            self._ended = entry is None
            batch += entry or ()
        return batch

    def _read(self, items: Iterator[Item]) -> None:
        try:
            for item in items:
                self._queue.put((item,))
        except Exception as error:
            self.error = error
        finally:
            self._queue.put(None)


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    """An orphan would keep the output pipe open for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(batch: list[Any]) -> list[Any]:
    return [_function(item) for item in batch]
