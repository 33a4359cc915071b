"""A cage over HTTP: who may do what, retries, races, locks, and its place in the other reports."""

from decimal import Decimal

import pytest

from service.books.actors import Actor, Role
from service.books.cage.kinds.movements import CageMovementType, RecordCageMovement
from service.books.cage.kinds.settlements import SettleTrip
from service.books.cage.tenders import Tender
from service.floor.cages import cages_behind, catch_up
from service.floor.writing import Event, record_batch
from service.store.floor import StoredFloor
from tests.casino import CAGE, CAGE_ID, NIGHT, PLAYER_WINS, at, part, wager
from tests.floor.test_races import CLIENTS, together


@pytest.fixture
def cage(casino):
    casino.add_cage()
    return casino


def posted(report):
    return {row["account"]: Decimal(row["debit"]) - Decimal(row["credit"]) for row in report["cage"]}


def account(cage, patron="P1"):
    return cage.get(f"{CAGE}/patrons/{patron}", "cage")


def send_marker(cage, amount, table="BAC-1", **more):
    for movement in ("marker", "marker_transfer"):
        cage.record("movements", "supervisor", type=movement, patron="P1", amount=amount, table=table, **more)


def test_a_property_has_one_cage_for_each_currency(cage):
    again = cage.post("/v1/properties/lv/cages", {"currency": "usd"}, "admin", 409)
    assert again["code"] == "cage_exists"
    cage.add_cage("HKD")
    assert [each["currency"] for each in cage.every("/v1/properties/lv/cages")] == ["HKD", "USD"]
    assert cage.get("/v1/properties/lv/cages/EUR/patrons", status=404)["code"] == "unknown_cage"
    assert [table["id"] for table in cage.every("/v1/tables")] == ["BAC-1"]


def test_a_cage_cannot_be_shut_for_years_by_a_slip_in_its_date(casino):
    body = {"currency": "USD", "opens_at": "2062-06-01T06:00:00Z"}
    assert casino.post("/v1/properties/lv/cages", body, "admin", 422)["code"] == "at_in_future"
    casino.add_cage()


def test_a_key_may_be_limited_to_one_cage(cage):
    cage.add_cage("HKD")
    made = cage.post("/v1/keys", {"name": "window", "roles": ["cage"], "tables": ["lv/cages/usd"]}, "admin")
    assert part(made, "tables", "warnings") == ([CAGE_ID], [])
    cage.key("window", ["cage"], made["tables"])
    cage.key("pit", ["supervisor"], ["BAC-1"])
    cage.move_at_cage("deposit", 100, "cash", by="window")
    assert cage.get(f"{CAGE}/patrons/P1", "window")["front_money"] == "100.00"
    for path, by in (("/v1/properties/lv/cages/HKD", "window"), (CAGE, "pit")):
        assert cage.get(f"{path}/patrons/P1", by, 403)["code"] == "table_not_allowed"


def test_a_transfer_is_taken_back_only_at_its_table(cage):
    send_marker(cage, 40)
    catch_up(cage.database, CAGE_ID)
    assert "Void the table's entry" in cage.at_cage("entries/2/void", "finance", 409, reason="Wrong")["detail"]


def test_a_supervisor_reads_balances_and_nothing_else_of_a_cage(cage):
    cage.move_at_cage("deposit", 100, "cash")
    assert cage.get(f"{CAGE}/patrons/P1", "supervisor")["front_money"] == "100.00"
    for path in ("entries", "trips", "markers", "patrons/P1/statement"):
        cage.get(f"{CAGE}/{path}", "supervisor", 403)
    cage.move_at_cage("deposit", 100, "cash", by="supervisor", status=403)
    cage.at_cage("limits", patron="P1", limit=100, status=403)
    cage.at_cage("entries/2/void", reason="Wrong", status=403)


def test_a_cages_flagged_entries_are_exceptions_for_those_who_may_read_it(cage):
    cage.move_at_cage("marker", 900, "brought_forward")
    (found,) = cage.every("/v1/exceptions", flag="over_credit_limit")
    assert part(found, "table", "at_issue") == (CAGE_ID, "900.00")
    assert cage.every("/v1/exceptions", "supervisor", flag="over_credit_limit") == []


