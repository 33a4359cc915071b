"""Searches agree with plain filtering of the journal."""

import csv
import io
from decimal import Decimal
from random import Random

import pytest

from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, at, part, wager

TABLES = {"BAC-1": "lv", "BAC-2": "lv", "YEN": "macau"}
DAYS = ("2026-07-03", "2026-07-04", "2026-07-05")
PATRONS = ("P1", "张伟", "=1+1", "a/b")
CHOICES = {
    "property": ["lv", "macau"],
    "table": list(TABLES),
    "from_": DAYS[:2],
    "to": DAYS[1:],
    "flag": ["over_max", "mispay", "void", "waiver"],
    "shoe": [1, 2],
    "patron": PATRONS,
    "dealer": ["D1", "D2"],
    "outcome": ["banker", "player", "tie"],
    "min_amount": ["100", "250.5"],
    "voided": ["true", "false"],
}


@pytest.fixture
def played(casino):
    casino.add_property("macau")
    casino.add_table("BAC-2", max_bet=250, commission={"method": "tab"})
    casino.add_table("YEN", currency="JPY", property="macau", commission={"method": "tab"})
    random = Random(1)
    for table in TABLES:
        for number in range(30):
            moment = at(random.choice(["21:00", "21:30"]), random.choice(DAYS))  # Many share one instant.
            if number in (0, 15):
                casino.record("shoes", table=table, at=at("07:00", DAYS[number // 15]), carry=True)
            wagers = [
                wager(
                    "banker",
                    random.choice([20, 100, 300]),
                    random.choice(PATRONS),
                    paid=random.choice([None] * 9 + [0]),
                )
                for _ in range(random.randint(0, 3))
            ]
            cards, dealer = random.choice([BANKER_WINS, PLAYER_WINS, TIE]), random.choice(CHOICES["dealer"])
            hand = casino.hand(cards, *wagers, table=table, at=moment, dealer=dealer)
            if random.random() < 0.15:
                casino.void(hand)
        patron = next(iter(casino.tabs(table)))
        casino.record("commission", "supervisor", table=table, action="waive", patron=patron, reason="Why not")
    return casino


def fits(entry, query, day="gaming_day"):
    wagers = [each for each in entry.get("wagers", []) if query.get("patron") in (None, each["patron"])]
    tests = {
        "property": lambda name: TABLES[entry["table"]] == name,
        "from_": lambda first: entry[day] >= first,
        "to": lambda last: entry[day] <= last,
        "flag": lambda flag: flag in entry["flags"],
        "patron": lambda _: wagers,
        "min_amount": lambda least: any(Decimal(each["amount"]) >= Decimal(least) for each in wagers),
        "voided": lambda voided: ("voided_by" in entry) == (voided == "true"),
    }
    return all(tests[name](value) if name in tests else entry[name] == value for name, value in query.items())


def queries(*names):
    random = Random(2)
    alone = [[name] for name in names]
    for chosen in [[], *alone, *(random.sample(names, random.randint(2, 4)) for _ in range(30))]:
        yield {name: random.choice(CHOICES[name]) for name in chosen}


def read_csv(response):
    assert response.data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


def test_searches_find_what_plain_filtering_finds_in_pages_and_in_csv(played):
    entries = [entry for table in TABLES for entry in played.journal(table)]
    entries.sort(key=lambda entry: (entry["gaming_day"], entry["at"][:19], entry["table"], entry["seq"]))
    searches = {
        "/v1/hands": (lambda entry: entry["kind"] == "hand", list(CHOICES)),
        "/v1/exceptions": (lambda entry: entry["flags"], ["property", "table", "from_", "to", "flag", "voided"]),
    }
    for path, (wanted, names) in searches.items():
        for query in queries(*names):
            expected = [part(entry, "table", "seq") for entry in entries if wanted(entry) and fits(entry, query)]
            found = played.every(path, limit=17, **query)
            backwards = played.every(path, limit=23, descending="true", **query)
            assert sorted(part(entry, "table", "seq") for entry in found) == sorted(expected), query
            assert [entry["at"][:19] for entry in found] == sorted(entry["at"][:19] for entry in found)
            assert found == backwards[::-1]
            rows = read_csv(played.get(path, format="csv", **query))
            assert {(row["table"], int(row["seq"])) for row in rows} == set(expected)


def test_the_ledger_has_the_tab_lines_that_plain_filtering_finds(played):
    lines = [
        {**entry, **line, "wagers": [line]}
        for table in TABLES
        for entry in played.journal(table)
        for line in entry["postings"]
        if line["account"] == "tab"
    ]
    for query in queries("property", "table", "from_", "to", "patron"):
        expected = [part(line, "table", "seq", "amount") for line in lines if fits(line, query, "booked_day")]
        assert [
            part(line, "table", "seq", "amount") for line in played.every("/v1/commission", limit=7, **query)
        ] == expected
        rows = read_csv(played.get("/v1/commission", format="csv", **query))
        assert [(row["table"], int(row["seq"]), row["amount"]) for row in rows] == expected


def test_a_csv_of_hands_runs_past_a_page_and_keeps_text_as_text(casino):
    body = {"at": at(), **PLAYER_WINS, "wagers": [wager("banker", "75.63", "=1+1")]}
    for start in range(0, 1001, 500):
        events = [{"key": f"k{n}", "type": "hands", "body": body} for n in range(start, min(start + 500, 1001))]
        casino.record("batch", events=events)
    rows = read_csv(casino.get("/v1/hands", format="csv"))
    assert len({row["seq"] for row in rows}) == len(rows) == 1001
    assert part(rows[-1], "patron", "net", "player_cards", "currency") == ("'=1+1", "-75.63", "9H KS", "USD")


def test_a_statement_has_all_that_concerns_a_patron(casino):
    casino.record("movements", at=at("20:00"), type="buy_in", amount=5000, patron="a/b")
    casino.hand(BANKER_WINS, wager("banker", 500, "a/b"), wager("tie", 10, "a/b"), wager("tie", 7), at=at("21:00"))
    casino.void(casino.hand(PLAYER_WINS, wager("banker", 40, "a/b"), at=at("21:01")))
    casino.record("commission", at=at("21:02"), action="collect", patron="a/b", amount=25)
    lines = casino.every("/v1/patrons/a%2Fb/statement", limit=1)
    assert [part(line, "type", "bet", "amount", "net", "note") for line in lines] == [
        ("buy_in", None, "5000.00", None, None),
        ("wager", "banker", "500.00", "475.00", None),
        ("wager", "tie", "10.00", "-10.00", None),
        ("wager", "banker", "40.00", "-40.00", None),
        ("wager", "banker", "-40.00", "40.00", "void"),
        ("collect", None, "25.00", None, None),
    ]
    (totals,) = casino.get("/v1/patrons/a%2Fb/statement", limit=1)["totals"]
    assert part(totals, "staked", "net", "commission", "collect", "buy_in") == (
        "510.00",
        "465.00",
        "25.00",
        "25.00",
        "5000.00",
    )
    assert len(read_csv(casino.get("/v1/patrons/a%2Fb/statement", format="csv"))) == 6


def test_corrections_are_summed_by_dealer_and_by_actor(casino):
    casino.hand(BANKER_WINS, wager("banker", 100, paid=110), dealer="D1")
    casino.void(casino.hand(TIE, wager("banker", 100, paid=100), dealer="D2"))
    casino.record("commission", "supervisor", action="waive", patron="P1", reason="Regular", dealer="D1")
    names = ("by", "name", "voids", "voided", "mispays", "mispaid", "waivers", "waived")
    assert [part(row, *names) for row in casino.every("/v1/exceptions/summary")] == [
        ("actor", "supervisor", 1, 0, 0, "0.00", 1, "5.00"),
        ("actor", "terminal", 0, 1, 1, "10.00", 0, "0.00"),
        ("dealer", "D1", 0, 0, 1, "10.00", 1, "5.00"),
        ("dealer", "D2", 0, 1, 0, "0.00", 0, "0.00"),
    ]
    assert len(read_csv(casino.get("/v1/exceptions/summary", by="auditor", format="csv"))) == 4


def test_the_log_of_keys_says_who_changed_what(api):
    api.post("/v1/keys", {"name": "t1", "roles": ["terminal"], "tables": ["BAC-1"]}, "admin")
    api.send("DELETE", "/v1/keys/t1", "admin")
    log = [part(change, "action", "name", "actor") for change in api.every("/v1/key-log", "admin", limit=2)]
    assert log == [("created", "admin", "test"), ("created", "t1", "admin"), ("revoked", "t1", "admin")]
