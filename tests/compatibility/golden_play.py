"""The play for a release's fixture: every kind of entry and every flag, at all four games, over a locked quarter."""

from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, at, wager

DAY, NEXT_DAY = "2026-07-31", "2026-08-01"
LATE_IN_THE_QUARTER, OPEN_DAY, LAST_DAY = "2026-09-29", "2026-10-01", "2026-10-02"
SEVEN, EIGHT, NINE = ["K", "7"], ["K", "8"], ["K", "9"]


def on(clock):
    return at(clock, DAY)


def play(casino, before_the_locks=lambda _: None):
    casino.add_property(opens_on="2026-07-01", account_codes={"gaming_win": "4100", "tray": "1010"})
    casino.key("boss", ["supervisor", "finance"])
    _punto_banco(casino)
    _mini_baccarat(casino)
    _chemin_de_fer(casino)
    _banque(casino)
    _mistakes(casino)
    _stakes(casino)
    _rounds(casino)
    _cage(casino)
    _floor_changes(casino)
    casino.close_days(LAST_DAY)
    casino.hand(BANKER_WINS, wager("banker", "40", "P3"), at=on("21:30"))  # Into a counted shift and a closed day.
    casino.hand(PLAYER_WINS, wager("banker", "60", "P3"), at=at("12:00", OPEN_DAY), table="MINI-1")
    casino.close_days(LAST_DAY)
    before_the_locks(casino)
    casino.lock("2026-07")
    casino.patch("/v1/properties/lv", name="Las Vegas", account_codes={"tray": "1020"})
    casino.lock("2026-Q3")
    casino.hand(PLAYER_WINS, wager("player", "3000"), at=on("21:40"), table="MINI-1")


def _punto_banco(casino):
    side_bets = {"player_pair": {}, "dragon_bonus_player": {}}
    casino.add_table("BAC-1", min_bet=25, max_bet=1000, side_bets=side_bets, commission={"method": "tab"})
    casino.record("shifts", "supervisor", at=on("18:00"), name="swing", opener={"1000": 90, "100": 100})
    casino.record("shoes", at=on("18:01"), burn="7H")
    moves = ("buy_in", "fill", "credit", "marker", "marker_chips", "marker_cash", "marker_transfer", "mispay_recovery")
    for kind, amount in zip(moves, (11_000, 5000, 2000, 900, 300, 200, 100, 5), strict=True):
        casino.record("movements", "supervisor", at=on("18:05"), type=kind, amount=amount, patron="张伟")
    stakes = wager("banker", "2000", "张伟", seat=3), wager("banker", 8.2, None, seat=4), wager("player", "50", paid=0)
    casino.hand(BANKER_WINS, *stakes, wager("banker", 100, "P2", commission_method="pay"), at=on("19:00"), dealer="D17")
    casino.hand({"cards": ["4H", "K", "4S", "8"]}, wager("player", 100), wager("player_pair", 10), at=on("19:01"))
    casino.hand(PLAYER_WINS, wager("dragon_bonus_player", "12.50"), at=on("19:02"))
    casino.hand({"outcome": "tie"}, wager("tie", 25), at=on("19:03"))
    totals = {"player": {"total": 9, "count": 2}, "banker": {"total": 3, "count": 2}}
    casino.void(casino.hand(totals, wager("banker", 70), at=on("19:04")), replacement={**TIE, "wagers": []})
    casino.record("misdeals", at=on("19:05"), reason="Exposed", cards=["A♠", 0], wagers=[{"seat": 1, "paid": "5"}])
    casino.record("shoes", at=on("19:30"), carry=True)
    for action, amount in (("waive", 10), ("write_off", 5), ("collect", 90), ("refund", 5)):
        tab = {"action": action, "patron": "张伟", "amount": amount, "reason": "Agreed"}
        casino.record("commission", "supervisor", at=on("19:40"), **tab)
    casino.record("rules", "admin", at=on("20:00"), rules={"commission": {"step": "0.25", "rounding": "up"}})
    events = [
        ("shoes", {"at": on("20:10"), "carry": True}),
        ("hands", {"at": on("20:11"), **BANKER_WINS, "wagers": [wager("banker", 37)]}),
        ("commission", {"at": on("20:12"), "action": "collect", "patron": "P1", "amount": 2}),
    ]
    casino.record("batch", events=[{"key": f"batched-{kind}", "type": kind, "body": body} for kind, body in events])
    casino.record("shifts/1/close", "supervisor", at=on("23:00"), closer=89_000)
    count = casino.record("shifts/1/count", "finance", at=on("23:30"), cash=11_000)
    casino.void(count, "boss", replacement={"cash": 11_200})
    casino.void(casino.hand(TIE, wager("tie", 25), at=at("10:00", NEXT_DAY)))
    casino.record("shifts", "supervisor", at=at("18:00", OPEN_DAY), opener=90_000)