def test_a_retry_gets_the_first_answer_although_a_marker_has_arrived_since(cage):
    first = cage.move_at_cage("deposit", 100, "cash", key="once")
    send_marker(cage, 40)
    assert cage.move_at_cage("deposit", 100, "cash", key="once") == first
    assert cage.move_at_cage("deposit", 101, "cash", key="once", status=422)["code"] == "idempotency_key_reused"
    assert part(account(cage), "front_money", "markers") == ("100.00", "40.00")


def test_a_refused_request_writes_nothing(cage):
    cage.move_at_cage("deposit", 100, "cash")
    before = cage.journal(CAGE_ID)
    assert cage.move_at_cage("withdrawal", "100.01", "cash", status=409)["code"] == "exceeds_balance"
    assert cage.move_at_cage("deposit", 5, "front_money", status=422)["code"] == "bad_tender"
    assert cage.at_cage("trips/T9/settle", tender="cash", status=404)["code"] == "unknown_trip"
    assert cage.journal(CAGE_ID) == before


@pytest.mark.parametrize(
    ("movement", "refusal", "balances"),
    [("withdrawal", "exceeds_balance", ("0.00", "0.00")), ("marker", "over_credit_limit", ("100.00", "100.00"))],
)
def test_of_cashiers_who_race_for_one_balance_one_wins(cage, movement, refusal, balances):
    cage.move_at_cage("deposit", 100, "cash")
    body = {"type": movement, "patron": "P1", "amount": 100, "tender": "cash"}
    answers = together(*[lambda: cage.send("POST", f"{CAGE}/movements", "cage", json=body)] * CLIENTS)
    assert sorted(answer.json.get("code", "") for answer in answers) == ["", *[refusal] * (CLIENTS - 1)]
    assert part(account(cage), "front_money", "markers") == balances


def test_a_transfer_that_workers_and_cashiers_race_to_bring_arrives_once(cage):
    cage.key("cage")
    send_marker(cage, 40)
    assert cages_behind(cage.database) == [CAGE_ID]
    assert part(account(cage), "markers", "markers_at_tables") == ("0.00", "40.00")
    together(*[lambda: catch_up(cage.database, CAGE_ID), lambda: cage.move_at_cage("deposit", 1, "cash")] * 3)
    assert [entry["seq"] for entry in cage.journal(CAGE_ID) if entry["kind"] == "transfer"] == [2]
    assert part(account(cage), "markers", "markers_at_tables") == ("40.00", "0.00")
    assert cages_behind(cage.database) == []


def test_a_backlog_of_transfers_is_read_once_and_each_is_checked_with_the_rest(cage, monkeypatch):
    cage.at_cage("limits", "finance", patron="P1", limit=89)
    for amount in (20, 30, 40):
        send_marker(cage, amount)
    reads, read = [], StoredFloor.markers_out
    monkeypatch.setattr(StoredFloor, "markers_out", lambda *given: reads.append(given) or read(*given))
    catch_up(cage.database, CAGE_ID)
    assert len(reads) == 1
    assert [part(entry, "markers_at_tables", "flags") for entry in cage.journal(CAGE_ID)[2:]] == [
        (others, ["over_credit_limit"]) for others in ("70.00", "40.00", "0.00")
    ]


def test_a_cage_takes_only_its_own_propertys_markers_in_its_own_currency(cage):
    cage.add_property("reno")
    cage.add_table("RENO-1", property="reno")
    cage.add_table("EUR-1", currency="EUR")
    for table, amount in (("RENO-1", 1), ("EUR-1", 20), ("BAC-1", 300)):
        send_marker(cage, amount, table)
    catch_up(cage.database, CAGE_ID)
    assert part(account(cage), "markers", "markers_at_tables") == ("300.00", "0.00")


def test_a_month_is_not_locked_until_it_bears_its_own_play(cage):
    cage.at_cage("trips", id="T1", patrons=["P1"], terms={"commission": "0.01"}, at=at("20:00", "2026-07-30"))
    cage.close_days("2026-07-31")
    cage.hand(PLAYER_WINS, wager("banker", 5000, stake_type="rolling"), at=at("21:00", "2026-07-30"))
    send_marker(cage, 40, at=at("22:00", "2026-07-30"))
    assert cage.lock("2026-07", 409)["code"] == "period_not_ready"
    cage.close_days("2026-07-31")
    cage.lock("2026-07")
    assert posted(cage.report("2026-07")) == {"programme_commission": 50, "accrued": -50, "markers": 40, "tables": -40}


