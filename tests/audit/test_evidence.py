import gzip
import hashlib
import json
import random
import re
import string

import pytest

from service.audit.evidence.verification import verify_file
from service.books.format.versions import FORMAT
from service.seals.signing import generate_key, read_signing_key, trusted_keys
from tests.audit import tampering
from tests.audit.tampering import FIRST_HAND, LAST, LAST_CLOSED, LAST_SEALED, NEXT_NIGHT
from tests.casino import BANKER_WINS, NIGHT, at, part, wager

template, books = tampering.template, tampering.books


class Evidence:
    def __init__(self, books, folder):
        self.books, self.path, self.key = books, folder / "evidence.jsonl", folder / "pitbook.pub"
        self.key.write_text(books.pitbook("keys", "public").stdout)

    def export(self, first="2026-06-01", last="2026-07-07", *more, status=0):
        arguments = ("export", "lv", "--from", first, "--to", last, "--output", self.path, "--json", *more)
        result = self.books.pitbook(*arguments, status=status)
        return result.stderr if status else json.loads(result.stdout)

    def verify(self, *more, status=0):
        """With no database to be had."""
        arguments = ("verify", self.path, "--public-key", self.key, *more)
        return self.books.pitbook(*arguments, status=status, PITBOOK_DATABASE_URL="not an address").stdout

    def edit(self, old, new):
        assert old in self.path.read_text()
        self.path.write_text(self.path.read_text().replace(old, new, 1))

    def sign_again(self, key_file, keep):
        """As an export of only the lines to `keep` would be."""
        *lines, end = self.path.read_text().splitlines(keepends=True)
        content = "".join(line for line in lines if keep(json.loads(line)))
        text = json.dumps(
            json.loads(json.loads(end)["text"]) | {"sha256": hashlib.sha256(content.encode()).hexdigest()}
        )
        end = {"line": "end", "text": text, "signature": read_signing_key(key_file).sign(text)}
        self.path.write_text(content + json.dumps(end, separators=(",", ":")))


@pytest.fixture
def evidence(books, tmp_path):
    return Evidence(books, tmp_path)


def reach(found):
    return part(found["journals"][0], "after", "through", "sealed")


@pytest.mark.parametrize(
    ("first", "last", "report"),
    [
        ("2026-06-01", "2026-06-30", "2026-06"),
        *[(day, day, day) for day in (NIGHT, NEXT_NIGHT, LAST_CLOSED, "2026-07-07")],
    ],
)
def test_export_and_its_check_give_the_totals_that_the_report_shows(books, evidence, first, last, report):
    exported = evidence.export(first, last)
    checked = json.loads(evidence.verify("--json"))
    assert exported["totals"] == books.casino.report(report)["totals"]
    assert {name: checked[name] for name in exported} == exported


def test_the_check_says_how_far_the_seals_reach(evidence):
    assert reach(evidence.export()) == (1, LAST, LAST_SEALED)
    said = evidence.verify("--processes", 2)
    assert f"Seals reach entry {LAST_SEALED}, which leaves 1 entry unsealed" in said
    assert "live figures that no seal covers: 2026-07-07" in said


def test_a_later_period_starts_from_an_opening_state_unless_the_whole_journal_is_asked_for(evidence):
    assert reach(evidence.export(NEXT_NIGHT, NEXT_NIGHT)) == (12, LAST_SEALED, LAST_SEALED)
    assert "opening state that rests on the export's signature" in evidence.verify()
    assert reach(evidence.export(NEXT_NIGHT, NEXT_NIGHT, "--whole")) == (0, LAST_SEALED, LAST_SEALED)
    assert "opening state" not in evidence.verify()


def test_a_day_that_awaits_its_revision_is_named(books, evidence):
    books.casino.hand(BANKER_WINS, wager("player", "20"), at=at())
    evidence.export()
    assert json.loads(evidence.verify("--json"))["outdated_days"] == [NIGHT]


def test_a_period_before_any_play_is_an_empty_file_that_verifies(evidence):
    assert part(evidence.export("2020-01-01", "2020-01-31"), "journals", "totals") == ([], [])
    evidence.verify()


