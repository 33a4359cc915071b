"""Spreading tables' audits over the cores."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from service.audit.checks.recount import Task
from service.processes import Advance, default_processes, pool

R = TypeVar("R")

Progress = Callable[[int, int], object]
"""Told how much is done, and of how much."""

Work = Callable[[Task, Advance], R]
"""Audits one table. It may be sent to another process."""

_WORTH_A_PROCESS = 3000  # Entries: fewer are done before another process has started.
_FIRST_HALF = 0.82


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
    with pool(work, min(processes, len(shares) or 1)) as run:
        return list(run((task for task, _ in shares), counting(progress, total)))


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