def test_a_month_is_not_locked_without_the_rebate_that_late_play_of_a_locked_one_gives_it(cage):
    terms = {"rebate": [{"from": "1000", "rate": "0.1"}]}
    cage.at_cage("trips", id="T1", patrons=["P1"], terms=terms, at=at("20:00", "2026-07-30"))
    cage.hand(PLAYER_WINS, wager("banker", 600), at=at("21:00", "2026-08-02"))
    cage.close_days("2026-08-31")
    cage.lock("2026-07")
    cage.hand(PLAYER_WINS, wager("banker", 500), at=at("21:00", "2026-07-30"))
    assert cage.lock("2026-08", 409)["days_due"] == ["2026-08-31"]
    cage.close_days("2026-08-31")
    cage.lock("2026-08")
    assert posted(cage.report("2026-08")) == {"rebates": 110, "accrued": -110}


def test_an_entry_for_a_locked_month_is_booked_today_and_the_month_stays(cage):
    cage.move_at_cage("deposit", 100, "cash", at=at())
    cage.close_days("2026-07-31")
    cage.lock("2026-07")
    statement = f"{CAGE}/patrons/P1/statement"
    locked = cage.report("2026-07"), cage.get(statement, to="2026-07-31", format="pdf").data
    late = cage.move_at_cage("deposit", 7, "cash", at=at())
    assert "prior_period" in late["flags"]
    assert late["booked_day"] > late["gaming_day"] == NIGHT
    assert (cage.report("2026-07"), cage.get(statement, to="2026-07-31", format="pdf").data) == locked


def test_a_late_entry_at_the_cage_revises_its_day(cage):
    cage.move_at_cage("deposit", 100, "cash", at=at())
    cage.close_days(NIGHT)
    cage.move_at_cage("deposit", 7, "cash", at=at())
    assert cage.report()["stale"]
    cage.close_days(NIGHT)
    assert (cage.report()["revision"], posted(cage.report())) == (2, {"cash": 107, "front_money": -107})


def test_cash_in_adds_the_cage_to_the_tables_and_is_never_netted_with_cash_out(cage):
    cage.record("movements", type="buy_in", patron="P1", amount=6000, at=at())
    cage.move_at_cage("deposit", 5000, "cash", at=at())
    cage.move_at_cage("deposit", 90_000, "bank", at=at())
    cage.move_at_cage("withdrawal", 5000, "cash", at=at())
    cage.move_at_cage("deposit", 20_000, "bank", "P2", at=at())
    cage.move_at_cage("withdrawal", 10_001, "cash", "P2", at=at())
    rows = cage.get("/v1/properties/lv/cash-in", from_=NIGHT, to=NIGHT)["items"]
    assert [part(row, "patron", "cash_in", "cash_out") for row in rows] == [
        ("P1", "11000.00", "5000.00"),
        ("P2", "0.00", "10001.00"),
    ]


def test_auditors_read_a_cages_movements_in_sql(cage, owner):
    cage.key("boss", ["finance"])
    cage.void(cage.move_at_cage("deposit", "12.50", "bank"), "boss")
    rows = owner.execute("SELECT table_id, sign, type, patron, tender, amount FROM audit.cage_movements ORDER BY seq")
    assert rows.fetchall() == [(CAGE_ID, sign, "deposit", "P1", "bank", sign * Decimal("12.5")) for sign in (1, -1)]


def test_a_settlement_counts_the_chips_that_were_returned_in_the_same_write(cage):
    cage.at_cage("trips", id="T1", patrons=["P1"], terms={"commission": "0.01"})
    cage.move_at_cage("rolling_out", 900, "chips")
    returned = RecordCageMovement(
        type=CageMovementType.ROLLING_IN, patron="P1", amount=Decimal(200), tender=Tender.CHIPS
    )
    events = [Event("in", returned), Event("settle", SettleTrip(trip="T1", tender=Tender.CASH))]
    record_batch(cage.database, Actor("cashier", frozenset({Role.CAGE})), CAGE_ID, events)
    assert part(cage.get(f"{CAGE}/trips/T1"), "settled", "difference") == ("7.00", "0.00")
