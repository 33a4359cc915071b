"""A line of a log, read into what it says."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, tzinfo
from decimal import Decimal
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from service.books.calendar import zone
from service.books.table import Setup
from service.games.bets import Bet
from service.games.cards import Card
from service.games.drawing import Outcome
from service.imports.amounts import check_currency, read_amount, read_whole
from service.imports.cards import read_slots
from service.imports.columns import BANKER_SLOTS, DEAL_FIELDS, PLAYER_SLOTS, SIDES, TIME_FIELDS, WAGER_FIELDS, Layout
from service.imports.faults import Rejection, quoted
from service.imports.files import Record
from service.imports.lines import Typed, plain
from service.imports.survey import Precision, Survey
from service.imports.tables import Tables
from service.imports.times import is_serial, read_day, split_time
from service.imports.units import currency_named, zone_named
from service.imports.words import read_bet, read_outcome
from service.names import MAX_NUMBER, MAX_SEAT, clean_id
from service.refusals import Invalid

T = TypeVar("T")

UNNAMED = "unnamed"
"""The patron of every wager in a log that has no column for patrons or seats."""

_CARD_FIELDS = tuple(field for field in DEAL_FIELDS if field != "outcome")
_ROUNDED = re.compile(r"[0-9][.,][0-9]+[eE]\+[0-9]+")
_STAKE_FIELDS = WAGER_FIELDS[2:]
_HAND_FIELDS = ("table", "shoe", "number", *TIME_FIELDS, *DEAL_FIELDS)


# Structs, since each row is made, packed and unpacked, which takes a dataclass several times as long.
class Dealt(Struct, frozen=True, array_like=True):
    """A hand's cards by name: as two hands, or in dealing order."""

    player: tuple[str, ...] | None = None
    banker: tuple[str, ...] | None = None
    cards: tuple[str, ...] | None = None

    def in_order(self) -> tuple[str, ...]:
        player, banker = self.player or (), self.banker or ()
        return self.cards or player[:1] + banker[:1] + player[1:2] + banker[1:2] + player[2:] + banker[2:]

    @property
    def has_suits(self) -> bool:
        """With every suit known, two hands are hardly ever alike by chance."""
        return all(len(name) == 2 for name in self.in_order())


class LoggedWager(Struct, frozen=True):
    bet: Bet
    amount: Decimal
    patron: str | None = None
    seat: int | None = None
    paid: Decimal | None = None


class Row(Struct, array_like=True):
    """As much as could be read, and the first fault met. `at` has no zone when the clocks repeat it."""

    line: int
    table: str = ""
    shoe: str = ""
    number: int | None = None
    at: datetime | None = None
    dealer: str | None = None
    dealt: Dealt | None = None
    outcome: Outcome | None = None
    wager: LoggedWager | None = None
    fault: Rejection | None = None

    def attempt(self, read: Callable[..., T], *arguments: object) -> T | None:
        try:
            return read(*arguments)
        except Invalid as refusal:
            self.fault = self.fault or Rejection(self.line, refusal.code, refusal.detail)
            return None


