import pytest

from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, at, part, wager

HANDS = "/v1/tables/BAC-1/hands"
HAND = {"at": at(), **BANKER_WINS, "wagers": [wager("banker", "500")]}


def event(key, body=HAND, type="hands"):  # noqa: A002
    return {"key": key, "type": type, "body": body}


def batch(casino, *events, **more):
    return casino.record("batch", events=list(events), **more)


def test_a_write_needs_a_key(casino):
    response = casino.send("POST", HANDS, "terminal", headers={"Idempotency-Key": None}, json=HAND)
    assert (response.status_code, response.json["code"]) == (400, "idempotency_key_required")


def test_a_retry_gets_the_first_answer_even_after_a_void(casino):
    first = casino.send("POST", HANDS, "terminal", "k", json=HAND)
    casino.void(first.json)
    again = casino.send("POST", HANDS, "terminal", "k", json=HAND)
    assert (again.status_code, again.data) == (201, first.data)
    assert (first.headers.get("Idempotent-Replayed"), again.headers["Idempotent-Replayed"]) == (None, "true")


def test_a_retried_void_comes_back_with_its_replacement(casino):
    hand = casino.hand(TIE)
    assert casino.void(hand, key="v", replacement=PLAYER_WINS) == casino.void(hand, key="v", replacement=PLAYER_WINS)


def test_the_same_means_the_same_parsed_body(casino):
    respelled = {
        "wagers": [{"amount": 500.0, "bet": "Banker", "patron": "P1", "seat": None}],
        "banker": ["7♦", "qc"],
        "player": ["4h", "K♠", "2C"],
        "at": "2026-07-05T04:00:00.000Z",
    }
    assert casino.post(HANDS, HAND, key="k") == casino.post(HANDS, respelled, key="k")


@pytest.mark.parametrize(
    ("route", "body"),
    [("hands", {**HAND, "shoe": 1}), ("hands", {**HAND, "wagers": [wager("banker", "500.01")]}), ("shoes", {})],
)
def test_another_request_under_a_used_key_is_refused(casino, route, body):
    casino.post(HANDS, HAND, key="k")
    assert casino.record(route, key="k", status=422, **body)["code"] == "idempotency_key_reused"


def test_a_refusal_uses_up_no_key(casino):
    casino.post(HANDS, {**HAND, "outcome": "tie"}, key="k", status=422)
    assert casino.post(HANDS, HAND, key="k")["seq"] == 2


def test_keys_belong_to_their_table(casino):
    casino.add_table("T")
    assert [casino.hand(TIE, key="k", table=table)["table"] for table in ("BAC-1", "T")] == ["BAC-1", "T"]


def test_rights_are_checked_before_a_replay(casino):
    fill = {"type": "fill", "amount": 100, "key": "k"}
    casino.record("movements", "supervisor", **fill)
    casino.record("movements", "terminal", 403, **fill)


def test_a_batch_applies_its_events_in_order(casino):
    collect = {"at": at("21:01"), "action": "collect", "patron": "P1", "amount": 25}
    events = event("a"), event("b", collect, "commission"), event("c", {"at": at("21:02")}, "shoes")
    items = batch(casino, *events, event("d", {**HAND, "at": at("21:03")}), event("e"))["items"]
    assert [part(entry, "seq", "shoe") for entry in items] == [(2, 1), (3, 1), (4, 2), (5, 2), (6, 1)]
    assert items == casino.journal()[1:]


def test_a_batch_sent_again_whole_in_part_or_mixed_with_single_requests_books_nothing_twice(casino):
    single = casino.post(HANDS, HAND, key="b")
    first = batch(casino, event("a"), event("b"), event("c"))
    assert (first["items"][1], first["replayed"]) == (single, 1)
    assert batch(casino, event("a"), event("b"), event("c"))["items"] == first["items"]
    assert batch(casino, event("c"), event("d"))["items"][0] == first["items"][2]
    assert casino.post(HANDS, HAND, key="a") == first["items"][0]
    assert casino.totals()["hands"] == 4


@pytest.mark.parametrize(
    ("second", "status", "code"),
    [
        (event("b", {**HAND, "outcome": "tie"}), 422, "outcome_mismatch"),
        (event("b", {**HAND, "dealre": "D"}), 422, "invalid_request"),
        (event("b", {**HAND, "number": 1}), 409, "duplicate_hand"),
        (event("b", type="hand"), 422, "invalid_request"),
        (event("b", TIE), 422, "at_required"),
        (event("a"), 422, "duplicate_key"),
        (event("b", {"at": at(), "type": "fill", "amount": 1}, "movements"), 403, "role_required"),
    ],
)
def test_a_refused_event_is_named_and_none_is_recorded(casino, second, status, code):
    assert part(batch(casino, event("a"), second, status=status), "code", "index") == (code, 1)
    assert len(casino.journal()) == 1


def test_a_batch_holds_at_most_500_events(casino):
    events = [event(f"k{number}", {"at": at(), "outcome": "tie"}) for number in range(501)]
    assert batch(casino, *events, status=422)["errors"][0]["pointer"] == "/events"
    assert len(batch(casino, *events[:500])["items"]) == 500
