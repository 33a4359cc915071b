from tests.casino import BANKER_WINS, TIE, at, part, wager

SPELLINGS = ("P1", "P1\u200f", "\ufeffP1")


def test_buy_ins_under_ids_that_look_the_same_pass_the_threshold_together(casino):
    for patron in SPELLINGS:
        assert casino.record("movements", type="buy_in", amount=4000, patron=patron, at=at())["patron"] == "P1"
    (row,) = casino.get("/v1/properties/lv/cash-in")["items"]
    assert part(row, "patron", "cash_in") == ("P1", "12000.00")


def test_they_share_one_tab_and_any_of_them_finds_it(casino):
    for patron in SPELLINGS:
        hand = casino.hand(BANKER_WINS, wager("banker", 100, patron), dealer="D\u200b7")
    casino.void(hand, replacement={**BANKER_WINS, "wagers": [wager("banker", 200, "P\u20601")], "dealer": "D7\u200e"})
    assert casino.tabs() == {"P1": "20.00"}
    assert len(casino.every("/v1/hands", patron="\u200eP1", dealer="D7\u200f", voided="false")) == 3


def test_an_id_that_is_blank_or_too_long_is_refused_at_its_place(casino):
    before = casino.journal()
    for patron in ("\u200b", "\u0958" * 64):
        refusal = casino.hand(TIE, wager("tie", 5), wager("tie", 5, patron), status=422)
        assert [error["pointer"] for error in refusal["errors"]] == ["/wagers/1/patron"]
        casino.post("/v1/keys", {"name": patron, "roles": ["auditor"]}, "admin", 422)
    assert casino.journal() == before


def test_no_table_or_second_person_can_be_made_by_adding_an_invisible_character(casino):
    casino.post(
        "/v1/tables", {"id": "BAC-1\u200b", "property": "lv", "game": "punto_banco", "currency": "USD"}, "admin", 409
    )
    casino.key("supervisor\u200b", ["supervisor"])
    hand = casino.hand(TIE, by="supervisor", table="\ufeffBAC-1")
    assert casino.void(hand, "supervisor\u200b", status=403)["code"] == "second_person_required"