@dataclass(slots=True)
class RowReader:
    layout: Layout
    survey: Survey
    tables: Tables
    _above: Row | None = field(default=None, init=False)
    _cells_above: tuple[str | None, ...] = field(default=(), init=False)
    _zone: tzinfo | None = field(default=None, init=False)
    _units: Sequence[tuple[str, str]] = field(default=(), init=False)
    _has_owners: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        self._zone = zone_named(self.layout.headers_of(*TIME_FIELDS))
        money = self.layout.headers_of("amount", "paid")
        self._units = [(header, unit) for header in money if (unit := currency_named(header))]
        self._has_owners = self.layout.has("patron", "seat")

    def read(self, record: Record) -> Row:
        cells = record.cells
        row = self._hand_of(record.line, cells)
        if misshapen := self._misshapen(record):
            row.fault = misshapen
        row.dealer = row.attempt(_name, cells, "dealer")
        row.wager = row.attempt(self._wager, cells, row.table)
        return row

    def _hand_of(self, line: int, cells: Mapping[str, str]) -> Row:
        above, said = self._above, tuple(map(cells.get, _HAND_FIELDS))
        if above and not above.fault and said == self._cells_above:
            return Row(line, above.table, above.shoe, above.number, above.at, None, above.dealt, above.outcome)
        # Merged cells, and people, give a hand only once, beside its first wager.
        is_bare_wager = not any(said[1:]) and "bet" in cells and self.layout.has("number")
        if above and is_bare_wager and said[0] in (None, self._cells_above[0]):
            row = Row(line, above.table, above.shoe, above.number, above.at)
            row.attempt(_check_placed, row)
            return row
        row = Row(line)
        self._read_hand(row, cells)
        self._above, self._cells_above = row, said
        return row

    def _misshapen(self, record: Record) -> Rejection | None:
        if record.fault:
            return Rejection(record.line, "bad_line", record.fault)
        if record.line == self.survey.cut_line:
            detail = "The file ends in the middle of this row. Export it again, or give the row all its cells."
            return Rejection(record.line, "cut_short", detail)
        is_split = record.may_be_split and record.width > self.survey.narrowest
        if record.width <= self.survey.width and not record.overflows and not is_split:
            return None
        expected = min(self.survey.narrowest, len(self.layout.headers))
        return Rejection(
            record.line,
            "extra_cells",
            f"This row has {record.width} cells, where {expected} are expected. "
            'Put quotes around a cell that holds the separator, as in "1,250.00".',
        )

    def _read_hand(self, row: Row, cells: Mapping[str, str]) -> None:
        table = row.attempt(self._table, cells)
        shoe = row.attempt(_shoe, cells) if self.layout.has("shoe") else ""
        number = row.attempt(_number, cells) if self.layout.has("number") else None
        row.table, row.shoe = table or "", shoe or ""
        row.number = None if table is None or shoe is None else number
        if table is not None:
            row.at = row.attempt(self._moment, cells, self.tables[table].setup)
        row.dealt = row.attempt(_dealt, tuple(map(cells.get, _CARD_FIELDS)))
        row.outcome = row.attempt(read_outcome, cells["outcome"]) if "outcome" in cells else None

    def _table(self, cells: Mapping[str, str]) -> str:
        return self.tables.choose(_name(cells, "table"))

    def _moment(self, cells: Mapping[str, str], setup: Setup) -> datetime | None:
        text = cells.get("at") or cells.get("date") or cells.get("time")
        if text is None:
            return None
        written, clock = split_time(text)
        if "time" in cells and clock in (None, time()):
            clock = split_time(cells["time"]).clock
        if not written:
            raise Invalid("bad_time", f"{quoted(text)} has no date. Name the dates' column with --map date=COLUMN.")
        day = read_day(written, self.survey.date_order)
        if self.survey.precision is Precision.DAY and "time" not in cells:
            return setup.calendar.start_of(day)
        if clock is None and (self.layout.has("date") or not (isinstance(text, Typed) or is_serial(text))):
            shown = quoted(" ".join(dict.fromkeys(cells[field] for field in TIME_FIELDS if field in cells)))
            raise Invalid("bad_time", f"{shown} has no time of day that can be read. Write it like 21:03.")
        wall = datetime.combine(day, clock or time())
        return wall.astimezone(UTC) if wall.tzinfo else _local(wall, self._zone, zone(setup.calendar.timezone))

    def _wager(self, cells: Mapping[str, str], table: str) -> LoggedWager | None:
        if cells.keys().isdisjoint(_STAKE_FIELDS):
            return None
        for needed in ("bet", "amount"):
            if needed not in cells:
                raise Invalid(f"missing_{needed}", f"This wager has no {needed}. Fill it in, or remove the wager.")
        mark, currency = self.survey.decimal_mark, self.tables.currency_of(table)
        for header, unit in self._units:
            check_currency(header, unit, currency)
        if "currency" in cells:
            check_currency(cells["currency"], plain(cells["currency"]).upper(), currency)
        return LoggedWager(
            bet=read_bet(cells["bet"]),
            amount=read_amount(cells["amount"], mark, currency),
            paid=read_amount(cells["paid"], mark, currency) if "paid" in cells else None,
            patron=_name(cells, "patron") if self._has_owners else UNNAMED,
            seat=read_whole(cells["seat"], "seat", MAX_SEAT) if "seat" in cells else None,
        )


def _check_placed(row: Row) -> None:
    if row.number is None:
        raise Invalid("bad_number", "This wager belongs to the hand above it, whose number could not be read.")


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


def _name(cells: Mapping[str, str], field: str) -> str | None:
    return _read_name(cells[field], field) if field in cells else None


@lru_cache(maxsize=4096)
def _read_name(text: str, field: str) -> str:
    if _ROUNDED.fullmatch(text):
        detail = f"A spreadsheet has rounded this {field}'s id to {quoted(text)}. Export the column as text."
        raise Invalid(f"bad_{field}", detail)
    try:
        return clean_id(str(text))
    except ValueError as error:
        raise Invalid(f"bad_{field}", f"{quoted(text)} cannot name a {field}. {error}") from None


def _shoe(cells: Mapping[str, str]) -> str:
    """A shoe's label, the same however a spreadsheet saved it: 007, 7 and 7.0 are one."""
    label = _name(cells, "shoe")
    if label is None:
        raise Invalid("missing_shoe", "This row has no shoe. Fill it in, or leave the column out with --map shoe=.")
    return _label(label)


@lru_cache(maxsize=256)
def _label(label: str) -> str:
    whole = re.fullmatch(r"0*([0-9]+)(?:[.,]00?)?", plain(label))
    return whole[1] if whole else plain(label).casefold()


def _number(cells: Mapping[str, str]) -> int:
    if "number" not in cells:
        raise Invalid("missing_number", "This row has no hand number. Fill it in, or use --map number= for none.")
    return read_whole(cells["number"], "number", MAX_NUMBER)


def _dealt(texts: tuple[str | None, ...]) -> Dealt | None:
    slots = {field: read_slots(text) for field, text in zip(_CARD_FIELDS, texts, strict=True) if text}
    if not any(map(any, slots.values())):
        return None
    if order := slots.get("cards"):
        if len(order) != 6:
            return Dealt(cards=_names(order, filled=4))
        # With all six slots, the fifth is Player's and the sixth Banker's, whatever the rules say of who draws.
        return Dealt(_names(order[0::2]), _names(order[1::2]))
    if slots.keys() & SIDES:
        return Dealt(*(_names(slots.get(side, ())) for side in SIDES))
    sides = ([card for slot in side for card in slots.get(slot, [None])] for side in (PLAYER_SLOTS, BANKER_SLOTS))
    return Dealt(*map(_names, sides))


def _names(slots: Sequence[Card | None], filled: int = 2) -> tuple[str, ...]:
    if any(slots) and not all(slots[:filled]):
        raise Invalid("drawing_rules", "One of the first two cards of a hand is missing. Only a third may be empty.")
    return tuple(map(str, filter(None, slots)))
