"""Adding up many stored days. It reads only what a `Breakdown` keeps, and sums several days of a table at a time."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from typing import TypeVar

import msgspec

from service.books.format.documents import Document
from service.books.format.versions import require_known
from service.games.rules import Game
from service.money import Currency
from service.reports.days.revision import CagePart, TablePart, parse_cages
from service.reports.days.tally import TableDay
from service.reports.figures import BetFigures, Figures, over_days
from service.reports.periods.breakdown import Breakdown

T = TypeVar("T")

_DAYS_AT_ONCE = 16
"""It bounds the memory that is held."""

_LEADING_ZEROS = re.compile(rb'0\.(?<=["-]0\.)0*(?=\d)')  # Of "0.05", "-0.50" or "0.00". JSON's numbers have none.


class _Books(msgspec.Struct, gc=False):
    figures: msgspec.Raw
    prior_period: msgspec.Raw
    bets: msgspec.Raw
    patrons: msgspec.Raw
    moved_to: str | None = None


class _Table(msgspec.Struct, gc=False):
    table: str
    game: Game
    currency: Currency
    seq: int
    hash: str
    books: _Books | None


class _Day(msgspec.Struct):
    format: int
    tables: msgspec.Raw
    cages: tuple[Document, ...] = ()


def breakdown_of(texts: Iterable[str]) -> Breakdown:
    """What adding each of these revisions to a `Breakdown` gives, in order, in a quarter of the time."""
    breakdown, unread = Breakdown(), iter(texts)
    while some := list(islice(unread, _DAYS_AT_ONCE)):
        for days in _by_table(some, breakdown.cages).values():
            for _, in_one_pit in groupby(days, lambda day: day.books.moved_to if day.books else None):
                breakdown.add([_as_one_day(list(in_one_pit))])
            _add_patrons(breakdown.patrons[days[-1].currency], days)
    return breakdown


def _by_table(texts: Iterable[str], cages: list[CagePart]) -> dict[str, list[_Table]]:
    """The cages' parts are added to `cages`."""
    by_table: dict[str, list[_Table]] = defaultdict(list)
    for text in texts:
        day = msgspec.json.decode(text, type=_Day)
        require_known(day.format, "this report")
        cages += parse_cages(day.cages)
        for table in msgspec.json.decode(day.tables, type=list[_Table]):
            by_table[table.table].append(table)
    return by_table


def _as_one_day(days: Sequence[_Table]) -> TablePart:
    """Without its shifts and patrons."""
    last, played = days[-1], [day.books for day in days if day.books]
    figures = _records([books.figures for books in played], list[Figures])
    prior = _records([books.prior_period for books in played], list[Figures | None])
    by_bet = defaultdict(list)
    for bets in _records([books.bets for books in played], list[dict[str, BetFigures]]):
        for bet, staked in bets.items():
            by_bet[bet].append(staked)
    summed = TableDay(
        over_days(figures if last.books else [*figures, Figures()]),
        Figures.total(filter(None, prior)),
        {bet: BetFigures.total(parts) for bet, parts in by_bet.items()},
        shifts={},
        patrons={},
        moved_to=played[-1].moved_to if played else None,
    )
    return TablePart(last.table, last.game, last.currency, last.seq, last.hash, summed if played else None)


def _records(documents: Sequence[msgspec.Raw], cls: type[T]) -> T:
    """An amount has exactly its currency's digits, so without its point it is in smallest units.

    These documents hold no user's text, so every point is an amount's.
    """
    text = _LEADING_ZEROS.sub(b"", b",".join(documents)).replace(b".", b"")
    return msgspec.json.decode(b"[%b]" % text, type=cls, strict=False)


def _add_patrons(wins: dict[str, int], days: Iterable[_Table]) -> None:
    for day in days:
        if day.books:
            for patron, win in msgspec.json.decode(day.books.patrons).items():
                wins[patron] += int(win.replace(".", ""))