def test_a_copy_with_windows_line_endings_and_a_mark_is_the_same_evidence(evidence):
    evidence.export()
    evidence.path.write_bytes(b"\xef\xbb\xbf" + evidence.path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    evidence.key.write_text(evidence.key.read_text(), encoding="utf-16", newline="\r\n")
    assert "No faults" in evidence.verify()


def test_a_file_cut_at_or_within_any_line_is_said_to_be_cut(evidence):
    evidence.export()
    whole = evidence.path.read_bytes()
    ends = [match.end() for match in re.finditer(b"\n", whole)]
    for length in [*ends[:-1], *(end - 9 for end in ends[1:])]:
        evidence.path.write_bytes(whole[:length])
        assert "cut short" in evidence.verify(status=1)


def test_an_edited_entry_is_located(evidence):
    evidence.export()
    evidence.edit('"net":"475.00"', '"net":"375.00"')
    said = evidence.verify(status=1)
    assert f'BAC-1 entry {FIRST_HAND}: decided again, body.wagers[0].net is "375.00"' in said
    assert "edited since it was exported" in said
    assert "Totals" not in said


def test_no_changed_byte_and_no_dropped_or_doubled_line_passes_or_crashes(evidence, signing_key_file):
    evidence.export(NEXT_NIGHT)
    whole, chance = evidence.path.read_bytes(), random.Random(1)
    lines = whole.splitlines(keepends=True)
    copies = [
        b"".join(lines[:at] + lines[at : at + 1] * times + lines[at + 1 :])
        for at in range(len(lines))
        for times in (0, 2)
    ]
    for position in chance.sample(range(len(whole)), 120):
        copies.append(whole[:position] + bytes([whole[position] ^ chance.choice([1, 2, 128])]) + whole[position + 1 :])
    for copy in copies:
        evidence.path.write_bytes(copy)
        assert verify_file(evidence.path, trusted_keys(signing_key_file), processes=1).verdict.faults


def test_a_rewritten_chain_is_caught_though_the_export_itself_is_genuine(books, evidence):
    books.edit(FIRST_HAND, '"actor":"terminal"', '"actor":"another"')
    assert "entry 4" in evidence.export(NEXT_NIGHT, status=1)
    assert not evidence.path.exists()
    books.rechain(FIRST_HAND)
    evidence.export(NEXT_NIGHT)
    assert "the journal was rewritten" in evidence.verify(status=1)


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        (f"UPDATE revisions SET text = '' WHERE day = '{NIGHT}'", "revision 1 of 2026-07-04"),
        ("UPDATE seals SET text = '' WHERE number = 3", "seal 3"),
        ("DELETE FROM journal WHERE table_id = 'BAC-1' AND seq = 5", "BAC-1 lacks"),
    ],
)
def test_books_that_are_plainly_damaged_are_not_exported(books, evidence, statement, said):
    books.tamper(statement)
    assert said in evidence.export(status=1)


@pytest.mark.parametrize(
    "content",
    [b"", b"table,seq\n1,2\n", b'{"a": 1}\n', b"[" * 10**6, b"\xff" * 100, gzip.compress(b"{}")],
    ids=range(6),
)
def test_a_foreign_file_is_said_to_be_one(evidence, content):
    evidence.path.write_bytes(content)
    assert "not an evidence file" in evidence.verify(status=1)


def test_a_later_format_and_a_wrong_key_are_each_said_to_be_that(evidence, tmp_path):
    evidence.export()
    evidence.key.write_text(generate_key(tmp_path / "other.pem").public.pem())
    assert "wrong key" in evidence.verify(status=1)
    evidence.edit(f'"format":{FORMAT}', '"format":99')
    assert "in format 99" in evidence.verify(status=1)


def test_misuse_exits_2(books, evidence):
    evidence.export()
    assert "needs --public-key" in books.pitbook("verify", evidence.path, status=2).stderr
    assert "after it ends" in evidence.export(NEXT_NIGHT, NIGHT, status=2)


def test_a_key_file_with_no_public_key_is_the_wrong_key(books, evidence):
    evidence.export()
    assert (
        "no Ed25519 public key"
        in books.pitbook("verify", evidence.path, "--public-key", evidence.path, status=1).stderr
    )


def test_a_signature_has_only_one_spelling(evidence):
    evidence.export()
    signature = json.loads(evidence.path.read_text().splitlines()[-1])["signature"]
    letters = string.ascii_uppercase + string.ascii_lowercase
    same_bytes = letters[letters.index(signature[-3]) + 1]
    evidence.edit(signature, f"{signature[:-3]}{same_bytes}==")
    assert "does not match its signature" in evidence.verify(status=1)


def test_a_period_whose_first_revision_was_deleted_with_its_seal_is_not_exported(books, evidence):
    for relation in ("seals", "revisions"):
        books.tamper(f"DELETE FROM {relation} WHERE day = '2026-07-01'")
    assert "seal 3 is missing" in evidence.export("2026-07-01", status=1)


def test_a_day_with_play_and_no_report_is_a_fault_even_in_a_signed_file(evidence, signing_key_file):
    evidence.export()
    evidence.sign_again(signing_key_file, lambda line: line.get("line") != "provisional")
    assert "BAC-1: it has figures on 2026-07-07, and the file has no report" in evidence.verify(status=1)


def test_a_report_as_of_an_entry_before_the_files_first_is_not_taken_on_trust(evidence, signing_key_file):
    evidence.export(LAST_CLOSED, LAST_CLOSED)
    sealed = [line for line in evidence.path.read_text().splitlines(keepends=True) if '"line":"seal"' in line]
    evidence.export("2026-07-07")
    heading, *rest = evidence.path.read_text().splitlines(keepends=True)
    rest = [line for line in rest if '"line":"seal"' not in line]
    evidence.path.write_text("".join([heading.replace("2026-07-07", LAST_CLOSED, 1), *sealed, *rest]))
    evidence.sign_again(signing_key_file, lambda line: True)
    assert "the journal of BAC-1 starts too late for its reports" in evidence.verify(status=1)


def test_a_file_says_how_an_honestly_sealed_report_differs_from_the_cards(books, evidence):
    books.tamper("UPDATE figures SET gross_win = gross_win + 500 WHERE table_id = 'BAC-1' AND seq = %s", LAST)
    books.casino.close_days("2026-07-07")
    evidence.export()
    assert 'gross_win is "-15.00" and should be "-20.00"' in evidence.verify(status=1)
