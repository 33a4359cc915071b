"""Spreading tables' audits over the cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import wait
from dataclasses import replace
from functools import partial
from multiprocessing.sharedctypes import Synchronized
from typing import Any, TypeVar

from service.audit.recount import Task
from service.processes import CONTEXT, default_processes, process_pool

R = TypeVar("R")

Progress = Callable[[int, int], object]
"""Told how much is done, and of how much."""

Advance = Callable[[int], object]
"""Told how many more entries are done."""

Work = Callable[[Task, Advance], R]
"""Audits one table. It may be sent to another process."""

_WORTH_A_PROCESS = 3000  # Entries: fewer are done before another process has started.
_FIRST_HALF = 0.82
_done: "Synchronized[int]"


def counting(progress: Progress, total: int) -> Advance:
    done = 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        progress(done, total)

    return advance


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
    done = CONTEXT.Value("q", 0)
    with process_pool(min(processes, len(shares)), partial(_share, done)) as pool:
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


def _share(done: Any) -> None:
    """The parent reads the count, and sets it below zero to stop the work."""
    global _done
    _done = done


def _advance(count: int) -> None:
    with _done.get_lock():
        if _done.value < 0:
            raise InterruptedError
        _done.value += count
