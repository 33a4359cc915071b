"""What a person can tell an import that its file does not."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """How to read the file. `columns` gives a field its header, or with "" no column at all.

    `ignored` are the headers of columns that are not to be read, whatever they hold.
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    ignored: tuple[str, ...] = ()
    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None
    encoding: str | None = None
    sheet: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Orders:
    """What to do with its hands."""

    table: str | None = None
    dry_run: bool = False
    skip_rejected: bool = False
    prior_period: bool = False
    actor: str = "import"
