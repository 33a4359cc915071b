"""A lock seals the taxes and other revenue that it used, and the verifier works the tax out again from the cards."""

import json
from datetime import timedelta

import pytest

from service.audit.database import nightly
from service.reports.revenue.figures import Earnings
from service.reports.revenue.sealed import SealedMonth
from service.seals.signing import trusted_keys
from tests.audit.tampering import Books
from tests.audit.test_evidence import Evidence
from tests.reports.test_taxes import other, tax, win

AUGUST = ("2026-08-01", "2026-08-31")


@pytest.fixture
def books(casino, database, owner, environment):
    """July's loss of 500 is carried into August, when other games make 300."""
    tax(casino)
    other(casino, "2026-08", "300")
    win(casino, "2026-07", -500)
    win(casino, "2026-08", 2000)
    casino.close_days("2026-08-31")
    books = Books(database, owner, environment)
    books.casino = casino
    return books


@pytest.fixture
def evidence(books, tmp_path):
    return Evidence(books, tmp_path)


def change(books, path, value, number=1):
    statement = "UPDATE finance_settings SET setting = jsonb_set(setting, %s, %s::jsonb) WHERE number = %s"
    books.tamper(statement, path, json.dumps(value), number)


def test_the_file_and_the_public_key_give_the_months_net_revenue_and_tax(books, evidence):
    evidence.export(*AUGUST)
    assert "rest on the export's signature" in evidence.verify()
    books.casino.lock("2026-08")
    evidence.export(*AUGUST)
    found, report = json.loads(evidence.verify("--json")), books.casino.report("2026-08")
    assert [found["revenue"], found["taxes"]] == [report["revenue"], report["taxes"]]
    assert found["revenue"][0]["gaming_tax"] == "470.00"  # 100 + 50% of 800, less 10% of 300
    said = evidence.verify()
    assert "470.00" in said
    assert "not all locked" not in said
    evidence.export("2026-08-02", "2026-08-31")
    assert "revenue" not in json.loads(evidence.verify("--json"))


@pytest.mark.parametrize(
    ("number", "path", "value", "said"),
    [
        (1, ["value", "brackets", "1", "rate"], "0.4", 'brackets[1].rate is now "0.4"'),
        (1, ["value", "brackets", "0", "up_to"], "2000.00", 'brackets[0].up_to is now "2000.00"'),
        (1, ["value", "brackets"], 7, "brackets[0].rate is gone"),
        (1, ["month"], "2026-06", "it is now setting 1 (tax state in USD, 2026-06)"),
        (1, ["set_by"], "ana", "who set it"),
        (2, ["value", "amount"], "0.00", "setting 2 (other revenue USD, 2026-08) has changed"),
        (2, ["set_at"], None, "cannot be read"),
    ],
)
def test_a_changed_setting_is_located_once_in_the_database_and_in_the_file(books, evidence, number, path, value, said):
    books.casino.lock("2026-07")
    books.casino.lock("2026-08")
    change(books, path, value, number)
    assert said in books.fault(processes=1).detail
    evidence.export("2026-07-01", "2026-08-31")
    (fault,) = json.loads(evidence.verify("--json", status=1))["faults"]
    assert fault["check"] == "finance"
    assert said in fault["detail"]


def test_a_rate_that_is_edited_in_the_file_is_located(books, evidence):
    books.casino.lock("2026-08")
    evidence.export(*AUGUST)
    evidence.edit('"rate":"0.5"', '"rate":"0.05"')
    said = evidence.verify(status=1)
    assert "setting 1 (tax state in USD, 2026-07) has changed since the lock of 2026-08 sealed it" in said
    assert 'brackets[1].rate is now "0.05"' in said


def test_a_setting_that_is_removed_or_slipped_in_is_found_also_at_night(books, signing_key_file, monkeypatch):
    books.casino.lock("2026-08")
    books.tamper("""UPDATE finance_settings SET setting = setting || '{"number": 3}' WHERE number = 2""")
    slipped_in, removed = books.faults(processes=1)
    assert "setting 3 (other revenue USD, 2026-08) was not there when the lock of 2026-08" in slipped_in.detail
    assert "setting 2 (other revenue USD, 2026-08) is missing" in removed.detail
    monkeypatch.setattr(nightly, "_WAIT_FOR_REPORTS", timedelta())
    nightly.verify_new(books.database, trusted_keys(signing_key_file), "BAC-1")
    assert [fault["detail"] for fault in books.casino.get("/v1/verification")["faults"]] == [
        slipped_in.detail,
        removed.detail,
    ]
    warnings = books.casino.get("/v1/properties/lv/reports/monthly/2026-09/readiness")["warnings"]
    assert slipped_in.detail in next(each["detail"] for each in warnings if each["code"] == "verification_failed")


def test_earnings_that_were_sealed_wrong_are_found_from_the_cards(books, evidence, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Earnings, "of_play", lambda figures: Earnings(2 * figures.play.win))
        books.casino.lock("2026-08")
    said = 'other earnings for 2026-08 in USD than the books: gross_revenue is "4000.00" and should be "2000.00"'
    assert said in books.faults(processes=1)[1].detail
    evidence.export(*AUGUST)
    assert said in evidence.verify(status=1)


def test_a_tax_that_was_sealed_wrong_is_worked_out_again(books, evidence, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(SealedMonth, "of", lambda of: SealedMonth(of.month, of.currency, of.earnings, {"state": 0}))
        books.casino.lock("2026-08")
    said = 'other taxes for 2026-08 in USD than the books: state is "0.00" and should be "470.00"'
    assert said in books.fault(processes=1).detail
    evidence.export(*AUGUST)
    assert said in evidence.verify(status=1)
