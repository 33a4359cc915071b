"""The parts' log files. A part writes to its own directly, so it can outlive whatever started it."""

import os
from pathlib import Path
from typing import BinaryIO

from service.embedded.machine.folders import private_opener

MAX_LOG_BYTES = 10_000_000


def open_log(path: Path) -> BinaryIO:
    trim(path)
    return open(path, "ab", opener=private_opener)


def trim(path: Path, limit_bytes: int = MAX_LOG_BYTES) -> None:
    """Move a full log's text to NAME.log.1. It is emptied in place, as its writers hold it open."""
    if path.exists() and path.stat().st_size > limit_bytes:
        with open(path.with_name(f"{path.name}.1"), "wb", opener=private_opener) as older:
            older.write(_tail(path, limit_bytes))
        os.truncate(path, 0)


def last_words(path: Path) -> str:
    """The line most likely to say why a part stopped."""
    lines = [line for line in _tail(path, 2000).decode(errors="replace").splitlines() if line.strip()]
    fatal = [line for line in lines[-4:] if "FATAL" in line or "PANIC" in line]
    return (fatal or lines or ["it logged nothing"])[-1].strip()


def _tail(path: Path, size_bytes: int) -> bytes:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - size_bytes))
        return file.read()
