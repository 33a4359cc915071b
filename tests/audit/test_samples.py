import json
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from service.books.actors import Actor, Role
from service.books.table.kinds.shoes import OpenShoe
from service.floor.writing import Event, write
from tests.audit import tampering, test_evidence
from tests.audit.test_searches import read_csv
from tests.casino import BANKER_WINS, at, part, wager

template, books, evidence = tampering.template, tampering.books, test_evidence.evidence

FIRST, LAST = "2026-07-01", "2026-09-30"


def draw(books, status=200, **query):
    asked = {"from_": FIRST, "to": LAST, "seed": "audit-2026", **query}
    return books.casino.get("/v1/properties/lv/sample", status=status, **asked)


def from_file(evidence, *more, status=0):
    arguments = ("sample", "--file", evidence.path, "--public-key", evidence.key, "--seed", "audit-2026", *more)
    return evidence.books.pitbook(*arguments, status=status, PITBOOK_DATABASE_URL="not an address")


@pytest.mark.parametrize("only", [{}, {"kind": "hand"}, {"table": "CDF-1"}])
def test_the_sample_is_the_lowest_tickets_by_every_way_of_drawing_it(books, evidence, only):
    behind_the_lock = books.casino.hand(BANKER_WINS, wager("banker", 5), at=at("21:00", "2026-06-30"))
    today = behind_the_lock["booked_day"]
    population = {
        sha256(f"audit-2026:{entry['table']}:{entry['seq']}".encode()).hexdigest(): entry
        for entry in books.casino.journal() + books.casino.journal("CDF-1")
        if entry["booked_day"] >= FIRST and only.items() <= entry.items()
    }
    found = draw(books, to=today, size=3, **only)
    assert found["population"] == len(population) > 3
    assert [part(each, "ticket", "table", "seq", "hash") for each in found["items"]] == [
        (ticket, *part(population[ticket], "table", "seq", "hash")) for ticket in sorted(population)[:3]
    ]
    drawn_from = {name: found[name] for name in ("seed", "recorded_to", "population")}
    assert read_csv(draw(books, to=today, size=3, format="csv", **only)) == [
        {name: str(value) for name, value in (each | drawn_from).items()} for each in found["items"]
    ]
    options = ["--size=3", "--json", *(f"--{name}={value}" for name, value in only.items())]
    command = ("sample", "lv", "--from", FIRST, "--to", today, "--seed", "audit-2026", *options)
    assert json.loads(books.pitbook(*command).stdout) == found
    evidence.export(FIRST, today)
    assert json.loads(from_file(evidence, *options).stdout) == found


def test_later_entries_do_not_change_a_sample_that_names_its_population(books, evidence):
    first = draw(books)
    books.casino.void(books.casino.hand(BANKER_WINS, wager("banker", 5), at=at()))
    assert draw(books)["population"] == first["population"] + 2
    assert draw(books, recorded_to=first["recorded_to"]) == first
    evidence.export(FIRST, LAST)
    assert json.loads(from_file(evidence, "--json", "--recorded-to", first["recorded_to"]).stdout) == first
    assert f"--recorded-to {draw(books)['recorded_to']}" in from_file(evidence).stdout


def test_a_write_that_is_under_way_cannot_join_the_population_afterwards(books):
    books.casino.key("auditor")
    with ThreadPoolExecutor() as pool:
        with books.database.transaction() as session:
            write(session, Actor("t1", frozenset([Role.TERMINAL])), "BAC-1", [Event("slow", OpenShoe(carry=True))])
            books.casino.record("shoes", table="CDF-1")
            drawing = pool.submit(draw, books, to="2100-01-01")
            while not (drawing.done() or books.owner.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount):
                pass
        first = drawing.result()
    assert draw(books, to="2100-01-01", recorded_to=first["recorded_to"]) == first


def test_a_sample_that_could_not_be_drawn_again_is_refused(books, evidence):
    assert draw(books, 422, recorded_to="2100-01-01T00:00:00Z")["code"] == "recorded_to_ahead"
    assert "A seed is" in str(draw(books, 422, seed="a:b"))
    assert "hand" in draw(books, 422, kind="hands")["detail"]
    draw(books, 404, table="BAC-9")
    evidence.export(FIRST, LAST)
    for option in ("--from=2026-06-30", "--recorded-to=2100-01-01T00:00:00Z", "--table=BAC-9", "reno"):
        assert "The file" in from_file(evidence, option, status=2).stderr
    evidence.edit('"actor":"terminal"', '"actor":"x"')
    assert "edited" in from_file(evidence, status=1).stderr


@pytest.mark.skipif(not all(map(shutil.which, ["bash", "jq", "sha256sum"])), reason="needs bash, jq and sha256sum")
def test_the_documented_script_draws_the_same_sample(books, evidence, pytestconfig):
    (script,) = re.findall(r"```bash\n(.*?)```", (pytestconfig.rootpath / "docs/samples.md").read_text(), re.DOTALL)
    found = draw(books, kind="hand", size=4)
    books.casino.hand(BANKER_WINS, wager("banker", 5), at=at())
    evidence.export(FIRST, LAST)
    script = re.sub(r"recorded_to=\S+", f"recorded_to={found['recorded_to']}", script).replace("size=25", "size=4")
    printed = subprocess.run(
        ["bash", "-c", script], cwd=evidence.path.parent, capture_output=True, text=True, check=True
    )
    expected = [f"{each['ticket']} audit-2026:{each['table']}:{each['seq']}" for each in found["items"]]
    assert (printed.stdout.splitlines(), len(expected)) == (expected, 4)
