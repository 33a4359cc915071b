"""The very bytes that are hashed and signed, so that no new version of a library changes them unseen."""

import gzip
import json
from dataclasses import replace
from datetime import UTC, date, datetime
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import pytest

from service.api.requests.kinds import nested_request
from service.books.clerk import Origin, compose
from service.books.format import chain
from service.books.format.documents import canonical, to_document
from service.books.format.fingerprints import fingerprint
from service.books.format.versions import FORMAT
from service.books.kinds.voids import VoidEntry
from service.books.requests import Context
from service.reports.days.revision import parse_revision, revision_text
from service.reports.periods.locks import lock_text
from service.seals.seal import parse_seal
from tests.books import format_1_texts as stored
from tests.books.ledger import OPENS_ON, person
from tests.casino import BANKER_WINS, TIE, at, wager

FIXTURES = sorted((Path(__file__).parents[1] / "compatibility").glob("format_*/evidence.jsonl.gz"))


def digest(text):
    return sha256(text.encode("utf-8")).hexdigest()


def entry_again(text, setup):
    return chain.link(chain.read(text, setup), setup.currency)


def revision_again(text):
    """A revision is only ever written in the newest format, so the number is put back."""
    return revision_text(parse_revision(text)).replace(f'"format":{FORMAT},', f'"format":{json.loads(text)["format"]},')


@pytest.mark.parametrize(
    ("text", "game", "its_hash"),
    [
        (stored.OPENER_WITH_CHIPS, "punto_banco", "1845ef0bd32f4af08ebaba71eaf8ba1bc1adb9cdc9399ab6917389a22da48da6"),
        (stored.HAND, "punto_banco", "cc0c583af4af3436425fd95854374fed6a13fa46ba0de4941e2f31cbe0635a08"),
        (stored.VOID, "punto_banco", "06eedb0ead5a6dec49e652d747cfecfb99bdf5fe834f1c535de453cca0bdfa27"),
        (stored.BANKED_HAND, "chemin_de_fer", "838404c9d929cf68e7e37ff86db10dc5911d7e59b5dd1318f5e2bc051af356f7"),
    ],
    ids=["opener", "hand", "void", "banked hand"],
)
def test_an_entry_of_format_1_keeps_its_bytes_and_its_hash(new_table, text, game, its_hash):
    link = entry_again(text, new_table(game).book.setup)
    assert (link.text, link.hash) == (text, its_hash)


def test_a_revision_of_format_1_keeps_its_bytes():
    assert revision_again(stored.REVISION) == stored.REVISION


def test_a_lock_and_its_seal_keep_their_bytes():
    locked = {"locked_at": datetime(2026, 12, 25, 5, 30, 51, 796083, UTC), "locked_by": "finance"}
    locked |= {"lock_format": None, "settings_history": None, "finance": None}
    row = SimpleNamespace(property="lv", period="2026-07", through=date(2026, 7, 31), **locked)
    seal = parse_seal(stored.SEAL_OF_THE_LOCK)
    assert (lock_text(row), seal.report) == (stored.LOCK, digest(stored.LOCK))
    assert canonical(to_document(seal)) == stored.SEAL_OF_THE_LOCK


@pytest.mark.parametrize("file", FIXTURES, ids=lambda file: file.parent.name)
def test_every_entry_seal_and_revision_of_a_release_is_written_again_to_the_byte(file):
    met, setup = set(), None
    for text in gzip.decompress(file.read_bytes()).decode().removesuffix("\n").split("\n"):
        line = json.loads(text)
        match line.get("line"):
            case "journal":
                setup = chain.empty_book(line["opening"]["setup"]).setup
            case None:
                assert entry_again(text, setup).text == text
                met.add("entry")
            case "seal":
                seal = parse_seal(line["text"])
                assert canonical(to_document(seal)) == line["text"]
                if line["report"] and seal.subject.day:
                    assert revision_again(line["report"]) == line["report"]
                    met.add("revision")
    assert met == {"entry", "revision"}


def test_a_fingerprint_is_the_hash_of_what_was_sent_in_one_spelling():
    body = {"at": "2026-07-31T18:00:00-07:00", "name": "swing", "opener": {"1000": 90, "100.00": 100}}
    text = '{"body":{"at":"2026-08-01T01:00:00Z","name":"swing","opener":{"1E+2":100,"1E+3":90}},"route":"shifts"}'
    first_sent = json.loads(stored.OPENER_WITH_CHIPS)["fingerprint"]
    assert fingerprint(nested_request("opener", body, "", {})) == digest(text) == first_sent


def test_a_voids_fingerprint_holds_its_replacement():
    void = VoidEntry(seq=16, reason="A mistake", replacement=nested_request("hand", {**TIE, "wagers": []}, "", {}))
    text = (
        '{"body":{"reason":"A mistake","replacement":{"body":{"banker":["QD","7C"],"player":["KH","7S"],"wagers":[]},'
        '"route":"hands"},"seq":16},"route":"void"}'
    )
    assert fingerprint(void) == digest(text) == json.loads(stored.VOID)["fingerprint"]


def test_an_entry_of_format_2_has_these_bytes(table):
    body = {**BANKER_WINS, "at": at(), "dealer": 'D "17"', "wagers": [wager("banker", "8.2", "张伟", seat=3)]}
    request, book = nested_request("hand", body, "", {}), replace(table.book, head=replace(table.book.head, hash="ab"))
    now = datetime(2026, 7, 5, 4, 0, 1, 250_000, UTC)
    context = Context(book=book, actor=person("terminal"), now=now, opens_on=OPENS_ON, format=2)
    entry = compose(context, request.decide(context), Origin("key-1", "cd", tzdata="2026f"))
    assert chain.link(entry, book.setup.currency).text == (
        '{"actor":"terminal","at":"2026-07-05T04:00:00Z","body":{"banker":{"cards":["7D","QC"],"count":2,"total":7},'
        r'"dealer":"D \"17\"","natural":false,"number":1,"outcome":"banker",'
        '"player":{"cards":["4H","KS","2C"],"count":3,"total":6},'
        '"wagers":[{"action":"8.20","amount":"8.20","bet":"banker","commission":"0.41","commission_method":"tab",'
        '"net":"7.79","paid":null,"patron":"张伟","payout":"8.20","result":"win","seat":3,"winnings":"8.20"}],'
        '"win":"-7.79"},"booked_day":"2026-07-04","fingerprint":"cd","flags":[],"format":2,"gaming_day":"2026-07-04",'
        '"key":"key-1","kind":"hand","part":0,"postings":[{"account":"tray","amount":"-8.20"},'
        '{"account":"gaming_win","amount":"8.20"},{"account":"commission","amount":"-0.41"},'
        '{"account":"tab","amount":"0.41","patron":"张伟"}],"previous":"ab","recorded_at":"2026-07-05T04:00:01.250000Z",'
        '"rules_version":1,"seq":2,"shift":null,"shoe":1,"table":"BAC-1","tzdata":"2026f"}'
    )
