"""One patron with several ids."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from psycopg import errors

from tests.casino import BANKER_WINS, NIGHT, TIE, at, part, wager

OPEN_DAY = "2026-08-04"


def alias(casino, patron, other, by="supervisor", status=201):
    return casino.post(f"/v1/patrons/{patron}/aliases", {"alias": other, "reason": "One card"}, by, status)


def undo(casino, patron, other, by="finance", status=200):
    return casino.post(f"/v1/patrons/{patron}/aliases/undo", {"alias": other, "reason": "Two people"}, by, status)


def buy_in(casino, patron, amount=6000, day=NIGHT, **more):
    return casino.record("movements", type="buy_in", amount=amount, patron=patron, at=at(day=day), **more)


def cash_in(casino, **query):
    return [
        part(row, "gaming_day", "patron", "cash_in")
        for row in casino.get("/v1/properties/lv/cash-in", **query)["items"]
    ]


def test_ratings_and_searches_gather_the_ids_under_either_until_the_alias_is_undone(casino):
    casino.hand(BANKER_WINS, wager("banker", 100, "W100"), wager("banker", 20, "w100"), at=at("21:00"))
    casino.hand(BANKER_WINS, wager("banker", 200, "w100"), wager("banker", 999, "other"), at=at("21:01"))
    journal = casino.journal()

    def found(patron):
        (rating,) = casino.get(f"/v1/patrons/{patron}/rating")["totals"]
        return (
            part(rating, "hands", "handle"),
            len(casino.every("/v1/hands", patron=patron, limit=1)),
            [line["patron"] for line in casino.every(f"/v1/patrons/{patron}/statement", limit=1)],
            {line["patron"] for line in casino.every("/v1/commission", patron=patron, limit=1)},
        )

    alias(casino, "W100", "w100")
    assert found("W100") == found("w100") == ((2, "320.00"), 2, ["W100", "w100", "w100"], {"W100", "w100"})
    assert casino.get("/v1/patrons/w100/rating")["ids"] == ["W100", "w100"]
    undo(casino, "W100", "w100")
    assert found("W100") == ((1, "100.00"), 1, ["W100"], {"W100"})
    assert casino.journal() == journal


def test_the_cash_report_gathers_them_and_a_locked_day_keeps_the_aliases_of_its_lock(api):
    api.add_property(opens_on="2026-07-01")
    api.add_table("BAC-1")
    for day in (NIGHT, OPEN_DAY):
        for patron in ("A", "a", "B", "b"):
            buy_in(api, patron, day=day)
    assert cash_in(api) == []
    alias(api, "A", "a")
    api.close_days("2026-07-31")
    api.lock("2026-07")
    undo(api, "A", "a")
    alias(api, "B", "b")
    assert cash_in(api) == [(NIGHT, "A", "12000.00"), (OPEN_DAY, "B", "12000.00")]
    api.close_days("2026-08-31")
    api.lock("2026-08")
    alias(api, "a", "A")
    assert cash_in(api) == [(NIGHT, "A", "12000.00"), (OPEN_DAY, "B", "12000.00")]
    assert cash_in(api, to=NIGHT, aliases="current") == [(NIGHT, "B", "12000.00"), (NIGHT, "a", "12000.00")]


def test_surveillance_examines_one_patron_whose_long_shots_are_spread_over_two_ids(casino):
    for patron in "AB":
        for _ in range(5):  # It takes ten to be looked at.
            casino.hand(TIE, wager("tie", 10, patron))
    assert casino.get("/v1/surveillance")["patrons_examined"] == 0
    alias(casino, "A", "B")
    assert casino.get("/v1/surveillance")["patrons_examined"] == 1


def test_no_chain_or_cycle_can_be_made(casino):
    alias(casino, "A", "B")
    refusals = [alias(casino, *pair, status=409) for pair in ("BA", "BC", "CB", "CA")]
    assert [each["code"] for each in refusals] == [
        "patron_is_alias",
        "patron_is_alias",
        "alias_taken",
        "alias_has_aliases",
    ]
    assert "Add 'C' to 'A'" in refusals[1]["detail"]
    assert alias(casino, "A", "A\u200f", status=422)["code"] == "alias_is_patron"
    assert alias(casino, "A", "\u200b", status=422)["code"] == "invalid_request"
    assert undo(casino, "B", "A", status=404)["code"] == "unknown_alias"
    assert [len(casino.every(f"/v1/patrons/{patron}/aliases")) for patron in "ABC"] == [1, 1, 0]


def test_of_requests_that_race_to_make_a_cycle_only_one_wins(casino):
    casino.key("supervisor")

    def add(pair):
        body = {"alias": pair[1], "reason": "One card"}
        return casino.send("POST", f"/v1/patrons/{pair[0]}/aliases", "supervisor", json=body).status_code

    with ThreadPoolExecutor(3) as pool:
        for number in range(10):
            a, b, c = (f"{name}{number}" for name in "ABC")
            assert sorted(pool.map(add, [(a, b), (b, c), (c, a)])) == [201, 409, 409]


def test_an_alias_is_dated_after_a_lock_that_was_being_made(casino, owner):
    casino.key("supervisor")
    with ThreadPoolExecutor(1) as pool:
        with owner.transaction():
            owner.execute("SELECT FROM properties FOR NO KEY UPDATE")
            adding = pool.submit(alias, casino, "A", "B")
            assert not wait([adding], timeout=0.3).done
            (locked_at,) = owner.execute("SELECT clock_timestamp()").fetchone()
        adding.result()
    assert owner.execute("SELECT added_at > %s FROM aliases", [locked_at]).fetchall() == [(True,)]


def test_all_stays_on_record_and_a_request_may_be_sent_again(casino, owner):
    assert alias(casino, "12%2F3", "B") == alias(casino, "12%2F3", "B")
    assert undo(casino, "12%2F3", "B") == undo(casino, "12%2F3", "B")
    alias(casino, "C", "B", "finance")
    assert [
        part(each, "patron", "added_by", "undone_by", "undo_reason")
        for each in casino.every("/v1/patrons/B/aliases", limit=1)
    ] == [
        ("12/3", "supervisor", "finance", "Two people"),
        ("C", "finance", None, None),
    ]
    assert owner.execute("SELECT id, patron FROM audit.patron_ids").fetchall() == [("B", "C")]
    for statement in ("UPDATE aliases SET patron = 'D'", "DELETE FROM undone_aliases"):
        with pytest.raises(errors.RestrictViolation):
            owner.execute(statement)


def test_aliases_are_for_supervisors_and_finance_who_may_touch_every_table(casino):
    casino.key("limited", ["supervisor"], ["BAC-1"])
    for by in ("terminal", "auditor", "admin", "limited"):
        alias(casino, "A", "B", by, 403)
        undo(casino, "A", "B", by, 403)
    casino.post("/v1/patrons/A/aliases", {"alias": "B"}, "finance", 422)


def test_patrons_are_found_by_any_part_and_similar_ids_are_pointed_out_until_they_are_gathered(casino):
    casino.add_property("reno")
    casino.add_table("RENO-1", property="reno")
    wide = "\uff37\uff11\uff10\uff10"
    casino.hand(TIE, *(wager("tie", 5, patron) for patron in ("W100", "w100", "W1000", "ZOË", "100%", wide)), at=at())
    for patron in ("W 100", "W100", "zoë"):
        buy_in(casino, patron, day=OPEN_DAY)
    buy_in(casino, "w 100", table="RENO-1")

    def similar(by="supervisor", **query):
        return {each["patron"]: each["similar"] for each in casino.every("/v1/patrons", by, limit=2, **query)}

    assert list(similar(property="lv", q="w 1")) == ["W 100", "W100", "w100", wide, "W1000"]
    assert similar(q="Ë") == {"ZOË": ["zoë"], "zoë": ["ZOË"]}
    assert similar(q="%") == {"100%": []}
    assert similar(similar="true")["W100"] == ["W 100", "w 100", "w100", wide]
    casino.key("limited", ["supervisor"], ["RENO-1"])
    assert similar("limited") == {"w 100": []}

    for other in ("W 100", "w100", wide):
        alias(casino, "W100", other)
    assert list(similar(property="lv", similar="true")) == ["ZOË", "zoë"]
    spaced, main, *_ = casino.every("/v1/patrons", property="lv", q="W100")
    assert part(spaced, "first_day", "alias_of") == (OPEN_DAY, "W100")
    assert part(main, "first_day", "last_day", "aliases") == (NIGHT, OPEN_DAY, ["W 100", "w100", wide])
