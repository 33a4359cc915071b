"""Reading an evidence file: its lines, and whether they are all there as they were signed."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import takewhile
from pathlib import Path
from typing import IO

import msgspec

from service.audit.checks.faults import reason
from service.audit.evidence.lines import LINE_START, End, FileHeading, Line, Manifest
from service.books.format.versions import NewerFormat, require_known
from service.seals.signing import Keyring

_LONGEST_HEADING = 4096
_LONGEST_LINE = 64 << 20
_DECODER = msgspec.json.Decoder(Line)


class BadFile(Exception):
    """The file cannot be checked at all."""


@dataclass(frozen=True, slots=True)
class Index:
    """`places` has the offset of each line that is not an entry. `edited` says that it is not as it was signed."""

    heading: FileHeading
    places: tuple[int, ...]
    edited: bool


def lines(file: IO[bytes]) -> Iterator[bytes]:
    """Without their endings, so that a copy that was given Windows line endings reads as the original."""
    while line := file.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            raise BadFile("it has a line of more than 64 MiB, which no evidence file has")
        yield line.rstrip(b"\r\n")


def line_at(file: IO[bytes], place: int) -> Line:
    file.seek(place)
    try:
        line: Line = _DECODER.decode(next(lines(file)))
    except (ValueError, RecursionError) as error:
        raise BadFile(f"it has been edited, and the line at byte {place} cannot be read: {reason(error)}") from None
    return line


def index(path: Path, keys: Keyring) -> Index:
    """One quick pass over the file. Nothing in it is parsed, but for its first and last lines, until they pass."""
    with path.open("rb") as file:
        heading, last = _heading(file)
        content, places, place = sha256(), [], file.tell()
        for line in lines(file):
            if line:
                content.update(last + b"\n")
                last = line
            if line.startswith(LINE_START):
                places.append(place)
            place = file.tell()
    manifest = _manifest(last, keys)
    return Index(heading, tuple(places[:-1]), manifest.sha256 != content.hexdigest())


def _heading(file: IO[bytes]) -> tuple[FileHeading, bytes]:
    first = file.readline(_LONGEST_HEADING).removeprefix(BOM_UTF8).rstrip(b"\r\n")
    try:
        document = msgspec.json.decode(first, type=dict[str, object])
        if document.get("line") == "pitbook evidence":
            require_known(msgspec.convert(document.get("format"), int), "it")
        return msgspec.json.decode(first, type=FileHeading), first
    except NewerFormat as newer:
        raise BadFile(str(newer)) from None
    except (ValueError, RecursionError):
        detail = "this is not an evidence file, as `pitbook export` writes them (UTF-8, not packed)"
        raise BadFile(f"{detail}. If it is a group's report, add --evidence") from None


def _manifest(last: bytes, keys: Keyring) -> Manifest:
    try:
        end = msgspec.json.decode(last, type=End)
        manifest = msgspec.json.decode(end.text, type=Manifest)
    except (ValueError, RecursionError):
        raise BadFile("it is cut short or added to: its last line is not the signed end. Get a whole copy") from None
    if manifest.key_id not in keys:
        given = ", ".join(keys)
        raise BadFile(f"wrong key: it says that it was signed by key {manifest.key_id!r}, and the key given is {given}")
    if not keys[manifest.key_id].signed(end.text, end.signature):
        raise BadFile("it has been edited: its last line does not match its signature")
    return manifest


def entry_lines(file: IO[bytes]) -> Iterator[bytes]:
    """The entries of the journal whose heading has just been read."""
    return (line for line in takewhile(lambda line: not line.startswith(LINE_START), lines(file)) if line)
