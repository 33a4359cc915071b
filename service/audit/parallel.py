"""Spreading tables' audits over the cores."""

import os
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from dataclasses import replace
from multiprocessing import get_context, parent_process
from multiprocessing.process import BaseProcess
from multiprocessing.sharedctypes import Synchronized
from threading import Thread
from typing import Any, TypeVar, cast

from service.audit.recount import Task

R = TypeVar("R")

Progress = Callable[[int, int], object]
"""Told how much is done, and of how much."""

Advance = Callable[[int], object]
"""Told how many more entries are done."""

Work = Callable[[Task, Advance], R]
"""Audits one table. It may be sent to another process."""

_WORTH_A_PROCESS = 3000  # Entries: fewer are done before another process has started.
_MOST_PROCESSES = 8
_FIRST_HALF = 0.82
_done: "Synchronized[int]"


def counting(progress: Progress, total: int) -> Advance:
    done = 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        progress(done, total)

    return advance


def default_processes() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_PROCESSES)


def run_tasks(work: Work[R], tasks: Sequence[tuple[Task, range]], progress: Progress, processes: int | None) -> list[R]:
    """Do tasks, each given with the numbers of its entries. The results come in no order, and one task may give two."""
    entries = sum(len(numbers) for _, numbers in tasks)
    processes = processes or min(default_processes(), 1 + entries // _WORTH_A_PROCESS)
    shares = [share for task, numbers in tasks for share in _shared_out(task, numbers, entries / processes)]
    shares.sort(key=lambda share: -share[1])
    total = sum(size for _, size in shares)
    if processes == 1 or len(shares) < 2:
        advance = counting(progress, total)
        return [work(task, advance) for task, _ in shares]
    context = get_context("spawn")  # A fork would carry open connections along.
    done = context.Value("q", 0)
    with ProcessPoolExecutor(min(processes, len(shares)), context, _start, (done,)) as pool:
        futures = [pool.submit(work, task, _advance) for task, _ in shares]
        try:
            while wait(futures, timeout=0.2).not_done:
                progress(done.value, total)
        except BaseException:
            done.value = -1
            pool.shutdown(cancel_futures=True)
            raise
        return [future.result() for future in futures]


def _shared_out(task: Task, entries: range, fair_share: float) -> list[tuple[Task, int]]:
    """The task or its two halves, each with the number of entries that it reads.

    The second half must read the first too, for the table's state, and it derives everything. So splitting pays only
    well past one process's share, and the first half is the longer.
    """
    first = entries[: int(_FIRST_HALF * len(entries))]
    if not first or len(entries) <= 1.4 * fair_share:
        return [(task, len(entries))]
    return [
        (replace(task, stop_at=first[-1], claims=()), len(first)),
        (replace(task, decides_after=first[-1]), len(entries)),
    ]


def _start(done: Any) -> None:
    global _done
    _done = done
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C, and says so through the count.
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's process would otherwise outlive a parent that is killed, and hold its snapshot open for ever."""
    cast(BaseProcess, parent_process()).join()
    os._exit(1)


def _advance(count: int) -> None:
    with _done.get_lock():
        if _done.value < 0:
            raise InterruptedError
        _done.value += count
