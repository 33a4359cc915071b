"""A pool gives every task's result, or says why not, and leaves no process behind."""

import multiprocessing
import os
import signal

import pytest

from service.processes import pool
from service.refusals import Invalid, Unavailable


def square(number, advance):
    if number == "refuse":
        raise Invalid("refused", "Not this one.")
    if number == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    advance(number)
    return number * number


@pytest.mark.parametrize("processes", [1, 3])
def test_every_task_is_done_once_and_its_steps_are_told(processes):
    steps = []
    with pool(square, processes) as run:
        assert sorted(run(range(1, 8), steps.append)) == [1, 4, 9, 16, 25, 36, 49]
    assert (sum(steps), multiprocessing.active_children()) == (28, [])


@pytest.mark.parametrize(("task", "refusal"), [("refuse", Invalid), ("die", Unavailable)])
def test_a_task_that_fails_or_is_killed_is_never_passed_over(task, refusal):
    with pytest.raises(refusal), pool(square, 2) as run:
        list(run([1, task, 3], abs))
    assert not multiprocessing.active_children()


def test_ctrl_c_is_left_to_the_parent_even_while_a_process_starts():
    with pool(square, 2) as run:
        for process in multiprocessing.active_children():
            os.kill(process.pid, signal.SIGINT)
        assert sorted(run([2, 3], abs)) == [4, 9]
    assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])
