"""The kinds of argument that several commands take, checked before any database is opened."""

import getpass
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from service.books.calendar import parse_day
from service.names import sent_book_id, sent_id, sent_path_id
from service.refusals import Invalid, Refusal


class Checked(click.ParamType[object]):
    def __init__(self, name: str, parse: Callable[[str], object]) -> None:
        self.name, self._parse = name, parse

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> object:
        try:
            return self._parse(value) if isinstance(value, str) else value
        except (ValueError, Refusal) as error:
            self.fail(str(error), param, ctx)


ID = Checked("id", sent_path_id)
BOOK = Checked("id", sent_book_id)
PATRON = Checked("id", sent_id)
DAY = Checked("day", parse_day)
OUTPUT = click.Path(dir_okay=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def labels_option(form: str, about: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """`--map`, which tells an import what a file calls one of Pitbook's names."""

    def parse(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
        labels: dict[str, str] = {}
        for pair in pairs:
            name, equals, label = pair.partition("=")
            name = name.strip().lower()
            if not equals or name in labels:
                raise click.BadParameter(f"give each {form.partition('=')[0].lower()} once, as {form}, not {pair!r}.")
            labels[name] = label.strip()
        return labels

    return click.option("--map", "columns", multiple=True, metavar=form, callback=parse, help=about)


def operator() -> str:
    try:
        return f"command line ({getpass.getuser()})"
    except (KeyError, OSError):  # A container's user often has no name.
        return f"command line (uid {os.getuid()})"


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all, so that a failure leaves an earlier one as it was."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".pitbook-") as folder:
            draft = Path(folder) / "draft"
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise Invalid("cannot_write", f"Cannot write {path}: {error.strerror}.") from error
