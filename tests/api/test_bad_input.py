import json

import pytest

from tests.casino import TIE, wager

HANDS = "/v1/tables/BAC-1/hands"


def raw(casino, data, content_type="application/json"):
    response = casino.send("POST", HANDS, "terminal", data=data, content_type=content_type)
    assert response.status_code == 201 or response.content_type == "application/problem+json"
    return response.status_code, response.json.get("code")


def with_amount(text):
    return json.dumps({**TIE, "wagers": [wager("tie", "AMOUNT")]}).replace('"AMOUNT"', text)


def test_a_bad_field_is_named_and_nothing_is_written(casino):
    amounts = ["1.005", "1e999999", "1,250.00", "NaN", "10\n0", "١٢", "", 0, -5, True, [5], "100000000000.01", "9" * 99]
    cases = [
        *(({"wagers": [wager("tie", amount)]}, "/wagers/0/amount") for amount in amounts),
        *(({"wagers": [wager("tie", 1, seat=seat)]}, "/wagers/0/seat") for seat in (12.9, 2**70, 0, True, "3\n")),
        *(({"wagers": [wager("tie", 1, patron)]}, "/wagers/0/patron") for patron in ("a\0", "\ud800", " ", "x" * 65)),
        *(({"at": at}, "/at") for at in ("2026-07-04T21:15:00", "0001-01-01T00:00:00Z", "2026-02-30T00:00:00Z", 1.5)),
        ({"wagers": [wager("tie", 1, None)]}, "/wagers/0"),
        ({"wagers": [wager("dragon", 1)]}, "/wagers/0/bet"),
        ({"wagers": [wager("tie", 1, amout=1)]}, "/wagers/0/amout"),
        ({"wagers": [wager("tie", 1)] * 201}, "/wagers"),
        ({"wagers": [None]}, "/wagers/0"),
        ({"wagers": ["tie"]}, "/wagers/0"),
        ({"wagers": {}}, "/wagers"),
        ({"player": ["KH", "11S"]}, "/player/1"),
        ({"player": "KH 7S"}, "/player"),
        ({"player": {"total": 7}}, "/player/count"),
        ({"dealer": "D\n17"}, "/dealer"),
        ({"\udc00/~": 1}, "/\udc00~1~0"),
    ]
    for change, pointer in cases:
        response = casino.app.test_client().post(
            HANDS,
            json=TIE | change,
            headers={"Authorization": f"Bearer {casino.key('terminal')}", "Idempotency-Key": "k"},
        )
        assert (response.status_code, response.json["errors"][0]["pointer"]) == (422, pointer), change
    assert len(casino.journal()) == 1


def test_a_body_that_is_not_plain_json_is_refused(casino):
    bodies = [
        '{"outcome": "tie", "outcome": "banker"}',
        '{"outcome": "tie"',
        "[" * 100_000,
        "[]",
        b'{"dealer": "Zo\xeb"}',
        with_amount("9" * 5000),
        with_amount("1e99999999999999999999"),
        with_amount("NaN"),
    ]
    assert [raw(casino, body) for body in bodies] == [(422, "invalid_json")] * len(bodies)


def test_json_numbers_are_read_exactly(casino):
    assert raw(casino, with_amount("1.0000000000000000001")) == (422, "amount_precision")
    assert raw(casino, with_amount("1e999999")) == (422, "invalid_request")
    assert raw(casino, with_amount("1.999e1")) == (201, None)
    assert casino.journal()[-1]["wagers"][0]["amount"] == "19.99"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_however_it_was_saved(casino, encoding):
    raw(casino, json.dumps({**TIE, "dealer": "张伟"}, ensure_ascii=False).encode(encoding))
    assert casino.journal()[-1]["dealer"] == "张伟"


def test_a_wrong_content_type_is_415_and_a_huge_body_413(casino):
    assert raw(casino, json.dumps(TIE), "application/x-www-form-urlencoded") == (415, "unsupported_media_type")
    assert raw(casino, json.dumps(TIE).ljust(2**20 + 1)) == (413, "body_too_large")
    assert raw(casino, json.dumps(TIE).ljust(2**20)) == (201, None)


def test_an_entry_past_the_total_limit_is_refused(casino):
    casino.add_table("T", tie_pays=1000)
    largest = wager("tie", "100000000000")
    assert casino.hand(TIE, *[largest] * 101, table="T", status=422)["code"] == "entry_too_large"
    assert casino.hand(TIE, *[largest] * 100, table="T")["win"] == "-10000000000000000.00"


def test_a_bad_filter_is_refused_not_ignored(casino):
    cases = {
        "/v1/hands?patorn=P1": "/patorn",
        "/v1/hands?patron=P1&patron=P2": "/patron",
        "/v1/hands?patron=": "/patron",
        "/v1/hands?patron=%00": "/patron",
        "/v1/hands?table=BAC-9": "/table",
        "/v1/hands?property=nowhere": "/property",
        "/v1/hands?from=2026-07-04T00:00:00-07:00": "/from",
        "/v1/hands?from=2026-07-05&to=2026-07-04": "/to",
        "/v1/hands?limit=1001": "/limit",
        "/v1/hands?cursor=WzFd": "/cursor",
        "/v1/hands?cursor=张": "/cursor",
        "/v1/tables?cursor=WyJcdTAwMDAiXQ": "/cursor",
        "/v1/tables/BAC-1?verbose=1": "/verbose",
    }
    for path, pointer in cases.items():
        response = casino.send("GET", path, "auditor")
        assert (response.status_code, response.json["errors"][0]["pointer"]) == (422, pointer), path


def test_what_does_not_exist_is_404(casino):
    paths = ["tables/X", "tables/%00", "tables/BAC-1/entries/0", "tables/BAC-1/shoes/" + "9" * 30, "properties/x", "x"]
    assert {casino.send("GET", f"/v1/{path}", "auditor").status_code for path in paths} == {404}
    assert casino.hand(TIE, table="X", status=404)["code"] == "unknown_table"


def test_the_journal_takes_no_edits(casino):
    response = casino.send("DELETE", "/v1/tables/BAC-1/entries/1", "admin")
    assert (response.status_code, "GET" in response.headers["Allow"]) == (405, True)


def test_what_a_closer_sends_to_over_short_counts_towards_the_limit(casino):
    casino.add_table("T", tie_pays=1000)
    casino.record("shifts", "supervisor", table="T", opener=0)
    for _ in range(10):
        casino.hand(TIE, *[wager("tie", "100000000000")] * 99, table="T")
    assert casino.record("shifts/1/close", "supervisor", 422, table="T", closer=0)["code"] == "entry_too_large"
