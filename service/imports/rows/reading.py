"""Reading the cells of a log's rows into what they say."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime, time, tzinfo
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, TypeVar

from service.books.calendar import zone
from service.books.table.state import TableSetup
from service.imports.cells.amounts import check_currency, read_amount, read_unit, read_whole, unit_of
from service.imports.cells.names import read_name, shoe_label
from service.imports.cells.times import is_serial, read_day, split_time
from service.imports.cells.units import currency_named, zone_named
from service.imports.cells.words import read_bet, read_stake_type
from service.imports.faults import quoted
from service.imports.files.columns import STAKE_FIELDS, TIME_FIELDS
from service.imports.files.lines import Typed
from service.imports.files.opening import Log
from service.imports.rows.deals import read_deal
from service.imports.rows.parts import UNNAMED, LoggedWager, Precision, RowGroup
from service.imports.rows.records import Block, Record, is_within
from service.imports.rows.survey import Survey
from service.imports.tables import Tables
from service.names import MAX_NUMBER, MAX_SEAT
from service.refusals import Invalid

T = TypeVar("T")


class _Above(NamedTuple):
    """The last hand to be written out, which the rows below it may belong to."""

    part: RowGroup
    cells: Mapping[str, str]


class RowReader:
    def __init__(self, log: Log, survey: Survey, tables: Tables) -> None:
        layout = log.layout
        self._layout, self._survey, self._tables = layout, survey, tables
        self._zone = zone_named(layout.headers_of(*TIME_FIELDS))
        money = layout.headers_of("amount", "paid", *STAKE_FIELDS)
        self._units = [(header, unit) for header in money if (unit := currency_named(header))]
        self._has_owners = layout.has("patron", "seat")
        self._has_shoes, self._has_numbers = layout.has("shoe"), layout.has("number")
        self._is_wide, self._may_be_garbled = layout.has(*STAKE_FIELDS), log.grid.may_be_garbled
        self._above: _Above | None = None
        self._unreadable_line: int | None = None

    def read(self, block: Block) -> list[RowGroup]:
        parts = self._parts(block)
        if self._unreadable_line and parts[0].number is not None:
            detail = f"Line {self._unreadable_line} cannot be read, and may be of this hand. Mend that line."
            parts[0].reject("incomplete_hand", detail)
        last = block.records[-1]
        self._unreadable_line = last.line if last.fault else None
        return parts

    def _parts(self, block: Block) -> list[RowGroup]:
        """A block's rows as one part if they are all sound and of one hand, and otherwise each line by itself."""
        if self._has_numbers and len(block.records) > 1:
            above = self._above
            whole = self._part(block.cells, block.records)
            if not whole.faults:
                return [whole]
            self._above = above
        return [self._part(block.cells, list(line)) for _, line in groupby(block.records, attrgetter("line"))]

    def _part(self, cells: Mapping[str, str], records: Sequence[Record]) -> RowGroup:
        """As much as can be read, and the first fault met."""
        singles = [single for record in records for single in record.one_a_wager()] if self._is_wide else records
        part = RowGroup([record.line for record in singles])
        _attempt(part, self._check_shapes, records)
        above = self._above if self._has_numbers and self._above and is_within(cells, self._above.cells) else None
        if above and all(record.patron or record.seat or record.bet or record.fault for record in records):
            self._follow(part, cells, above.part)
        else:
            self._read_hand(part, cells)
        self._above = above or _Above(part, cells)
        part.dealer = _attempt(part, self._name, cells.get("dealer"), "dealer")
        part.wagers = _attempt(part, self._wagers, singles, part) or [None] * len(singles)
        return part

    def _follow(self, part: RowGroup, cells: Mapping[str, str], above: RowGroup) -> None:
        """Merged cells, and people, give a hand only once, beside its first wager."""
        if cells.keys() <= {"table", "dealer"}:
            part.table, part.shoe, part.number, part.at = above.table, above.shoe, above.number, above.at
            if part.number is None:
                part.reject("bad_number", "This wager belongs to the hand above it, whose number could not be read.")
            return
        self._read_hand(part, cells)
        if part.number is None:  # It is rejected, and the hand that it seems to be of must wait for it.
            part.table, part.at, part.dealt, part.outcome = above.table, above.at, above.dealt, above.outcome

    def _check_shapes(self, records: Sequence[Record]) -> None:
        survey = self._survey
        for record in records:
            if record.fault:
                raise Invalid("bad_line", record.fault)
            if record.line == survey.cut_line:
                detail = "The file ends in the middle of this row. Export it again, or give the row all its cells."
                raise Invalid("cut_short", detail)
            is_split = record.may_be_split and record.width > survey.narrowest
            if record.width > survey.width or record.overflows or is_split:
                expected = min(survey.narrowest, len(self._layout.headers))
                raise Invalid(
                    "extra_cells",
                    f"This row has {record.width} cells, where {expected} are expected. "
                    'Put quotes around a cell that holds the separator, as in "1,250.00".',
                )
            if record.doubt:
                raise Invalid("bad_status", record.doubt)

    def _read_hand(self, part: RowGroup, cells: Mapping[str, str]) -> None:
        table = _attempt(part, self._table, cells)
        shoe = _attempt(part, self._shoe, cells) if self._has_shoes else ""
        number = _attempt(part, _number, cells) if self._has_numbers else None
        part.table, part.shoe = table or "", shoe or ""
        part.number = None if table is None or shoe is None else number
        if table is not None:
            part.at = _attempt(part, self._moment, cells, self._tables[table].setup)
        part.dealt, part.outcome = _attempt(part, read_deal, cells) or (None, None)

    def _name(self, text: str | None, field: str) -> str | None:
        return read_name(text, field, self._may_be_garbled)

    def _shoe(self, cells: Mapping[str, str]) -> str:
        name = self._name(cells.get("shoe"), "shoe")
        if name is None:
            raise Invalid("missing_shoe", "This row has no shoe. Fill it in, or leave the column out with --map shoe=.")
        return shoe_label(name)

    def _table(self, cells: Mapping[str, str]) -> str:
        return self._tables.choose(self._name(cells.get("table"), "table"))

    def _moment(self, cells: Mapping[str, str], setup: TableSetup) -> datetime | None:
        text = cells.get("at") or cells.get("date") or cells.get("time")
        if text is None:
            return None
        written, clock = split_time(text)
        if "time" in cells and clock in (None, time()):
            clock = split_time(cells["time"]).clock
        if not written:
            raise Invalid("bad_time", f"{quoted(text)} has no date. Name the dates' column with --map date=COLUMN.")
        day = read_day(written, self._survey.date_order)
        if self._survey.precision is Precision.DAY and "time" not in cells:
            return setup.calendar.start_of(day)
        if clock is None and (self._layout.has("date") or not (isinstance(text, Typed) or is_serial(text))):
            shown = quoted(" ".join(dict.fromkeys(cells[field] for field in TIME_FIELDS if field in cells)))
            raise Invalid("bad_time", f"{shown} has no time of day that can be read. Write it like 21:03.")
        wall = datetime.combine(day, clock or time())
        return wall.astimezone(UTC) if wall.tzinfo else _local(wall, self._zone, zone(setup.calendar.timezone))

    def _wagers(self, records: Sequence[Record], part: RowGroup) -> list[LoggedWager | None]:
        currency = self._tables.currency_of(part.table)
        if currency is None and not part.faults:
            currency = self._tables.adopt(part.table, self._units_named(records))
        return [self._wager(record, currency) for record in records]

    def _units_named(self, records: Sequence[Record]) -> Iterator[str]:
        for record in records:
            if record.currency:
                yield read_unit(record.currency)
            if self._units:
                yield from (unit for _, unit in self._units)
            if unit := unit_of(record.amount) or unit_of(record.paid):
                yield unit

    def _wager(self, record: Record, currency: str | None) -> LoggedWager | None:
        if not (record.bet and record.amount):
            if not (record.bet or record.amount or record.paid):
                return None
            missing = "amount" if record.bet else "bet"
            raise Invalid(f"missing_{missing}", f"This wager has no {missing}. Fill it in, or remove the wager.")
        for header, unit in self._units:
            check_currency(header, unit, currency)
        if record.currency:
            check_currency(record.currency, read_unit(record.currency), currency)
        mark = self._survey.decimal_mark
        return LoggedWager(
            bet=read_bet(record.bet),
            amount=read_amount(record.amount, mark, currency),
            paid=read_amount(record.paid, mark, currency) if record.paid else None,
            patron=self._name(record.patron, "patron") if self._has_owners else UNNAMED,
            seat=read_whole(record.seat, "seat", MAX_SEAT) if record.seat else None,
            stake_type=read_stake_type(record.stake_type) if record.stake_type else None,
        )


def _attempt(part: RowGroup, read: Callable[..., T], *arguments: object) -> T | None:
    try:
        return read(*arguments)
    except Invalid as refusal:
        part.reject(refusal.code, refusal.detail)
        return None


def _local(wall: datetime, named: tzinfo | None, propertys: tzinfo) -> datetime:
    """A time that the property's clocks repeat is left without a zone, for the order of the rows to settle."""
    timezone = named or propertys
    first, second = (wall.replace(tzinfo=timezone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if first > second:
        raise Invalid(
            "skipped_time", f"{wall} never happened in {timezone}: the clocks skipped it. Correct it, or add an offset."
        )
    if first != second and str(timezone) != str(propertys):
        raise Invalid("repeated_time", f"{wall} happened twice in {timezone}. Add its offset.")
    return first if first == second else wall


def _number(cells: Mapping[str, str]) -> int:
    if "number" not in cells:
        raise Invalid("missing_number", "This row has no hand number. Fill it in, or use --map number= for none.")
    return read_whole(cells["number"], "number", MAX_NUMBER)
