"""Whatever the database's owner does to the books is caught and located."""

import json

import psycopg
import pytest
from psycopg import errors

from service.audit.checks.faults import MOST_ALIKE
from service.seals.signing import generate_key
from tests.audit import tampering
from tests.audit.tampering import DAMAGE, FIRST_HAND, LAST, LAST_SEALED, LOCK, SECOND_HAND, place
from tests.casino import NIGHT

template, books = tampering.template, tampering.books


def test_untouched_books_have_no_faults(books):
    found = json.loads(books.pitbook("verify", "--json").stdout)
    checked = {"tables": 2, "entries": LAST + 5, "reports": 10, "seals": 11}
    assert found == {"ok": True, **checked, "faults": [], "superseded": []}


def test_a_changed_amount_in_the_journal_is_located_with_what_it_should_be(books):
    books.edit(FIRST_HAND, '"net":"475.00"', '"net":"375.00"')
    faults = books.faults()
    assert {place(fault) for fault in faults} == {("entry", "BAC-1", FIRST_HAND), ("chain", "BAC-1", FIRST_HAND)}
    assert 'body.wagers[0].net is "375.00" and should be "475.00"' in books.pitbook("verify", status=1).stdout


def test_a_changed_card_is_caught_by_the_drawing_rules_even_in_an_unsealed_entry(books):
    books.edit(LAST, '"7D"', '"2D"')
    books.rechain(LAST)
    fault = books.fault()
    assert place(fault) == ("entry", "BAC-1", LAST)
    assert "could not have been recorded" in fault.detail


def test_an_entry_that_is_sound_in_itself_but_changed_breaks_the_chain(books):
    books.edit(SECOND_HAND, '"P2"', '"P9"')
    assert place(books.fault()) == ("chain", "BAC-1", SECOND_HAND)


@pytest.mark.parametrize("seq", [1, SECOND_HAND])
@pytest.mark.parametrize("garbage", ["", "\x1b[2J{", '{"format":1}', '{"format":9}', "[" * 100_000], ids=range(5))
def test_garbage_in_place_of_an_entry_is_one_fault(books, seq, garbage):
    books.put(seq, garbage)
    fault = books.fault()
    assert place(fault) == ("entry", "BAC-1", seq)
    assert fault.detail.isprintable()


@pytest.mark.parametrize("seq", [1, FIRST_HAND, LAST_SEALED])
def test_a_deleted_entry_is_located(books, seq):
    books.tamper("DELETE FROM journal WHERE table_id = 'BAC-1' AND seq = %s", seq)
    assert place(books.fault()) == ("chain", "BAC-1", seq)


def test_two_swapped_entries_are_both_located(books):
    first, second = books.text(FIRST_HAND), books.text(SECOND_HAND)
    books.put(FIRST_HAND, second)
    books.put(SECOND_HAND, first)
    assert [place(fault) for fault in books.faults()] == [("chain", "BAC-1", seq) for seq in (FIRST_HAND, SECOND_HAND)]


@pytest.mark.parametrize("column", ["key = 'other'", "part = 1", "voids = 1"])
def test_the_journals_own_columns_must_agree_with_the_text(books, column):
    books.tamper(f"UPDATE journal SET {column} WHERE table_id = 'BAC-1' AND seq = %s", FIRST_HAND)
    assert place(books.fault()) == ("chain", "BAC-1", FIRST_HAND)


def test_a_wrong_hash_is_caught_with_the_constraint_dropped(books):
    books.owner.execute("ALTER TABLE journal DROP CONSTRAINT journal_hash_is_of_text")
    books.tamper("UPDATE journal SET hash = '' WHERE table_id = 'BAC-1' AND seq = %s", FIRST_HAND)
    assert place(books.fault()) == ("chain", "BAC-1", FIRST_HAND)


def test_a_sealed_tail_that_is_cut_off_with_all_its_rows_is_caught_by_the_seal(books):
    for relation in ("journal", "entries", "postings", "wagers", "figures"):
        books.tamper(f"DELETE FROM {relation} WHERE table_id = 'BAC-1' AND seq >= %s", LAST_SEALED)
    fault = books.fault()
    assert place(fault) == ("chain", "BAC-1", LAST_SEALED)
    assert "cut off" in fault.detail


def test_an_unsealed_tail_is_missed_by_its_projections(books):
    books.tamper("DELETE FROM journal WHERE table_id = 'BAC-1' AND seq = %s", LAST)
    assert place(books.fault()) == ("chain", "BAC-1", LAST)


@pytest.mark.parametrize("processes", [1, 2])
def test_a_chain_rewritten_with_fresh_hashes_and_matching_rows_is_caught_by_the_first_seal_after_it(books, processes):
    books.edit(12, '"actor":"terminal"', '"actor":"another"')
    books.rechain(12)
    books.tamper("UPDATE entries SET actor = 'another' WHERE table_id = 'BAC-1' AND seq = 12")
    fault = books.fault(processes=processes)
    assert place(fault) == ("seal", "BAC-1", 14)
    assert f"rewritten between entry {LOCK} and here" in fault.detail


def test_a_table_that_is_deleted_whole_is_missed_by_the_seals(books):
    books.tamper("DELETE FROM journal WHERE table_id = 'CDF-1'")
    books.tamper("DELETE FROM tables WHERE id = 'CDF-1'")
    assert place(books.fault(property_id="lv")) == ("seal", "CDF-1", None)
    assert any("wagers has rows of this table" in fault.detail for fault in books.faults())


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_to_a_projection_is_located(books, damage):
    statement, seq, said = DAMAGE[damage]
    books.tamper(statement)
    fault = books.fault()
    assert place(fault) == ("projection", "BAC-1", seq)
    assert said in fault.detail


