"""What each entry of a day adds to a figure."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, fields
from datetime import date
from fractions import Fraction
from itertools import groupby
from operator import attrgetter

from service.books.figures import Counted, Play
from service.games.bets import Bet
from service.games.stakes import StakeType, nature
from service.money import nearest
from service.reports.days.summing import read_rules
from service.reports.days.tally import expected_win
from service.reports.figures import Figure, Figures
from service.reports.tracing.days import Seqs
from service.reports.tracing.places import limits
from service.reports.tracing.shares import Share
from service.store.books import list_tables
from service.store.database import Session

THEORETICAL = "theoretical_win"
OF_WAGERS = ("wagers", "handle", "win", THEORETICAL)
"""The figures that a bet or a patron has."""

_FREE = [each.value for each in StakeType if nature(each).free]
_BETS = {bet.value: place for place, bet in enumerate(Bet)}


@dataclass(frozen=True, slots=True)
class Part:
    """Which of the tables' entries count. An entry is in the shift that it was in when the report was made."""

    shift: int | None = None
    no_shift: bool = False
    prior_period: bool | None = None
    bet: Bet | None = None
    patron: str | None = None

    def __bool__(self) -> bool:
        return self != Part()

    @property
    def of_wagers(self) -> bool:
        return bool(self.bet or self.patron)


@dataclass(frozen=True, slots=True)
class DaySums:
    """Unless they are asked for `by_entry`, a table's shares come added up, with no `seq`."""

    figure: Figure
    part: Part

    def shares(self, session: Session, day: date, seqs: Seqs, *, by_entry: bool) -> Iterator[Share]:
        asked = {**limits(seqs), **asdict(self.part), "day": day, "by_entry": by_entry}
        if self.figure.key == THEORETICAL:
            return self._expected(session, day, asked)
        if self.part.of_wagers:
            rows = session.rows("wager_shares", **asked, figure=self.figure.key, free=_FREE)
        else:
            rows = session.rows("figure_shares", **asked, **self._weights())
        return (Share(day, *row) for row in rows)

    def _weights(self) -> dict[str, object]:
        """A figure is a sum of recorded ones, so reading it from one unit of each says how much of that it takes."""
        read = self.figure.read
        play = {each.name: read(Figures(play=Play(**{each.name: 1}))) for each in fields(Play)}
        counted = {each.name: read(Figures(counted=Counted(**{each.name: 1}))) for each in fields(Counted)}
        weights = {f"of_{name}": weight for name, weight in (play | counted).items()}
        return {**weights, "in_play": any(play.values()), "in_counts": any(counted.values())}

    def _expected(self, session: Session, day: date, asked: Mapping[str, object]) -> Iterator[Share]:
        """A report rounds a table's running total, bet after bet. A share is the step that it makes in that total."""
        stakes = session.rows("stakes_by_entry", **{**asked, "bet": None})
        versions = {(row.table_id, row.rules_version) for row in stakes}
        rules = read_rules(session, list_tables(session, only={table for table, _ in versions}), versions)
        bet = self.part.bet
        for table, rows in groupby(stakes, attrgetter("table_id")):
            own, rules_of, exact = list(rows), rules[table].__getitem__, Fraction()
            if bet:
                exact = expected_win((row for row in own if _BETS[row.bet] < _BETS[bet]), rules_of)
                own = [row for row in own if row.bet == bet]
            for seq, of_entry in groupby(own, attrgetter("seq")):
                before = nearest(exact)
                exact += expected_win(of_entry, rules_of)
                if step := nearest(exact) - before:
                    yield Share(day, table, seq, step)
