import pytest

from tests.casino import BANKER_WINS, PLAYER_WINS, at, part, wager


def event(key, kind, clock, **body):
    return {"key": key, "type": kind, "body": {"at": at(clock), **body}}


def test_a_whole_shift_goes_in_one_batch_and_its_closer_is_the_same_request_alone(casino):
    events = [
        event("buy", "movements", "08:00", type="buy_in", amount=500),
        event("open", "shifts", "07:55", opener=1000, move_entries=True, reason="Offline"),
        event("hand", "hands", "09:00", **PLAYER_WINS, wagers=[wager("banker", 200)]),
        event("close", "close", "10:00", closer=700) | {"shift": 1},
        event("next", "shifts", "10:00", opener=700),
        event("last", "close", "11:00", closer=700),
    ]
    assert casino.record("batch", events=events, status=403)["index"] == 1
    items = casino.record("batch", "supervisor", events=events)["items"]
    assert [entry["shift"] for entry in items] == [None, 1, 1, 1, 2, 2]
    assert items[1]["moved"] == [items[0]["seq"]]
    assert part(casino.get(f"/v1/tables/BAC-1/entries/{items[0]['seq']}"), "moved_by", "present_shift") == (3, 1)
    assert casino.get("/v1/tables/BAC-1/shifts/1")["tray"]["over_short"] == "0.00"
    assert casino.record("shifts/1/close", "supervisor", key="close", **events[3]["body"]) == items[3]


def test_a_refused_batch_names_all_its_bad_events_and_writes_nothing(casino):
    events = [
        event("good", "hands", "09:00", **PLAYER_WINS, number=1),
        event("twice", "hands", "09:01", **PLAYER_WINS, number=1),
        event("unreadable", "hands", "09:02", player=["ZZ", "2"], banker=["3", "4"]),
        event("fine", "movements", "09:03", type="buy_in", amount=5),
        event("fraction", "hands", "09:04", **BANKER_WINS, wagers=[wager("banker", "0.001")]),
        event("forbidden", "movements", "09:05", type="fill", amount=5),
        event("lost", "hands", "09:06", **PLAYER_WINS, shoe=7),
    ]
    refused = casino.record("batch", events=events, status=422)
    assert [part(each, "index", "code") for each in refused["events"]] == [
        (1, "duplicate_hand"),
        (2, "invalid_request"),
        (4, "amount_precision"),
        (5, "role_required"),
        (6, "unknown_shoe"),
    ]
    assert {"/events/2/body/player/0", "/events/4/body/wagers/0/amount"} < {
        each["pointer"] for each in refused["errors"]
    }
    assert len(casino.journal()) == 1


def test_an_event_is_not_blamed_for_what_follows_from_an_earlier_refusal(casino):
    events = [
        event("first", "shoes", "09:00"),
        event("second", "shoes", "09:01", burn="ZZ"),
        event("hand", "hands", "09:02", **PLAYER_WINS, shoe=2),
    ]
    assert [each["index"] for each in casino.record("batch", events=events, status=422)["events"]] == [1]


@pytest.mark.parametrize("first", ["alone", "in a batch"])
def test_a_closer_that_is_sent_again_is_known_whether_or_not_it_names_its_shift(casino, first):
    casino.record("shifts", "supervisor", at=at("08:00"), opener=1000)
    closer = event("close", "close", "10:00", closer=700)
    ways = {
        "alone": lambda: casino.record("shifts/1/close", "supervisor", key="close", **closer["body"]),
        "in a batch": lambda: casino.record("batch", "supervisor", events=[closer])["items"][0],
    }
    recorded = ways[first]()
    casino.record("shifts", "supervisor", at=at("10:00"), opener=700)
    assert [send() for send in ways.values()] == [recorded, recorded]
    another_shift = casino.record("shifts/2/close", "supervisor", 422, key="close", **closer["body"])
    another_sum = casino.record("batch", "supervisor", 422, events=[event("close", "close", "10:00", closer=701)])
    assert another_shift["code"] == another_sum["code"] == "idempotency_key_reused"


def test_an_event_with_no_key_or_an_unknown_type_hides_no_other_bad_event(casino):
    good = event("good", "hands", "09:00", **PLAYER_WINS)
    events = [
        event("fraction", "hands", "09:00", **BANKER_WINS, wagers=[wager("banker", "0.001")]),
        good | {"type": "hand"},
        good | {"key": ""},
        good | {"shift": 1},
        None,
        good,
    ]
    refused = casino.record("batch", events=events, status=422)
    assert [each["index"] for each in refused["events"]] == [0, 1, 2, 3, 4]
    assert sorted(each["pointer"] for each in refused["errors"]) == [
        "/events/0/body/wagers/0/amount",
        "/events/1/type",
        "/events/2/key",
        "/events/3/shift",
        "/events/4",
    ]
    assert len(casino.journal()) == 1
