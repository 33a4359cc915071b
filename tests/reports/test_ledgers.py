from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, at, part, wager


def cash(casino, amount, patron="P1", clock="21:00", day=NIGHT, kind="buy_in", by="supervisor", **more):
    return casino.record("movements", by, type=kind, amount=amount, patron=patron, at=at(clock, day), **more)


def cash_in(casino, *names, **query):
    items = casino.get("/v1/properties/lv/cash-in", **query)["items"]
    return [part(item, *names or ("patron", "cash_in")) for item in items]


def test_the_general_ledger_nets_each_day_by_account_and_currency_with_the_propertys_codes(api):
    api.add_property(account_codes={"gaming_win": "4100", "tray": "1010"})
    api.add_table("BAC-1", commission={"method": "tab"})
    api.add_table("BAC-2")
    api.add_table("YEN", currency="JPY")
    api.hand(BANKER_WINS, wager("banker", "100"), at=at())
    api.hand(PLAYER_WINS, wager("banker", "400"), at=at(), table="BAC-2")
    api.hand(PLAYER_WINS, wager("player", "700"), at=at(), table="YEN")
    api.hand(PLAYER_WINS, wager("banker", "9"), at=at(day="2026-07-05"))
    lines = api.get("/v1/properties/lv/general-ledger", to=NIGHT)["items"]
    assert [tuple(line.values()) for line in lines] == [
        (NIGHT, "JPY", "tray", "1010", "0", "700"),
        (NIGHT, "JPY", "gaming_win", "4100", "700", "0"),
        (NIGHT, "USD", "tray", "1010", "300.00", "0.00"),
        (NIGHT, "USD", "tab", None, "5.00", "0.00"),
        (NIGHT, "USD", "gaming_win", "4100", "0.00", "300.00"),
        (NIGHT, "USD", "commission", None, "0.00", "5.00"),
    ]


def test_cash_in_adds_buy_ins_and_cash_repayments_across_tables_within_a_gaming_day(casino):
    casino.add_table("BAC-2")
    cash(casino, "6000")
    cash(casino, "9000", kind="marker", table="BAC-2")
    cash(casino, "4000.01", clock="05:59", day="2026-07-05", kind="marker_cash", table="BAC-2")
    cash(casino, "9000", clock="06:00", day="2026-07-05")
    names = ("gaming_day", "buy_ins", "markers_repaid", "cash_in", "transactions", "tables")
    assert cash_in(casino, *names) == [(NIGHT, "6000.00", "4000.01", "10000.01", 2, 2)]
    assert cash_in(casino, from_="2026-07-05") == []


def test_the_threshold_must_be_exceeded_in_one_currency_net_of_voids(casino):
    casino.add_table("EURO", currency="EUR")
    cash(casino, "10000")
    cash(casino, "500", table="EURO")
    casino.void(cash(casino, "20000", by="terminal"))
    cash(casino, "50000", patron=None)
    assert cash_in(casino) == []
    assert cash_in(casino, "cash_in", "transactions", threshold="9999.999") == [("10000.00", 1)]
    assert casino.get("/v1/properties/lv/cash-in", status=422, threshold="-1")["errors"]


def test_a_property_has_its_own_threshold(api):
    api.add_property(cash_threshold="300")
    api.add_table("BAC-1", currency="JPY")
    cash(api, "301")
    cash(api, "300", "P2")
    assert cash_in(api) == [("P1", "301")]
