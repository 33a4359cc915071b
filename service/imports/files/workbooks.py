"""Workbooks as lines of cells."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import cache, partial
from pathlib import Path
from typing import BinaryIO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from service.imports.faults import Unreadable
from service.imports.files.lines import Grid, Line, Typed, check_size, too_large
from service.refusals import Invalid

MAX_UNPACKED_BYTES = 2**30
MAX_CELLS = 30_000_000

_PIECE = 2**20
_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LAST_CELL = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,9})"')
_ERROR_TYPE = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=["'])e(?=["'])""")
_ERRORS_UNSEEN = (
    "In this kind of workbook, an error like #N/A is read as an empty cell. If it has any, save it as XLSX."
)


def is_workbook(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in _SIGNATURES


def sheet_grids(path: Path, wanted: str | None) -> list[Grid]:
    """The sheet that is wanted, or else every visible one."""
    try:
        parts = _sheet_parts(path)
        _check_unpacked_size(path, parts)
        with _with_errors_as_text(path, parts) as file:  # By its content: a path would be judged by its extension.
            book = CalamineWorkbook.from_filelike(file)
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise _damaged(error) from None
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    elif not (names := [sheet.name for sheet in sheets if sheet.name.casefold() == wanted.casefold()]):
        listed = ", ".join(repr(sheet.name) for sheet in sheets)
        raise Invalid("unknown_sheet", f"There is no sheet {wanted!r}. Give --sheet one of {listed}.")

    @cache
    def load(name: str) -> CalamineSheet:
        try:
            return book.get_sheet_by_name(name)
        except CalamineError as error:
            raise _damaged(error) from None

    notes = () if parts else (_ERRORS_UNSEEN,)
    return [Grid(name, partial(lambda name: _lines(load(name)), name), notes=notes) for name in names]


def _damaged(error: Exception) -> Unreadable:
    return Unreadable(
        "bad_workbook", f"This workbook cannot be opened ({error}). Save it again as XLSX or CSV, with no password."
    )


def _check_unpacked_size(path: Path, parts: list[str]) -> None:
    """A sheet is held in memory as a full rectangle, which one stray cell in a far corner makes enormous."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large(f"This workbook unpacks to more than {MAX_UNPACKED_BYTES // 2**30} GiB.")
        for name in parts:
            with archive.open(name) as sheet:
                _check_extent(sheet.read(4096))


def _sheet_parts(path: Path) -> list[str]:
    """Only XLSX has any."""
    if not zipfile.is_zipfile(path):
        return []
    with zipfile.ZipFile(path) as archive:
        return [name for name in archive.namelist() if name.startswith("xl/worksheets/") and name.endswith(".xml")]


def _with_errors_as_text(path: Path, parts: list[str]) -> BinaryIO:
    """Calamine gives an error like #N/A as an empty cell, and so a broken stake as no wager."""
    if not any(_may_have_errors(path, name) for name in parts):
        return path.open("rb")
    copy = io.BytesIO()
    with zipfile.ZipFile(path) as archive, zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as mended:
        for name in archive.namelist():
            with mended.open(name, "w") as member:
                for piece in _pieces(archive, name):
                    member.write(_ERROR_TYPE.sub(rb"\1str", piece) if name in parts and _has_error(piece) else piece)
    copy.seek(0)
    return copy


def _may_have_errors(path: Path, part: str) -> bool:
    with zipfile.ZipFile(path) as archive:
        return any(map(_has_error, _pieces(archive, part)))


def _has_error(xml: bytes) -> bool:
    return b't="e"' in xml or b"t='e'" in xml


def _pieces(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """A member, which may be many times the size of its cells, in pieces that cut no tag."""
    rest = b""
    with archive.open(name) as member:
        while more := member.read(_PIECE):
            whole, close, part = more.rpartition(b">")
            yield rest + whole + close
            rest = part
    yield rest


def _check_extent(head: bytes) -> None:
    if last := _LAST_CELL.search(head):
        columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last[1])))
        if columns * int(last[2]) > MAX_CELLS:
            raise too_large(f"A sheet reaches {(last[1] + last[2]).decode()}, which is over {MAX_CELLS:,} cells.")


def _lines(sheet: CalamineSheet) -> Iterator[Line]:
    if sheet.start is None:
        return
    for number, values in enumerate(sheet.iter_rows(), start=1):
        cells = [value.strip() if type(value) is str else _cell(value) for value in values]
        check_size(number, cells)
        yield Line(number, cells)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return Typed(f"{value:.15g}")  # All the digits that a spreadsheet shows; the rest are binary noise.
    if isinstance(value, timedelta) and timedelta(0) <= value < timedelta(days=1):
        value = (datetime.min + value).time()  # noqa: DTZ901
    return Typed(value.isoformat() if isinstance(value, date | time) else value)
