"""Two of each part, as separate programs on one PostgreSQL and one Redis."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.faults.production import call, deployed, eventually
from tests.faults.terminal import Terminal, assert_books_are_the_terminals

TABLES = ("BAC-1", "BAC-2")
DAYS = 20


@pytest.fixture
def production(servers, tmp_path):
    with deployed(servers, tmp_path) as production:
        production.install_by_commands()
        yield production


def play(terminals, moves):
    with ThreadPoolExecutor(len(terminals)) as pool:
        list(pool.map(lambda terminal: [terminal.play() for _ in range(moves)], terminals))


def hands_counted(production, api):
    text = call("GET", api.port, "/metrics", production.key).text
    (family,) = (family for family in text_string_to_metric_families(text) if family.name == "pitbook_hands")
    return family.samples[0].value


def test_two_of_each_part_keep_one_journal_for_each_table_and_one_revision_for_each_day(production):
    apis = [production.serve(2), production.serve(1)]
    workers = [production.start("worker"), production.start("worker")]
    eventually(apis[0].is_ready)
    production.open_property(*TABLES)
    terminals = [Terminal(production, table, [api.port for api in apis], 1, DAYS) for table in TABLES]

    play(terminals, 20)
    # What follows is certain to reach other processes, so the count is right only if it is their sum.
    eventually(lambda: len(apis[0].processes()) == 2)
    for process in apis[0].processes():
        process.kill()
    play(terminals, 20)
    happened = terminals[0].happened + terminals[1].happened
    assert happened["replayed"]
    assert sum(hands_counted(production, api) for api in apis) == happened["hand"] - happened["void"]

    for worker in workers:
        eventually(lambda worker=worker: any("ready" in line["event"] for line in worker.logged()))
    production.start("scheduler")
    production.start("scheduler")
    assert_books_are_the_terminals(production, terminals)
    days = [production.day_starts(days_ago).date() for days_ago in range(DAYS, 0, -1)]
    assert production.query("SELECT day, revision FROM revisions ORDER BY day") == [(day, 1) for day in days]
    assert all(program.process.poll() is None for program in production.programs)
