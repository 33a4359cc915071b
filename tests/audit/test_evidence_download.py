import errno
import json

import pytest

from service.audit.database import export, spooling
from tests.audit import tampering, test_evidence
from tests.audit.tampering import FIRST_HAND, NEXT_NIGHT

template, books, evidence = tampering.template, tampering.books, test_evidence.evidence

PATH, PERIOD = "/v1/properties/lv/evidence", {"from_": NEXT_NIGHT, "to": "2026-07-07"}


@pytest.mark.parametrize("whole", [False, True])
def test_a_download_verifies_and_has_what_the_command_exports(books, evidence, whole):
    exported = evidence.export(*PERIOD.values(), *["--whole"] * whole)
    response = books.casino.get(PATH, **PERIOD, whole=whole)
    assert response.content_length == len(response.data)
    assert f"evidence-lv-{NEXT_NIGHT}-2026-07-07.jsonl" in response.headers["Content-Disposition"]
    evidence.path.write_bytes(response.data)
    checked = json.loads(evidence.verify("--json"))
    assert (checked["journals"], checked["totals"]) == (exported["journals"], exported["totals"])


def test_evidence_and_samples_are_for_auditors_and_finance_with_every_table(books):
    books.casino.key("limited", ["auditor"], ["BAC-1"])
    for path, query in ((PATH, PERIOD), ("/v1/properties/lv/sample", PERIOD | {"seed": "1"})):
        for name in ("terminal", "supervisor", "admin", "limited"):
            books.casino.get(path, name, 403, **query)
        books.casino.get(path, "finance", **query)
        books.casino.get(path.replace("lv", "reno"), status=404, **query)
        books.casino.get(path, status=422, **query | {"to": "2026-01-01"})


def test_a_failure_part_way_is_an_error_and_no_file(books, monkeypatch):
    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(export._SigningWriter, "end", fill_the_disk)
        assert books.casino.get(PATH, status=503, **PERIOD)["code"] == "cannot_write"
    books.tamper("DELETE FROM journal WHERE table_id = 'BAC-1' AND seq = %s", FIRST_HAND)
    assert books.casino.get(PATH, status=409, **PERIOD, whole=True)["code"] == "books_unsound"


def test_a_process_makes_one_file_at_a_time(books):
    with spooling._EXPORTING:
        assert books.casino.get(PATH, status=503, **PERIOD)["code"] == "busy"
    books.casino.get(PATH, **PERIOD)
