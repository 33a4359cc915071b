"""Work on the other cores, in processes that end with the one that started them."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import TypeVar, cast

T = TypeVar("T")
R = TypeVar("R")

MOST_DEFAULT_PROCESSES = 8
CONTEXT = get_context("spawn")  # A fork would carry open connections along.


def default_processes() -> int:
    """One for each core that this process may use, up to a limit."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_DEFAULT_PROCESSES)


def process_pool(processes: int, prepare: Callable[[], None] | None = None) -> ProcessPoolExecutor:
    """Each process calls `prepare` before its first task."""
    return ProcessPoolExecutor(processes, CONTEXT, _start, (prepare,))


def in_order(pool: Executor, work: Callable[[T], R], tasks: Iterable[T], ahead: int) -> Iterator[R]:
    """Like `pool.map`, which would take all the tasks into memory at once."""
    waiting: deque[Future[R]] = deque()
    for task in tasks:
        waiting.append(pool.submit(work, task))
        if len(waiting) > ahead:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


def _start(prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C, and decides what to stop.
    Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _end_with_parent() -> None:
    """A pool's process would otherwise outlive a parent that is killed, and keep what it holds for ever."""
    cast(BaseProcess, parent_process()).join()
    os._exit(1)
