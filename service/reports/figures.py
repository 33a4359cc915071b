"""The figures of a report: the one list that every format shares."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Self

from service.books.figures import Additive, Counted, Play
from service.money import Amount, Currency
from service.reports.sheets import Cell, Column, Kind


@dataclass(frozen=True, slots=True)
class Figures:
    """The same figures serve a shoe, a shift, a table's day and a property's quarter."""

    play: Play = field(default_factory=Play)
    counted: Counted = field(default_factory=Counted)
    theoretical_win: Amount = 0
    commission_outstanding: Amount = 0

    @classmethod
    def total(cls, parts: Iterable[Self]) -> Self:
        """The sum of tables. Over days the outstanding commission is not a sum: see `over_days`."""
        listed = list(parts)
        return cls(
            Play.total(part.play for part in listed),
            Counted.total(part.counted for part in listed),
            sum(part.theoretical_win for part in listed),
            sum(part.commission_outstanding for part in listed),
        )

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


def figure(path: str, label: str, kind: Kind = Kind.MONEY) -> Figure:
    """A column that is named after the attribute that it shows."""
    return Figure(path.rpartition(".")[2], label, kind, attrgetter(path))


PLAY_FIGURES = (
    figure("play.hands", "Hands", Kind.COUNT),
    figure("play.ties", "Ties", Kind.COUNT),
    figure("play.wagers", "Wagers", Kind.COUNT),
    figure("play.voids", "Voids", Kind.COUNT),
    figure("play.handle", "Handle"),
    figure("play.pushes", "Pushes", Kind.COUNT),
    figure("play.pushed", "Pushed"),
    figure("play.gross_win", "Gross win"),
    figure("play.commission_charged", "Commission charged"),
    figure("play.commission_collected", "Commission collected"),
    figure("play.commission_forgiven", "Commission forgiven"),
    figure("play.win", "Win"),
    figure("theoretical_win", "Theoretical win"),
    figure("win_rate", "Win rate", Kind.RATIO),
    figure("play.mispaid", "Mispaid"),
    figure("play.cagnotte", "Cagnotte"),
)
TRAY_FIGURES = (figure("counted.opener", "Opener"), figure("counted.closer", "Closer"))
"""These mean something for one shift only, so they are in no total."""

COUNTED_FIGURES = (
    figure("counted.fills", "Fills"),
    figure("counted.credits", "Credits"),
    figure("counted.drop", "Drop"),
    figure("counted.counted_win", "Counted win"),
    figure("hold", "Hold", Kind.RATIO),
    figure("counted.over_short", "Over/short"),
    figure("counted.cagnotte_counted", "Cagnotte counted"),
    figure("counted.uncounted_shifts", "Uncounted shifts", Kind.COUNT),
)
FIGURES = (*PLAY_FIGURES, figure("commission_outstanding", "Commission outstanding"), *COUNTED_FIGURES)

BET_FIGURES = (
    figure("wagers", "Wagers", Kind.COUNT),
    figure("handle", "Handle"),
    figure("win", "Win"),
    figure("theoretical_win", "Theoretical win"),
    figure("win_rate", "Win rate", Kind.RATIO),
)


def named_figures(*keys: str) -> tuple[Figure, ...]:
    by_key = {column.key: column for column in FIGURES}
    return tuple(by_key[key] for key in keys)


def cells(source: object, currency: Currency, columns: Iterable[Figure] = FIGURES) -> dict[str, Cell]:
    row: dict[str, Cell] = {}
    for column in columns:
        value = column.read(source)
        row[column.key] = currency.major(value) if column.kind is Kind.MONEY and isinstance(value, int) else value
    return row
