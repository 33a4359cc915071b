"""A cage's journal may be sound in itself, and still misreport the tables. Verification finds where."""

import json
from dataclasses import replace

import pytest

from service.audit.database import nightly
from service.books.cage.floor import Rolled
from service.books.cage.state import Cage
from service.floor.cages import catch_up
from service.seals.signing import trusted_keys
from service.store.floor import StoredFloor
from tests.audit.tampering import Books
from tests.audit.test_evidence import Evidence
from tests.casino import CAGE, CAGE_ID, PLAYER_WINS, at, wager

JUNE, JULY = "2026-06-30", "2026-07-01"


@pytest.fixture
def books(database, owner, environment):
    books = Books(database, owner, environment)
    books.casino.add_property()
    books.casino.add_table("VIP-1")
    books.casino.add_cage()
    return books


def play(casino):
    """A trip across June's end, with a hand in each month, and two markers that go to the cage."""
    casino.at_cage("trips", id="T1", patrons=["P1"], terms={"commission": "0.01"}, at=at("19:00", JUNE))
    casino.move_at_cage("rolling_out", 9000, "chips", at=at("19:05", JUNE))
    for day, lost in ((JUNE, 4000), (JULY, 5000)):
        casino.hand(PLAYER_WINS, wager("banker", lost, stake_type="rolling"), table="VIP-1", at=at("21:00", day))
    for amount in (300, 500):
        for movement in ("marker", "marker_transfer"):
            body = {"type": movement, "patron": "M1", "amount": amount, "at": at("22:00", JULY)}
            casino.record("movements", "supervisor", table="VIP-1", **body)
    catch_up(casino.database, CAGE_ID)
    casino.at_cage("trips/T1/settle", tender="cash", at=at("23:00", JULY))
    casino.close_days(JULY)


def faults_each_way(books, tmp_path):
    """Those that the database shows, which an evidence file must show too."""
    in_database = [(fault.check, fault.table, fault.seq, fault.detail) for fault in books.faults(processes=1)]
    evidence = Evidence(books, tmp_path)
    evidence.export(JUNE, JULY)
    offline = json.loads(evidence.verify("--json", status=1 if in_database else 0))["faults"]
    assert [(fault["check"], fault["table"], fault["seq"], fault["detail"]) for fault in offline] == in_database
    return in_database


def seq_of(casino, kind, index=0):
    return [entry["seq"] for entry in casino.journal(CAGE_ID) if entry["kind"] == kind][index]


def misreading(monkeypatch, method, change):
    true = getattr(StoredFloor, method)
    monkeypatch.setattr(StoredFloor, method, lambda *given, **named: change(true(*given, **named)))


def test_sound_books_verify_whole_in_part_nightly_and_after_a_rebuild(books, tmp_path, signing_key_file):
    play(books.casino)
    assert faults_each_way(books, tmp_path) == []
    evidence = Evidence(books, tmp_path)
    for day in (JUNE, JULY):
        evidence.export(day, day)
        evidence.verify()

    books.casino.close_days()
    for _ in range(2):  # The second run starts from the first one's checkpoint.
        books.owner.execute("UPDATE verifications SET verified_at = verified_at - interval '2 days'")
        books.casino.move_at_cage("marker_payment", 1, "cash", "M1")
        nightly.verify_new(books.database, trusted_keys(signing_key_file), CAGE_ID)
    (run,) = [each for each in books.casino.get("/v1/verification")["tables"] if each["table"] == CAGE_ID]
    assert (run["entries"], run["faults"]) == (1, [])

    accounts = books.casino.get(f"{CAGE}/patrons")
    books.tamper("""UPDATE registers SET state = state || '{"markers": "1.00"}' WHERE kind = 'patrons'""")
    assert {fault.check for fault in books.faults(processes=1)} == {"projection"}
    books.pitbook("rebuild")
    assert (books.faults(processes=1), books.casino.get(f"{CAGE}/patrons")) == ((), accounts)


def test_a_transfer_that_never_arrived_is_located(books, tmp_path, monkeypatch):
    misreading(monkeypatch, "markers_on_the_way", lambda sent: [each for each in sent if each.amount != 30_000])
    play(books.casino)
    detail = "the marker transfer in entry 5 of VIP-1 never arrived"
    assert faults_each_way(books, tmp_path) == [("citation", CAGE_ID, None, detail)]


def test_an_altered_transfer_is_located(books, tmp_path, monkeypatch):
    misreading(monkeypatch, "markers_on_the_way", lambda sent: [replace(each, amount=30_000) for each in sent])
    play(books.casino)
    detail = 'it is not what entry 7 of VIP-1 sent: amount is "300.00" and should be "500.00"'
    assert faults_each_way(books, tmp_path) == [("citation", CAGE_ID, seq_of(books.casino, "transfer", 1), detail)]


def test_a_doubled_transfer_is_located(books, tmp_path, monkeypatch):
    with monkeypatch.context() as careless:
        misreading(careless, "markers_on_the_way", lambda sent: [*sent, *sent[-1:]])
        careless.setattr(Cage, "has_brought", lambda cage, marker: False)
        play(books.casino)
    ((_, table, seq, detail),) = faults_each_way(books, tmp_path)
    assert (table, seq) == (CAGE_ID, seq_of(books.casino, "transfer", 2))
    assert "Entry 7 of VIP-1, or a later one, is here already" in detail


def test_a_trip_that_is_settled_on_play_that_the_tables_do_not_show_is_located(books, tmp_path, monkeypatch):
    def padded(cited):
        return replace(cited, rolled=cited.rolled + Rolled(volume=100)) if cited.rolled.volume == 900_000 else cited

    misreading(monkeypatch, "play", lambda play: tuple(map(padded, play)))
    play(books.casino)
    detail = 'entries 2 to 3 of VIP-1 do not show its play: volume is "9001.00" and should be "9000.00"'
    assert faults_each_way(books, tmp_path) == [("citation", CAGE_ID, seq_of(books.casino, "settlement"), detail)]
