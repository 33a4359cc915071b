"""A file of an import's options, for a feed that comes the same way each night."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from service.imports.options import DateOrder, DecimalMark, Orders, Reading
from service.names import sent_id
from service.refusals import Invalid


class _Profile(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    """In the file, each has its option's name."""

    table: str | None = None
    columns: dict[str, str] = msgspec.field(default={}, name="map")
    ignored: tuple[str, ...] = msgspec.field(default=(), name="ignore")
    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None
    encoding: str | None = None
    sheet: str | None = None
    skip_rejected: bool = False
    prior_period: bool = False
    actor: str = Orders().actor

    def __post_init__(self) -> None:
        self.actor = sent_id(self.actor)
        self.table = None if self.table is None else sent_id(self.table)


def _read(path: Path) -> _Profile:
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=_Profile)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        detail = f"{path} is not a profile ({error}). Mend it, or write one to a new file with --save-profile."
        raise Invalid("bad_profile", detail) from None


def check_replaceable(path: Path) -> None:
    """A profile is never written over anything but a profile, and least of all over a log."""
    if path.is_file() and path.stat().st_size:
        _read(path)


def with_profile(path: Path, given: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a `Reading` and of `Orders`. Those that are `given` come first, and their columns are added."""
    profile = _read(path)
    added = {
        "columns": profile.columns | dict(given.get("columns", {})),
        "ignored": tuple(dict.fromkeys((*profile.ignored, *given.get("ignored", ())))),
    }
    return msgspec.structs.asdict(profile) | dict(given) | added


def write_profile(path: Path, reading: Reading, orders: Orders) -> None:
    fields = {name: getattr(reading if hasattr(reading, name) else orders, name) for name in _Profile.__struct_fields__}
    try:
        path.write_bytes(msgspec.json.format(msgspec.json.encode(_Profile(**fields))) + b"\n")
    except OSError as error:
        raise Invalid("bad_profile", f"The profile cannot be written to {path}: {error.strerror}.") from None
