"""A revision that was sealed from damaged rows is a fault until a sound one supersedes it."""

import json

import pytest

from tests.audit import tampering, test_evidence, test_verification
from tests.audit.tampering import LAST
from tests.casino import BANKER_WINS, at, part, wager

template, books, evidence, night = tampering.template, tampering.books, test_evidence.evidence, test_verification.night

DAY = "2026-07-07"


def close_from_damaged_rows(books, seq=LAST):
    books.tamper("UPDATE figures SET gross_win = 0 WHERE table_id = 'BAC-1' AND seq = %s", seq)
    books.casino.close_days(DAY)
    books.pitbook("rebuild")


@pytest.fixture
def checks(books, evidence, night):
    """What the database's, the file's and the night's verification each find."""

    def run(status):
        evidence.export(DAY, DAY)
        night()
        return [
            json.loads(books.pitbook("verify", "--json", status=status).stdout),
            json.loads(evidence.verify("--json", status=status)),
            books.casino.get("/v1/verification"),
        ]

    return run


def superseded(found):
    return [part(each, "table", "day", "revision", "by") for each in found["superseded"]]


def test_a_wrong_revision_is_a_fault_until_a_sound_one_supersedes_it(books, checks):
    close_from_damaged_rows(books)
    for found in checks(status=1):
        assert (superseded(found), [f"revision 1 of {DAY}" in each["detail"] for each in found["faults"]]) == (
            [],
            [True],
        )
    books.casino.close_days(DAY)
    for found in checks(status=0):
        assert (superseded(found), found["faults"]) == ([("BAC-1", DAY, 1, 2)], [])
        assert 'gross_win is "0.00" and should be "-20.00"' in found["superseded"][0]["detail"]
    assert "superseded by revision 2" in books.pitbook("verify").stdout


def test_later_nights_go_on_listing_it_once(books, night):
    close_from_damaged_rows(books)
    books.casino.close_days(DAY)
    for later in (DAY, "2026-07-09", "2026-07-11"):
        books.casino.close_days(later)
        night()
        assert superseded(books.casino.get("/v1/verification")) == [("BAC-1", DAY, 1, 2)]


def test_a_wrong_latest_revision_is_a_fault_whatever_came_before_it(books, checks):
    close_from_damaged_rows(books)
    books.casino.close_days(DAY)
    close_from_damaged_rows(books, books.casino.hand(BANKER_WINS, wager("banker", "30"), at=at("22:00", DAY))["seq"])
    for found in checks(status=1):
        assert superseded(found) == [("BAC-1", DAY, 1, 2)]
        assert [f"revision 3 of {DAY}" in each["detail"] for each in found["faults"]] == [True]


@pytest.mark.parametrize(
    ("forgery", "said"),
    [
        ("UPDATE revisions SET text = replace(text, '\"20.00\"', '\"21.00\"') WHERE revision = 1", "has changed since"),
        ("UPDATE seals SET signature = '' WHERE revision = 2", f"in revision 1 of {DAY}"),
        ("DELETE FROM seals WHERE revision = 2", f"in revision 1 of {DAY}"),
    ],
)
def test_a_forged_revision_is_not_superseded_and_supersedes_nothing(books, forgery, said):
    close_from_damaged_rows(books)
    books.casino.close_days(DAY)
    books.tamper(f"{forgery} AND day = '{DAY}'")
    found = json.loads(books.pitbook("verify", "--json", status=1).stdout)
    assert superseded(found) == []
    assert any(said in fault["detail"] for fault in found["faults"])
