"""Work on the other cores, in processes that end with the one that started them.

Each process has a pipe of its own. The standard pools share one under a lock, so they hang when a process is killed
while it answers, or when Ctrl-C is pressed twice.
"""

import os
import signal
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing import get_context, parent_process, resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Any, NamedTuple, TypeVar, cast

from service.refusals import Unavailable

T = TypeVar("T")
R = TypeVar("R")

Advance = Callable[[int], object]
"""Told how many more steps are done."""

Run = Callable[[Iterable[T], Advance], Iterator[R]]
"""Does tasks, taking each only when a process is free for it. The results come as they are ready."""

# A process may hold connections, so one a core on a large machine would use up PostgreSQL's.
MOST_DEFAULT_PROCESSES = 8


class _Steps(NamedTuple):
    done: int


class _Failure(NamedTuple):
    error: Exception


def default_processes() -> int:
    """One for each core that this process may use, up to a limit."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_DEFAULT_PROCESSES)


@contextmanager
def pool(work: Callable[[T, Advance], R], processes: int) -> Iterator[Run[T, R]]:
    """A pool of one is this process. Others start at once, and are killed at the end, so `work` must write nothing."""
    if processes == 1:
        yield lambda tasks, advance: (work(task, advance) for task in tasks)
        return
    with ExitStack() as stack:
        yield partial(_run, [stack.enter_context(_process(work)) for _ in range(processes)])


@contextmanager
def _process(work: Callable[[T, Advance], R]) -> Iterator[Connection]:
    context = get_context("spawn")  # A fork would carry open connections along.
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(work, theirs), daemon=True)
    with ours:
        with theirs, _ctrl_c_held():
            process.start()
        try:
            yield ours
        finally:
            process.kill()
            process.join()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process started meanwhile never hears Ctrl-C, even as it starts up. Its parent does, and ends it."""
    resource_tracker.ensure_running()  # Starting that lifts the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run(pipes: Sequence[Connection], tasks: Iterable[T], advance: Advance) -> Iterator[Any]:
    free = list(pipes)

    def hear() -> Iterator[Any]:
        for pipe in cast(list[Connection], wait(pipes)):
            with _still_alive():
                message = pipe.recv()
            if isinstance(message, _Failure):
                raise message.error
            if isinstance(message, _Steps):
                advance(message.done)
            else:
                free.append(pipe)
                yield message

    for task in tasks:
        while not free:
            yield from hear()
        with _still_alive():
            free.pop().send(task)
    while len(free) < len(pipes):
        yield from hear()


@contextmanager
def _still_alive() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError) as error:
        detail = "One of this command's processes was killed, perhaps for want of memory. Run the command again."
        raise Unavailable("process_lost", detail) from error


def _serve(work: Callable[[T, Advance], R], pipe: Connection) -> None:
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # The parent has gone.
        while True:
            task = pipe.recv()
            try:
                pipe.send(work(task, lambda done: pipe.send(_Steps(done))))
            except Exception as error:
                error.add_note(traceback.format_exc())  # A traceback is not sent with its error.
                pipe.send(_Failure(error))


def _end_with_parent() -> None:
    """In a long task, a process would otherwise outlive a parent that is killed, and hold its snapshot open."""
    cast(BaseProcess, parent_process()).join()
    os._exit(1)
