"""A write that PostgreSQL stores in instalments is still one write."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest
from click.testing import CliRunner
from psycopg import errors

from service.books.actors import Actor, Role
from service.books.table.kinds.hands import RecordHand
from service.books.table.kinds.offers import Offer
from service.cli.main import main
from service.floor.writing import Event, RefusedEvent, write
from service.games.bets import Bet
from service.games.drawing import Outcome

TERMINAL = Actor("terminal", frozenset({Role.TERMINAL}))


def banker_wins(key, number):
    stake = Offer(patron="P1", bet=Bet.BANKER, amount=Decimal(100))
    at = datetime(2026, 7, 5, 4, number, tzinfo=UTC)
    return Event(key, RecordHand(at=at, number=number, outcome=Outcome.BANKER, wagers=(stake,)))


def write_in_twos(database, events):
    with database.transaction(defers=True) as session:
        return write(session, TERMINAL, "BAC-1", events, instalment=2)


@pytest.mark.parametrize(("hands", "win", "tab"), [(4, "-380.00", "20.00"), (5, "-475.00", "25.00")])
def test_instalments_add_up_to_the_whole_write(casino, database, owner, environment, hands, win, tab):
    write_in_twos(database, [banker_wins(f"k{number}", number) for number in range(1, hands + 1)])
    assert (casino.totals()["hands"], casino.totals()["win"], casino.tabs()) == (hands, win, {"P1": tab})
    by_statement = "SELECT count(*) FROM journal WHERE key IS NOT NULL GROUP BY cmin::text ORDER BY min(seq)"
    assert [entries for (entries,) in owner.execute(by_statement)] == [2, 2, 1][: hands - 2]
    assert CliRunner().invoke(main, ["verify"], env=environment).exit_code == 0


def test_a_refusal_takes_back_the_instalments_before_it(casino, database):
    events = [banker_wins(f"k{index}", number) for index, number in enumerate([1, 2, 3, 4, 1])]
    before = casino.journal()
    with pytest.raises(RefusedEvent) as refused:
        write_in_twos(database, events)
    assert (refused.value.index, refused.value.refusal.code) == (4, "duplicate_hand")
    assert (casino.journal(), casino.tabs()) == (before, {})


@pytest.mark.parametrize("key", ["k1", "k3", "k5"])
def test_an_instalment_that_postgresql_refuses_takes_back_the_others(casino, database, owner, key):
    owner.execute(f"ALTER TABLE journal ADD CHECK (key <> '{key}')")
    before = casino.journal()
    with pytest.raises(errors.CheckViolation):
        write_in_twos(database, [banker_wins(f"k{number}", number) for number in range(1, 6)])
    assert (casino.journal(), casino.tabs()) == (before, {})
