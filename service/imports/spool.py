"""An import's working copy of its log, on disk, so that a log of any length is sorted in little memory."""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from importlib import resources
from typing import Any, TypeVar

import msgspec

from service.imports.faults import Rejection
from service.refusals import Unavailable

T = TypeVar("T")

pack = msgspec.msgpack.Encoder().encode
_decoder: Callable[[type], Any] = cache(msgspec.msgpack.Decoder)


def unpack(body: bytes, kind: type[T]) -> T:
    found: T = _decoder(kind).decode(body)
    return found


class Spool:
    """Runs SQL on the tables of spool.sql. Rows are named tuples."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def run(self, statement: str, /, **parameters: object) -> None:
        self._connection.execute(statement, parameters)

    def rows(self, statement: str, /, **parameters: object) -> Iterator[Any]:
        cursor = self._connection.execute(statement, parameters)
        return map(_row_type(cursor.description)._make, cursor)

    def row(self, statement: str, /, **parameters: object) -> Any:
        """The first row, or None."""
        return next(self.rows(statement, **parameters), None)

    def add(self, statement: str, values: Iterable[tuple[object, ...]]) -> None:
        self._connection.executemany(statement, values)

    def reject(self, rejections: Iterable[Rejection]) -> None:
        """A line keeps the first cause found."""
        # A message may quote text that is not valid Unicode, which SQLite refuses.
        safe = ((each.line, each.code, each.detail.encode(errors="replace").decode()) for each in rejections)
        self.add("INSERT OR IGNORE INTO rejections VALUES (?, ?, ?)", safe)

    def rejections(self) -> Iterator[Rejection]:
        return (Rejection(*row) for row in self.rows("SELECT * FROM rejections ORDER BY line"))

    def count(self, table: str) -> int:
        count: int = self.row(f"SELECT count(*) AS rows FROM {table}").rows
        return count


@cache
def _row_type(description: tuple[tuple[Any, ...], ...]) -> Any:
    return namedtuple("Found", [column[0] for column in description])


@contextmanager
def opened_spool() -> Iterator[Spool]:
    """With no name, SQLite makes a private file that is gone when the process ends, however it ends."""
    with closing(sqlite3.connect("")) as connection:
        connection.executescript(resources.files(__package__).joinpath("spool.sql").read_text(encoding="utf-8"))
        try:
            yield Spool(connection)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF not in (
                sqlite3.SQLITE_FULL,
                sqlite3.SQLITE_IOERR,
                sqlite3.SQLITE_CANTOPEN,
            ):
                raise
            raise Unavailable(
                "no_room", f"The log cannot be sorted on disk ({error}). Set TMPDIR to a folder with more room."
            ) from error
