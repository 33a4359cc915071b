from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, at, part, wager

NEXT_NIGHT = "2026-07-05"


def revisions(casino, day=NIGHT):
    return casino.every(f"/v1/properties/lv/reports/daily/{day}/revisions", limit=1)


def changes(revision, name="changes"):
    return {change["figure"]: part(change, "before", "after", "change") for change in revision[name]}


def test_a_revision_lists_what_changed_and_only_the_entries_that_changed_it(casino):
    casino.hand(PLAYER_WINS, wager("banker", "100"), at=at())
    wrong = casino.hand(PLAYER_WINS, wager("banker", "40"), at=at())
    casino.close_days(NIGHT)
    casino.hand(BANKER_WINS, wager("banker", "70"), at=at(day=NEXT_NIGHT))
    void = casino.void(wrong)
    casino.close_days(NIGHT)
    first, second = revisions(casino)
    assert part(first, "revision", "changes", "entries") == (1, [], [])
    assert changes(second)["win"] == changes(second, "table_changes")["win"] == ("140.00", "100.00", "-40.00")
    assert changes(second)["hands"] == (2, 1, -1)
    assert "commission_charged" not in changes(second)
    assert [part(entry, "seq", "voids") for entry in second["entries"]] == [(void["seq"], wrong["seq"])]


def test_a_late_change_to_an_earlier_days_tab_is_named_in_a_later_days_revision(casino):
    casino.hand(PLAYER_WINS, wager("banker", "100"), at=at())
    casino.close_days(NEXT_NIGHT)
    casino.hand(PLAYER_WINS, wager("banker", "100"), at=at())
    late = casino.hand(BANKER_WINS, wager("banker", "200"), at=at())
    casino.close_days(NEXT_NIGHT)
    revision = revisions(casino, NEXT_NIGHT)[-1]
    assert changes(revision) == {"commission_outstanding": ("0.00", "10.00", "10.00")}
    assert [part(entry, "seq", "booked_day") for entry in revision["entries"]] == [(late["seq"], NIGHT)]


def test_a_revision_names_a_reassignment_that_changed_only_what_each_patron_won(casino):
    hand = casino.hand(PLAYER_WINS, wager("banker", "100"), at=at())
    casino.close_days(NIGHT)
    given = casino.record(f"entries/{hand['seq']}/reassign", "supervisor", wager=0, patron="P2", reason="Wrong card")
    casino.close_days(NIGHT)
    revision = revisions(casino)[-1]
    assert (changes(revision), [entry["seq"] for entry in revision["entries"]]) == ({}, [given["seq"]])


def test_a_revision_names_a_hundred_entries_and_counts_the_rest(casino):
    casino.hand(PLAYER_WINS, at=at())
    casino.close_days(NIGHT)
    casino.add_table("BAC-2")
    events = [
        {"key": str(n), "type": "hands", "body": {"outcome": "tie", "wagers": [], "at": at()}} for n in range(103)
    ]
    casino.record("batch", table="BAC-2", events=events)
    casino.close_days(NIGHT)
    revision = revisions(casino)[-1]
    assert (len(revision["entries"]), revision["entry_count"]) == (100, 103)


def test_a_day_that_is_not_closed_has_no_revisions(casino):
    assert revisions(casino) == []
