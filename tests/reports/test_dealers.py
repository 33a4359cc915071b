import csv
import io
from decimal import Decimal

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, at, part, wager

DEALER = "=D17"


@pytest.fixture
def dealt(casino):
    """One dealer deals at two-minute intervals, has a break, and is relieved. Gives the hand with a mispay."""
    casino.add_table("BAC-2")
    casino.hand(PLAYER_WINS, wager("banker", 1000), dealer=DEALER, at=at("21:00"))
    casino.void(casino.hand(PLAYER_WINS, wager("player", 70, paid=700), dealer=DEALER, at=at("21:01")))
    mispay = casino.hand(BANKER_WINS, wager("banker", 1000, paid=1025), dealer=DEALER, at=at("21:02"))
    casino.hand(PLAYER_WINS, wager("tie", 100), dealer=DEALER, at=at("21:40"))
    casino.hand(PLAYER_WINS, wager("player", 10), dealer="D18", at=at("21:41"))
    casino.hand(PLAYER_WINS, wager("banker", 5), at=at(), table="BAC-2")
    return mispay


def dealers(casino, by="supervisor", **query):
    return casino.get("/v1/dealers", by, **{"property": "lv", "from_": NIGHT, "to": NIGHT} | query)


def test_each_dealer_has_their_own_figures_and_all_add_up_to_the_day(casino, dealt):
    rows = dealers(casino)["items"]
    keys = ("dealer", "hands", "hands_per_hour", "handle", "win", "theoretical_win", "mispays", "mispaid", "voids")
    # The edges are 1.0579% on Banker, 1.2351% on Player and 14.3596% on the tie.
    assert [part(row, *keys) for row in rows] == [
        (DEALER, 3, 30, "2100.00", "150.00", "35.52", 1, "25.00", 1),
        ("D18", 1, None, "10.00", "-10.00", "0.12", 0, "0.00", 0),
        (None, 1, None, "5.00", "5.00", "0.05", 0, "0.00", 0),
    ]
    day = casino.totals()
    for key in ("hands", "handle", "win", "mispaid", "voids"):
        assert sum(Decimal(row[key]) for row in rows) == Decimal(day[key])


def test_a_locked_month_keeps_its_rows_and_a_later_void_is_booked_after_it(casino, dealt):
    casino.close_days("2026-07-31")
    casino.lock("2026-07")
    before = dealers(casino, final="true")
    casino.void(dealt)
    assert dealers(casino) == before
    (later,) = dealers(casino, from_="2026-08-01", to="2199-01-01")["items"]
    assert part(later, "hands", "win", "mispays", "mispaid", "voids") == (-1, "950.00", -1, "-25.00", 1)


def test_money_that_changed_hands_on_a_misdeal_is_a_mispay(casino):
    for paid in ([50], [50, -50]):
        wagers = [wager("player", 50, paid=each) for each in paid]
        misdeal = casino.record("misdeals", reason="Exposed card", dealer=DEALER, wagers=wagers, at=at())
    assert part(dealers(casino)["items"][0], "mispays", "mispaid") == (2, "50.00")
    casino.void(misdeal)
    assert part(dealers(casino)["items"][0], "mispays", "mispaid") == (1, "50.00")


def test_hands_that_are_sent_together_without_their_times_give_no_pace(casino):
    for second in ("00.001", "00.002"):
        casino.hand(PLAYER_WINS, dealer=DEALER, at=f"{NIGHT}T21:00:{second}-07:00")
    assert part(dealers(casino)["items"][0], "hands", "hands_per_hour") == (2, None)


def test_every_format_has_the_same_figures(casino, dealt):
    row, *_ = csv.DictReader(io.StringIO(dealers(casino, format="csv").data.decode("utf-8-sig")))
    assert part(row, "dealer", "win") == (f"'{DEALER}", "150.00")
    cells = load_workbook(io.BytesIO(dealers(casino, format="xlsx").data)).worksheets[0][2]
    assert (cells[0].value, cells[0].data_type, cells[5].value) == (DEALER, "s", 150)
    text = PdfReader(io.BytesIO(dealers(casino, format="pdf").data)).pages[0].extract_text()
    assert all(shown in text for shown in (DEALER, "2,100.00", "35.52"))


def test_a_limited_key_gets_its_own_tables_and_no_other_is_named(casino, dealt):
    casino.key("limited", ["supervisor"], ["BAC-2"])
    casino.record("shifts", "supervisor", at=at("23:00"), opener=1000)
    assert [row["handle"] for row in dealers(casino, "limited")["items"]] == ["5.00"]
    for by, named in (("limited", False), ("supervisor", True)):
        assert ("BAC-1" in dealers(casino, by, status=409, final="true")["detail"]) == named