def _mini_baccarat(casino):
    casino.add_table("MINI-1", "mini_baccarat", "JPY", decks=1)
    for clock in ("21:00", "21:01"):
        casino.hand(BANKER_WINS, wager("banker", 1050), at=on(clock), table="MINI-1")


def _chemin_de_fer(casino):
    casino.add_table("CHEMIN-1", "chemin_de_fer", "EUR")

    def record(clock, route, by="terminal", **body):
        return casino.record(route, by, table="CHEMIN-1", at=on(clock), **body)

    record("20:00", "shifts", "supervisor", opener=5000)
    record("20:01", "bank", action="open", patron="P1", seat=1, amount=1000)
    record("20:02", "hands", **BANKER_WINS, wagers=[{"patron": "P2", "seat": 2, "banco": True}])
    casino.void(record("20:03", "bank", action="raise", amount=250))
    record("20:04", "bank", action="pass")
    record("20:05", "bank", action="take", patron="P2", seat=2)
    punts = [{"patron": f"P{seat}", "seat": seat, "amount": 100} for seat in (4, 6)]
    record("20:06", "hands", player=["K", "6", "3"], banker=SEVEN, wagers=punts)
    record("20:07", "bank", action="open", patron="P6", seat=6, amount=500)
    record("22:00", "shifts/1/close", "supervisor", closer=5000)
    record("22:30", "shifts/1/count", "finance", cash=0, cagnotte=50)


def _banque(casino):
    casino.add_table("BANQUE-1", "baccarat_banque", "EUR")

    def record(clock, route, **body):
        return casino.record(route, table="BANQUE-1", at=on(clock), **body)

    record("20:00", "bank", action="open", bids=[{"patron": "P20", "amount": 500}, {"patron": "P21", "amount": 900}])
    record("20:01", "bank", action="accept")
    stakes = [wager("right", 1000, seat=1), wager("left", 600, "P6", seat=6), wager("cheval", 100, "P7")]
    record("20:02", "hands", right=SEVEN, left=NINE, banker=EIGHT, wagers=stakes)
    record("20:03", "bank", action="retire")


def _stakes(casino):
    def record(clock, route, by="supervisor", **body):
        return casino.record(route, by, table="MINI-1", at=at(clock, NEXT_DAY), **body)

    stakes = [wager("banker", 2000, stake_type=each) for each in ("cash", "rolling", "promo", "coupon", "coupon")]
    record("20:00", "shifts", opener=100_000, rolling=0)
    record("20:05", "movements", type="fill", amount=5000, rolling=1000)
    for cards in (BANKER_WINS, TIE, PLAYER_WINS, PLAYER_WINS):
        hand = record("20:10", "hands", "terminal", **cards, wagers=stakes)
    casino.void(hand)
    record("20:15", "misdeals", reason="Exposed", wagers=[wager("banker", 500, stake_type="rolling", paid=-500)])
    record("21:00", "shifts/1/close", closer=100_000, rolling=3000)
    record("21:30", "shifts/1/count", "finance", cash=0)


def _rounds(casino):
    casino.add_table("LIVE-1", max_differential=1000, side_bets={"player_pair": {}})

    def record(clock, route, **body):
        return casino.record(route, table="LIVE-1", at=at(clock, LATE_IN_THE_QUARTER), **body)

    stakes = [wager("banker", 1500, seat=1), wager("player", 200, "P2", stake_type="promo"), wager("player_pair", 10)]
    for minute in range(3):
        locked = record(f"20:0{minute}", "rounds", round=f"r{minute}", dealer="D17", wagers=stakes)
    casino.void(locked, replacement={"round": "r2", "wagers": stakes[:1]})
    record("20:02", "misdeals", round="r2", reason="Exposed")
    casino.void(record("20:00", "hands", round="r0", **TIE), replacement=BANKER_WINS)
    record("20:01", "hands", round="r1", **PLAYER_WINS, wagers=[wager("player", 1500, seat=1)])
    record("20:03", "rounds", round="r3", wagers=stakes)


