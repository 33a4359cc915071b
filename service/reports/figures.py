"""The figures of a report: the one list that every format shares."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Self

from service.books.figures import Additive, Counted, Play
from service.books.format.versions import added_after
from service.games.rules import Game
from service.money import Amount, Currency
from service.reports.sheets import Cell, CellType, Column, text


@dataclass(frozen=True, slots=True)
class Takings(Additive):
    drop: Amount = 0
    counted_win: Amount = 0


@dataclass(frozen=True, slots=True)
class Figures:
    """The same figures serve a shoe, a shift, a table's day and a property's quarter.

    `player_banked` is the part of `counted` that is not the house's own play. A table's stored day leaves it to
    `at`, so the non-rolling figures are right for days that were stored before there were any.
    """

    play: Play = field(default_factory=Play)
    counted: Counted = field(default_factory=Counted)
    theoretical_win: Amount = 0
    commission_outstanding: Amount = 0
    player_banked: Takings | None = None

    @classmethod
    def total(cls, parts: Iterable[Self]) -> Self:
        """The sum of tables. Over days the outstanding commission is not a sum: see `over_days`."""
        listed = list(parts)
        return cls(
            Play.total(part.play for part in listed),
            Counted.total(part.counted for part in listed),
            sum(part.theoretical_win for part in listed),
            sum(part.commission_outstanding for part in listed),
            Takings.total(part.player_banked for part in listed if part.player_banked) or None,
        )

    def at(self, game: Game) -> Self:
        """These figures of one table, which has that game."""
        if game.house_banked:
            return self
        return replace(self, player_banked=Takings(self.counted.drop, self.counted.counted_win) or None)

    def __add__(self, other: Self) -> Self:
        return self.total((self, other))

    def __bool__(self) -> bool:
        return bool(self.play or self.counted or self.theoretical_win or self.commission_outstanding)

    @property
    def win_rate(self) -> float | None:
        return ratio(self.play.win, self.play.handle)

    @property
    def hold(self) -> float | None:
        return ratio(self.counted.counted_win, self.counted.drop)

    @property
    def has_rolling(self) -> bool:
        play = self.play
        return any((play.rolling_wagered, play.rolling_volume, play.rolling_win, self.counted.counted_rolling_win))

    @property
    def rolling_win_rate(self) -> float | None:
        return ratio(self.play.rolling_win, self.play.rolling_volume)

    @property
    def non_rolling_drop(self) -> Amount:
        return self.counted.drop - (self.player_banked or Takings()).drop

    @property
    def non_rolling_win(self) -> Amount:
        house_banked = self.counted.counted_win - (self.player_banked or Takings()).counted_win
        return house_banked - self.counted.counted_rolling_win

    @property
    def non_rolling_hold(self) -> float | None:
        return ratio(self.non_rolling_win, self.non_rolling_drop)


def over_days(days: Sequence[Figures]) -> Figures:
    """Days in order, added up. The outstanding commission is that of the last."""
    return replace(Figures.total(days), commission_outstanding=days[-1].commission_outstanding if days else 0)


@dataclass(frozen=True, slots=True)
class BetFigures(Additive):
    """`win` is after the commission charged. What was forgiven belongs to a tab, and so to no bet."""

    wagers: int = 0
    handle: Amount = 0
    win: Amount = 0
    theoretical_win: Amount = 0

    @property
    def win_rate(self) -> float | None:
        return ratio(self.win, self.handle)


def ratio(part: int, whole: int) -> float | None:
    return part / whole + 0.0 if whole else None  # Adding zero turns -0.0 into 0.0.


@dataclass(frozen=True, slots=True)
class Figure(Column):
    read: Callable[[object], int | float | None]


def figure(path: str, label: str | None = None, kind: CellType = CellType.MONEY) -> Figure:
    """A column that is named after the attribute that it shows."""
    column = text(path.rpartition(".")[2], label)
    return Figure(column.key, column.label, kind, attrgetter(path))


def _recorded(path: str, record: type[Additive]) -> list[Figure]:
    """A column for each figure that entries record. A variance is shown only as luck."""
    kinds: dict[object, CellType] = {int: CellType.COUNT, Amount: CellType.MONEY}
    return [figure(f"{path}.{each.name}", kind=kinds[each.type]) for each in fields(record) if each.type in kinds]


ROLLING = (
    *("rolling_wagered", "rolling_volume", "rolling_win", "rolling_win_rate"),
    *("non_rolling_drop", "non_rolling_win", "non_rolling_hold"),
)
FREE = ("promo_played", "promo_taken", "promo_paid")
_LATER = {key: place for place, key in enumerate(dict.fromkeys((*ROLLING, *FREE, *added_after(1).figures)), start=1)}


def _ordered(columns: Sequence[Figure], **derived_after: Sequence[Figure]) -> tuple[Figure, ...]:
    """What later formats added comes last, so that no column of a CSV ever moves."""
    placed = [each for column in columns for each in (column, *derived_after.get(column.key, ()))]
    return tuple(sorted(placed, key=lambda column: _LATER.get(column.key, 0)))


_WIN = (figure("play.win"), figure("theoretical_win"), figure("win_rate", kind=CellType.RATIO))
PLAY_FIGURES = _ordered(
    _recorded("play", Play), commission_forgiven=_WIN, rolling_win=[figure("rolling_win_rate", kind=CellType.RATIO)]
)
_NON_ROLLING = (figure("non_rolling_drop"), figure("non_rolling_win"), figure("non_rolling_hold", kind=CellType.RATIO))
_COUNTED = _ordered(
    [*(column for column in _recorded("counted", Counted) if column.key != "counted_rolling_win"), *_NON_ROLLING],
    counted_win=[figure("hold", kind=CellType.RATIO)],
)
TRAY_FIGURES, COUNTED_FIGURES = _COUNTED[:2], _COUNTED[2:]
"""The opener and closer mean something for one shift only, so they are in no total."""

FIGURES = _ordered([*PLAY_FIGURES, figure("commission_outstanding"), *COUNTED_FIGURES])

BET_FIGURES = (figure("wagers", kind=CellType.COUNT), figure("handle"), figure("win"), *_WIN[1:])


def named_figures(*keys: str) -> tuple[Figure, ...]:
    by_key = {column.key: column for column in FIGURES}
    return tuple(by_key[key] for key in keys)


def cells(source: object, currency: Currency, columns: Iterable[Figure] = FIGURES) -> dict[str, Cell]:
    row: dict[str, Cell] = {}
    for column in columns:
        value = column.read(source)
        row[column.key] = currency.major(value) if column.kind is CellType.MONEY and isinstance(value, int) else value
    return row
