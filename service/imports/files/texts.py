"""A text file, decoded."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self, TextIO

import chardet

from service.imports.faults import Unreadable
from service.imports.files.lines import MAX_LINE, Grid, Line, too_large
from service.refusals import Invalid

_WESTERN = "cp1252"
_DETECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", _WESTERN)
_START = 4096
_END_OF_FILE = b"\x1a"  # As DOS wrote it.
_MARKS = "\ufeff\x1a"


@dataclass(frozen=True, slots=True)
class Text:
    path: Path
    encoding: str
    is_detected: bool

    @classmethod
    def of(cls, path: Path, encoding: str | None) -> Self:
        if encoding:
            return cls(path, encoding, is_detected=False)
        content = path.read_bytes().rstrip(_END_OF_FILE)
        found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_DETECTED, compat_names=False)
        if found["encoding"] is None:
            raise Unreadable(
                "unknown_format",
                "This file is not text or a workbook. Give CSV, TSV, XLSX or JSON, or its --encoding.",
            )
        return cls(path, found["encoding"], is_detected=True)

    def grid(self, name: str, lines: Callable[[], Iterator[Line]], *notes: str) -> Grid:
        if self.is_detected and self.encoding == _WESTERN:
            note = "The file was read as Windows-1252. If names look wrong, give --encoding."
            return Grid(name, lines, may_be_garbled=True, notes=(note, *notes))
        return Grid(name, lines, notes=notes)

    def start(self) -> str:
        """The first of it that is not blank."""
        with self._opened() as file:
            pieces = (piece.lstrip(_MARKS).lstrip() for piece in iter(partial(file.read, _START), ""))
            return next(filter(None, pieces), "")

    def whole(self) -> str:
        with self._opened() as file:
            return file.read().strip(_MARKS)

    def lines(self) -> Iterator[str]:
        with self._opened() as file:
            for number, text in enumerate(iter(partial(file.readline, MAX_LINE + 1), ""), start=1):
                if len(text) > MAX_LINE:
                    raise too_large(f"Line {number} has more than {MAX_LINE:,} characters.")
                # Files that were joined end to end have a byte-order mark at each join.
                yield text.lstrip(_MARKS)

    @contextmanager
    def _opened(self) -> Iterator[TextIO]:
        try:
            with self.path.open(encoding=self.encoding) as file:
                yield file
        except LookupError:
            detail = f"{self.encoding!r} is not an encoding. Try utf-8, cp1252 or gb18030."
            raise Invalid("unknown_encoding", detail) from None
        except UnicodeError:
            advice = "Name its encoding, as in --encoding gb18030, big5 or cp949, or save it again as UTF-8."
            if self.is_detected:
                raise Invalid("unknown_encoding", f"This file is not UTF-8, UTF-16 or Windows-1252. {advice}") from None
            raise Unreadable("bad_encoding", f"Parts of this file are not {self.encoding}. {advice}") from None
