"""Locks on files. The kernel frees them when their holder dies, so none outlives a `kill -9`."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def locked(path: Path, *, shared: bool = False, wait: bool = True) -> Iterator[int]:
    """Hold the lock and give its descriptor. Without `wait`, a lock that is taken raises BlockingIOError."""
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (0 if wait else fcntl.LOCK_NB))
        yield descriptor
    finally:
        os.close(descriptor)


def is_held(path: Path, *, exclusively: bool = False) -> bool:
    try:
        with locked(path, shared=exclusively, wait=False):
            return False
    except BlockingIOError:
        return True
