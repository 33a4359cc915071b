"""Each query in the docs, run as an auditor on the books that each release stored, gives what the reports give."""

import re
from collections import defaultdict
from decimal import Decimal
from pathlib import Path

from psycopg.rows import dict_row

from service.games.stakes import StakeType
from tests.casino import BANKER_WINS, CAGE_ID, PLAYER_WINS, TIE, at, part, wager
from tests.compatibility import test_golden
from tests.store import test_views

golden, database_name, books = test_golden.golden, test_golden.database_name, test_golden.books
auditor = test_views.auditor

RECIPES = [
    query
    for page in sorted((Path(__file__).parents[2] / "docs").glob("*.md"))
    for query in re.findall(r"```sql\n(.*?)```", page.read_text(), re.DOTALL)
    if "audit." in query
]


def summed(rows, keys, figures):
    """What is not zero, by key and figure."""
    sums = defaultdict(Decimal)
    for row in rows:
        for name in figures:
            sums[*(row[key] for key in keys), name] += Decimal(row[name] or 0)
    return {place: total for place, total in sums.items() if total}


def assert_ties(books, auditor, period):
    report = books.report(period)
    first, last = report["first_day"], report["last_day"]

    def run(query):
        dated = query.replace("'2026-07-01'", "%(first)s").replace("'2026-09-30'", "%(last)s")
        return auditor.cursor(row_factory=dict_row).execute(dated, {"first": first, "last": last}).fetchall()

    days, hands, bets, balances, markers, locks = map(run, RECIPES)
    tables = [row | {"table_id": row["table"]} for row in report["tables"]]
    accounts = books.get("/v1/properties/lv/trial-balance", to=last)["items"]
    accounts = [row | {"balance": row["closing"], "owed": row["closing"]} for row in accounts]
    every_figure = run("SELECT * FROM audit.days WHERE booked_day BETWEEN '2026-07-01' AND '2026-09-30'")
    for found, reported, keys in (
        (days, tables, ("table_id", "currency")),
        (every_figure, tables, ("table_id", "currency")),
        (hands, tables, ("table_id", "currency")),
        (bets, report["bets"], ("bet", "currency")),
        (balances, accounts, ("account", "currency")),
        (markers, [row for row in accounts if row["account"] == "markers" and row["table"] != CAGE_ID], ("currency",)),
    ):
        figures = found[0].keys() - {*keys, "closed", "patron", "property", "booked_day"}
        assert summed(found, keys, figures) == summed(reported, keys, figures) != {}
    assert all(row["closed"] for row in days)
    assert {row["period"]: (row["through"].isoformat(), row["locked_by"], row["digest"]) for row in locks} == {
        lock["period"]: (lock["through"], lock["locked_by"], books.report(lock["period"])["seal"]["digest"])
        for lock in books.every("/v1/properties/lv/locks")
    }


def test_the_recipes_tie_to_a_locked_period_also_after_late_entries_and_voids(books, auditor):
    period, last = part(books.every("/v1/properties/lv/locks")[-1], "period", "through")
    assert_ties(books, auditor, period)

    standing = "SELECT sum(handle) FROM audit.hands WHERE voided_by IS NULL AND booked_day <= %s AND currency = 'USD'"
    before = auditor.execute(standing, [last]).fetchone()
    for entry in books.journal():
        if entry["kind"] in ("hand", "movement") and entry["booked_day"] <= last and "voided_by" not in entry:
            books.send("POST", f"/v1/tables/BAC-1/entries/{entry['seq']}/void", "boss", json={"reason": "Found late"})
    books.hand(BANKER_WINS, wager("banker", "123.45"), at=at("19:00", "2026-07-31"))
    books.record("movements", "boss", type="marker", patron="P1", amount=700, at=at("19:00", "2026-07-31"))
    assert auditor.execute(standing, [last]).fetchone() != before
    assert_ties(books, auditor, period)

    today = books.journal()[-1]["booked_day"]
    found = auditor.execute(
        "SELECT closed, theoretical_win, handle, win FROM audit.days WHERE table_id = 'BAC-1' AND booked_day = %s",
        [today],
    ).fetchone()
    (live,) = (row for row in books.report(today)["tables"] if row["table"] == "BAC-1")
    assert found == (False, None, Decimal(live["handle"]), Decimal(live["win"]))


def test_the_recipes_tie_with_every_type_of_stake_and_a_corrected_shift(books, auditor):
    day = "2026-10-01"
    books.add_table("NEW-1")
    stakes = [wager("banker", 100 + n, f"P{n}", stake_type=name) for n, name in enumerate(StakeType)]
    for cards in (BANKER_WINS, PLAYER_WINS, TIE):
        books.hand(cards, *stakes, table="NEW-1", at=at("19:00", day))
    books.record("movements", "boss", table="NEW-1", type="marker", patron="P1", amount=700, at=at("19:10", day))
    late = {"move_entries": True, "reason": "Entered late"}
    books.record("shifts", "boss", table="NEW-1", opener=9000, at=at("18:00", day), **late)
    books.record("shifts/1/close", "boss", table="NEW-1", closer=8000, at=at("20:00", day))
    books.record("shifts/1/count", "finance", table="NEW-1", cash=50)
    books.close_days(day)
    assert_ties(books, auditor, "2026-10")


def test_a_day_is_not_closed_from_a_late_hand_until_its_next_revision(books, auditor):
    day = "2026-10-01"
    query = "SELECT closed, theoretical_win FROM audit.days WHERE table_id = 'MINI-1' AND booked_day = %s"
    for _ in range(2):
        books.hand(BANKER_WINS, wager("banker", 1000), at=at("19:00", day), table="MINI-1")
        assert auditor.execute(query, [day]).fetchone()[0] is False
        books.close_days(day)
        (reported,) = (row for row in books.report(day)["tables"] if row["table"] == "MINI-1")
        assert auditor.execute(query, [day]).fetchone() == (True, Decimal(reported["theoretical_win"]))