def _cage(casino):
    """A trip across July's end. The markers that ODD-1 has sent arrive as the cage opens."""
    casino.add_cage(opens_at=at("06:00", "2026-07-01"))
    casino.at_cage("limits", "finance", patron="M1", limit=40_000, at=on("12:00"))
    terms = {"commission": "0.0125", "withholding": "0.05", "rebate": [{"from": 100, "rate": "0.1"}]}
    casino.at_cage("trips", id="T1", patrons=["P1", "张伟"], terms=terms, at=on("12:05"))
    casino.move_at_cage("deposit", 20_000, "cash", at=on("12:10"))
    casino.move_at_cage("rolling_out", 5000, "front_money", at=on("12:15"))
    casino.hand(PLAYER_WINS, wager("banker", 1000, stake_type="rolling"), at=on("23:30"), table="MINI-1")
    casino.at_cage("trips/T1/settle", tender="front_money", at=at("23:00", NEXT_DAY))
    casino.at_cage("trips", id="T2", patrons=["P2"], at=at("12:00", OPEN_DAY))
    casino.void(casino.move_at_cage("deposit", 7, "bank", at=at("12:00", OPEN_DAY)), "boss")


def _floor_changes(casino):
    casino.patch("/v1/tables/BAC-1", name="Dragon", pit="salon", from_=NEXT_DAY)
    casino.patch("/v1/tables/MINI-1", retired=True)
    casino.record("movements", table="MINI-1", type="buy_in", amount=100)


def _mistakes(casino):
    """What is flagged or oddly spelled, and what is put right."""
    casino.add_table("ODD-1", commission={"method": "tab"})
    casino.add_table("PESO-1", currency="COP")

    def record(clock, route, by="supervisor", day=LATE_IN_THE_QUARTER, **body):
        return casino.record(route, by, table="ODD-1", at=at(clock, day), **body)

    def tab(clock, action):
        return record(clock, "commission", action=action, patron="P9", amount=5, reason="Agreed")

    casino.hand(BANKER_WINS, wager("banker", 950), at=at("20:00", LATE_IN_THE_QUARTER), table="PESO-1")
    for patron in ("P1", "P1\u200f", "\ufeffP1", "\u200b?", "\u0958" * 32):
        record("08:00", "movements", type="buy_in", amount=4000, patron=patron)  # Before the opener was entered.
    record("08:05", "shifts", opener=1000)
    unnamed = record("08:08", "hands", "terminal", **BANKER_WINS, wagers=[wager("banker", 100, None, seat=2)])
    casino.record(f"entries/{unnamed['seq']}/reassign", "boss", table="ODD-1", wager=0, patron="P7", reason="Known")
    record("08:10", "hands", **BANKER_WINS, wagers=[wager("banker", 200, "P1\u200f")])
    record("08:15", "movements", type="marker", amount=50_000, patron="M1")
    record("08:20", "movements", type="marker_transfer", amount=50_000, patron="M1")
    record("08:25", "movements", type="marker_cash", amount=700, patron="M1")
    record("09:00", "shoes", carry=True)
    record("08:45", "hands", **TIE, wagers=[])
    won = record("09:10", "hands", "terminal", **BANKER_WINS, wagers=[wager("banker", 100, "P9")])
    collected = tab("09:11", "collect")
    casino.void(won)
    refunded = tab("09:12", "refund")
    casino.void(collected, "boss")
    tab("09:13", "waive")
    casino.void(refunded, "boss")
    record("14:00", "shifts/1/close", closer=1000)
    record("14:30", "shifts/1/count", "finance", cash=20_700)
    record("08:00", "movements", day=OPEN_DAY, type="buy_in", amount=500, patron="P2")
    opener = record("08:05", "shifts", day=OPEN_DAY, opener=1000)
    record("09:00", "movements", day=OPEN_DAY, type="marker", amount=300, patron="M2")
    casino.void(record("10:00", "shifts/2/close", day=OPEN_DAY, closer=77_777), "boss")
    casino.void(opener, "boss", replacement={"at": at("07:55", OPEN_DAY), "opener": 1000, "move_entries": True})
