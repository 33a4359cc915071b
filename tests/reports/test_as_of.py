from datetime import UTC, datetime

from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, at, part, wager

BALANCE = "/v1/properties/lv/trial-balance"


def now():
    return datetime.now(UTC).isoformat()


def test_the_books_can_be_read_as_they_stood_after_every_entry(casino):
    seen = []
    for stake in range(20, 160, 20):
        entry = casino.hand(BANKER_WINS, wager("banker", stake), at=at())
        if stake == 80:
            entry = casino.void(entry)
        seen.append((entry["recorded_at"], casino.get(BALANCE), casino.report()))
    casino.add_table("BAC-2", currency="EUR")
    for moment, balance, report in seen:
        assert casino.get(BALANCE, as_of=moment)["items"] == balance["items"]
        assert casino.report(as_of=moment) == report | {"as_of": moment}


def test_a_past_day_is_closed_only_while_its_revision_held_all_that_was_known(casino):
    casino.hand(PLAYER_WINS, wager("banker", "100"), at=at())
    casino.close_days(NIGHT)
    closed = now()
    casino.hand(PLAYER_WINS, wager("banker", "50"), at=at())
    behind = now()
    casino.close_days("2026-07-31")
    casino.lock("2026-07")

    def standing(moment):
        report = casino.report(as_of=moment)
        return (*part(report, "status", "revision", "locked"), report["totals"][0]["win"])

    assert standing(closed) == ("closed", 1, False, "100.00")
    assert standing(behind) == ("provisional", None, False, "150.00")
    assert standing(now()) == ("closed", 2, True, "150.00")


def test_before_anything_was_recorded_the_books_were_empty(casino):
    casino.hand(PLAYER_WINS, wager("banker", "100"), at=at())
    assert casino.get(BALANCE, as_of="2020-01-01T00:00:00Z")["items"] == []
    assert casino.report(as_of="2020-01-01T00:00:00Z")["totals"] == []


def test_a_moment_ahead_or_beside_a_revision_is_refused(casino):
    assert casino.get(BALANCE, status=422, as_of="2199-01-01T00:00:00Z")["code"] == "as_of_ahead"
    assert casino.report(status=422, as_of=now(), revision=1)["code"] == "revision_and_as_of"
