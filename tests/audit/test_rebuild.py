import pytest

from tests.audit import tampering
from tests.audit.tampering import DAMAGE, FIRST_HAND, LAST, LAST_SEALED
from tests.casino import BANKER_WINS, wager

template, books = tampering.template, tampering.books

DERIVED = ("entries", "postings", "wagers", "figures", "counts", "balances", "tabs", "timelines")


def dump(books, *relations):
    return {name: books.owner.execute(f"SELECT r::text FROM {name} r ORDER BY 1").fetchall() for name in relations}


def test_a_rebuild_undoes_all_damage_to_projections_and_play_goes_on(books):
    relations = (*DERIVED, "tables", "properties", "revisions", "journal")
    before = dump(books, *relations)
    for statement, _, _ in DAMAGE.values():
        with books.owner.transaction():
            books.owner.execute("ALTER TABLE postings DISABLE TRIGGER balanced")
            books.owner.execute(statement)
            books.owner.execute("ALTER TABLE postings ENABLE ALWAYS TRIGGER balanced")
    books.tamper("UPDATE revisions SET totals = '[]'")
    books.tamper("UPDATE properties SET timezone = 'UTC'")
    books.tamper("INSERT INTO tabs VALUES ('GONE', 'P1', NULL, 1)")
    assert books.pitbook("rebuild").stdout == f"Rebuilt 2 tables from {LAST + 5} entries.\n"
    assert dump(books, *relations) == before
    assert not books.casino.report()["stale"]
    assert books.casino.hand(BANKER_WINS, wager("banker", "20"))["seq"] == LAST + 1
    assert not books.faults()


def test_a_day_that_was_closed_from_damaged_rows_gets_a_true_revision(books):
    books.tamper("UPDATE figures SET gross_win = 0 WHERE table_id = 'BAC-1' AND seq = %s", LAST)
    books.casino.close_days("2026-07-07")
    books.pitbook("rebuild", "--table", "BAC-1")
    books.casino.close_days("2026-07-07")
    report = books.casino.report("2026-07-07")
    assert (report["revision"], report["totals"][1]["gross_win"]) == (2, "-20.00")
    assert not books.faults()


@pytest.mark.parametrize("harm", ["edited", "rewritten", "sealed tail", "unsealed tail"])
def test_a_damaged_journal_is_never_rebuilt_from(books, harm):
    if "tail" in harm:
        cut = LAST if harm == "unsealed tail" else LAST_SEALED
        books.tamper("DELETE FROM journal WHERE table_id = 'BAC-1' AND seq >= %s", cut)
    else:
        books.edit(FIRST_HAND, '"actor":"terminal"', '"actor":"another"')
    if harm == "rewritten":
        books.rechain(FIRST_HAND)
    before = dump(books, *DERIVED, "tables")
    assert "Rebuilt 1 table " in books.pitbook("rebuild", status=1).stdout
    assert dump(books, *DERIVED, "tables") == before


def test_a_rebuild_needs_the_owner(books):
    assert "PITBOOK_OWNER_DATABASE_URL" in books.pitbook("rebuild", status=2, PITBOOK_OWNER_DATABASE_URL=None).stderr