def test_a_moved_calendar_is_a_fault(books):
    books.tamper("UPDATE properties SET day_starts_at = '07:00'")
    assert "day_starts_at" in books.fault(table_id="BAC-1").detail


def test_faults_alike_are_counted_and_not_all_listed(books):
    books.tamper("UPDATE entries SET actor = 'x' WHERE table_id = 'BAC-1'")
    *listed, rest = books.faults()
    assert [fault.seq for fault in listed] == list(range(1, MOST_ALIKE + 1))
    assert rest.detail == f"{LAST - MOST_ALIKE} more faults in entries"


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("UPDATE revisions SET text = replace(text, '60.00', '90.00') WHERE {day} AND revision = 2", "has changed"),
        ("UPDATE revisions SET text = '' WHERE {day} AND revision = 1", "revision 1 of 2026-07-04 has changed"),
        ("UPDATE revisions SET totals = '[]' WHERE {day} AND revision = 1", "totals is []"),
        ("DELETE FROM revisions WHERE {day} AND revision = 2", "revision 2 of 2026-07-04 is missing"),
        ("UPDATE locks SET through = '2026-06-01'", "the lock of 2026-06 has changed"),
        ("UPDATE locks SET through = 'infinity'", "out of range"),
        ("DELETE FROM seals WHERE number = 11", "has no seal"),
        ("UPDATE seals SET text = replace(text, '\"seq\":11', '\"seq\":10') WHERE number = 2", "signature"),
        ("UPDATE seals SET signature = 'ü' WHERE number = 3", "seal 3 does not match its signature"),
        ("UPDATE seals SET text = '{{' WHERE number = 3", "seal 3 cannot be read"),
        ("UPDATE seals SET key_id = 'x' WHERE number = 3", 'key_id is "x"'),
    ],
)
def test_a_changed_report_lock_or_seal_is_named(books, statement, said):
    books.tamper(statement.format(day=f"day = '{NIGHT}'"))
    assert said in books.fault().detail


def test_a_revision_deleted_with_its_seal_leaves_a_gap(books):
    for relation in ("seals", "revisions"):
        books.tamper(f"DELETE FROM {relation} WHERE day = '2026-07-01'")
    assert books.fault().detail == "seal 3 is missing"


def test_a_lock_deleted_with_its_seal_is_missed_by_the_journal(books):
    books.tamper("DELETE FROM seals WHERE period IS NOT NULL")
    books.tamper("DELETE FROM locks")
    assert ("seal", "BAC-1", LOCK) in map(place, books.faults())


def test_the_last_revision_deleted_with_its_seal_leaves_a_day_out_of_date_and_a_kept_digest_missing(books):
    kept = books.casino.every("/v1/properties/lv/seals")[-1]["digest"]
    assert not books.faults(known_seals=[kept[:16]])
    for relation in ("seals", "revisions"):
        books.tamper(f"DELETE FROM {relation} WHERE day = '2026-07-06' AND revision = 2")
    assert "2026-07-06 is out of date" in books.fault().detail
    assert f"no genuine seal has the digest {kept}" in books.pitbook("verify", "--seal", kept, status=1).stdout


def test_a_report_that_was_honestly_sealed_from_tampered_rows_is_recomputed_from_the_cards(books):
    books.tamper("UPDATE figures SET gross_win = gross_win + 500 WHERE table_id = 'BAC-1' AND seq = %s", LAST)
    books.casino.close_days("2026-07-07")
    books.tamper("UPDATE figures SET gross_win = gross_win - 500 WHERE table_id = 'BAC-1' AND seq = %s", LAST)
    wrong, outdated = books.faults()
    assert place(wrong) == ("report", "BAC-1", LAST)
    assert 'gross_win is "-15.00" and should be "-20.00"' in wrong.detail
    assert "2026-07-07 is out of date" in outdated.detail


def test_a_seal_made_with_the_owners_own_key_is_not_trusted(books, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PITBOOK_SIGNING_KEY_FILE", str(tmp_path / "own.pem"))
        generate_key(tmp_path / "own.pem")
        books.casino.close_days("2026-07-07")
    assert "not among the trusted public keys" in books.fault().detail


@pytest.mark.parametrize("relation", ["journal", "revisions", "locks", "seals"])
def test_the_services_role_cannot_change_history(books, relation):
    with psycopg.connect(books.environment["PITBOOK_DATABASE_URL"], autocommit=True) as service:
        column = "period" if relation == "locks" else "text"
        for statement in (
            f"UPDATE {relation} SET {column} = ''",
            f"DELETE FROM {relation}",
            f"TRUNCATE {relation}",
            f"ALTER TABLE {relation} DISABLE TRIGGER USER",
            f"DROP TABLE {relation}",
        ):
            with pytest.raises(errors.InsufficientPrivilege):
                service.execute(statement)


@pytest.mark.parametrize(
    ("relation", "which", "seq"),
    [("figures", "seq = 4", 4), ("wagers", "seq = 4 AND line = 0", 4), ("balances", "account = 'drop_box'", None)],
)
def test_a_row_that_is_doubled_behind_a_dropped_key_is_located(books, relation, which, seq):
    books.owner.execute(f"ALTER TABLE {relation} DROP CONSTRAINT IF EXISTS {relation}_pkey")
    books.tamper(f"INSERT INTO {relation} SELECT * FROM {relation} WHERE table_id = 'BAC-1' AND {which}")
    fault = books.fault()
    assert place(fault) == ("projection", "BAC-1", seq)
    assert "is there 2 times" in fault.detail


def test_a_column_that_an_administrator_added_is_a_fault_and_no_crash(books):
    books.owner.execute("ALTER TABLE wagers ADD COLUMN note text")
    assert "wagers cannot be compared" in books.fault(table_id="BAC-1").detail
