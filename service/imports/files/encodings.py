"""Finding out how a text file is encoded, from all of its bytes."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

import charset_normalizer

from service.imports.faults import Unreadable
from service.refusals import Invalid

WESTERN = "cp1252"
_BLOCK = 2**20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it starts with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_BEYOND_ASCII = re.compile("([A-Za-z]?)([^\0-\x7f\xa0]{2,})([A-Za-z]?)")


def find_encoding(path: Path, given: str | None) -> str:
    """An encoding in which the whole file can be read."""
    with path.open("rb") as file:
        head = file.read(4096)
    if known := _declared(head) or given:
        if not _decodes(path, known):
            raise Unreadable("bad_encoding", f"Parts of this file are not {known}. Save it again as UTF-8.")
        return known
    if b"\0\0" in head[:64]:
        raise Unreadable("unknown_format", "This file is not text or a workbook. Give CSV, TSV, XLSX or JSON Lines.")
    if _decodes(path, "utf-8"):
        return "utf-8"
    if _decodes(path, WESTERN) and all(map(_looks_western, _blocks(path, WESTERN))):
        return WESTERN
    raise _unknown(path)


def _declared(head: bytes) -> str | None:
    for mark, name in _MARKS:
        if head.startswith(mark):
            return name
    # With no mark, UTF-16 shows in the zero that goes with every ASCII character.
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 16:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _blocks(path: Path, encoding: str) -> Iterator[str]:
    with path.open(encoding=encoding, newline="") as file:
        yield from iter(lambda: file.read(_BLOCK), "")


def _decodes(path: Path, encoding: str) -> bool:
    try:
        for _ in _blocks(path, encoding):
            pass
    except UnicodeError:
        return False
    except LookupError:
        raise Invalid("unknown_encoding", f"{encoding!r} is not an encoding. Try utf-8, cp1252 or gb18030.") from None
    return True


def _looks_western(text: str) -> bool:
    """Nearly any bytes pass as Windows-1252. But its accents sit inside Latin words, and other scripts come in runs."""
    return all(
        (before or after) and len(run) <= 3 and run.isalpha() and (run.islower() or run.isupper() or run.istitle())
        for before, run, after in _BEYOND_ASCII.findall(text)
    )


def _unknown(path: Path) -> Invalid:
    """A detector is often wrong about a few names among many figures, so its guess is only offered."""
    with path.open("rb") as file:
        guess = charset_normalizer.from_bytes(file.read(_BLOCK)).best()
    hint = f" It may be {guess.encoding}." if guess else ""
    return Invalid(
        "unknown_encoding",
        f"This file is not UTF-8, UTF-16 or Windows-1252.{hint} Name its encoding with --encoding, as in "
        "--encoding gb18030, or save it again as UTF-8.",
    )
