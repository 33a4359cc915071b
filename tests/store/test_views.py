from decimal import Decimal

import psycopg
import pytest
from psycopg import errors

from service.refusals import Conflict
from service.store.auditors import admit_auditor
from tests.casino import BANKER_WINS, PLAYER_WINS, at, wager

pytestmark = pytest.mark.own_database  # Admitting an auditor changes the grants.


@pytest.fixture
def auditor(environment, database_name):
    url = admit_auditor(environment["PITBOOK_OWNER_DATABASE_URL"], f"auditor of {database_name}", new_password=True)
    with psycopg.connect(url, autocommit=True) as connection:
        yield connection


def test_the_views_give_the_books_in_major_units(casino, auditor):
    casino.add_table("YEN", currency="JPY")
    casino.hand(BANKER_WINS, wager("banker", "8.20"))
    casino.hand(PLAYER_WINS, wager("banker", 1250), table="YEN")
    casino.void(casino.hand(PLAYER_WINS, wager("banker", 999)))
    wins = [("JPY", "1250"), ("USD", "-7.79")]
    for query in (
        "SELECT currency, sum(win)::text FROM audit.figures",
        "SELECT currency, sum(-net)::text FROM audit.wagers",
        "SELECT currency, sum(win)::text FROM audit.hands WHERE voided_by IS NULL",
        "SELECT currency, sum(-amount)::text FROM audit.postings WHERE account IN ('gaming_win', 'commission')",
    ):
        assert auditor.execute(f"{query} GROUP BY 1 ORDER BY 1").fetchall() == wins
    assert auditor.execute("SELECT patron, balance FROM audit.tabs").fetchall() == [("P1", Decimal("0.41"))]


def test_the_views_follow_an_entry_that_a_correction_moves(casino, auditor):
    casino.record("movements", type="buy_in", amount=500, at=at("08:00"))
    casino.record("shifts", "supervisor", opener=9000, at=at("07:55"), move_entries=True, reason="Entered late")
    assert auditor.execute("SELECT type, shift, amount FROM audit.movements").fetchall() == [("buy_in", 1, 500)]
    assert [each["at_issue"] for each in casino.every("/v1/exceptions", flag="entries_moved")] == ["500.00"]


def test_each_day_of_a_table_lies_in_the_pit_that_its_report_gives(casino, auditor):
    for day, stake in ((3, 1), (4, 10), (5, 100), (6, 1000)):
        casino.hand(PLAYER_WINS, wager("banker", stake), at=at(day=f"2026-07-0{day}"))
    for pit, day in (("overridden", 6), ("main", 4), ("salon", 5)):
        casino.patch("/v1/tables/BAC-1", name=f"Table {day}", pit=pit, from_=f"2026-07-0{day}")
    casino.patch("/v1/tables/BAC-1", retired=True)
    casino.close_days("2026-07-06")
    by_pit = auditor.execute(
        "SELECT pit, sum(win)::text FROM audit.days JOIN audit.pits USING (table_id)"
        " WHERE booked_day BETWEEN first_day AND last_day GROUP BY 1 ORDER BY 1"
    ).fetchall()
    assert by_pit == [("main", "10.00"), ("salon", "1100.00"), (None, "1.00")]
    assert by_pit == [(row["pit"], row["win"]) for row in casino.report("2026-07")["pits"]]


def test_the_auditors_role_reads_every_view_and_nothing_else(casino, auditor, owner):
    relations = "SELECT schemaname || '.' || {0}name FROM pg_{0}s WHERE schemaname IN ('audit', 'public')"
    for (view,) in owner.execute(relations.format("view")):
        auditor.execute(f"SELECT * FROM {view}")
    for (table,) in owner.execute(relations.format("table")):
        with pytest.raises(errors.InsufficientPrivilege):
            auditor.execute(f"SELECT FROM {table}")
    with pytest.raises(errors.InsufficientPrivilege):
        auditor.execute("DELETE FROM audit.revisions")


def test_a_role_that_reaches_the_books_is_not_passed_off_as_an_auditors(environment, servers):
    with pytest.raises(Conflict):
        admit_auditor(environment["PITBOOK_OWNER_DATABASE_URL"], servers.service_role, new_password=True)


def test_an_auditors_address_checks_the_server_as_the_owners_does_and_has_none_of_its_secrets(
    environment, database_name
):
    tls = "?sslmode=prefer&sslrootcert=/etc/our%20ca.pem"
    url = admit_auditor(f"{environment['PITBOOK_OWNER_DATABASE_URL']}{tls}&sslpassword=secret", "careful auditor")
    assert url.endswith(f"/{database_name}{tls}")
