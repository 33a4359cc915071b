"""Which books a command reaches, and for how long their server runs."""

from contextlib import ExitStack

import psycopg
import pytest

from service.cli.connection import local_or_configured
from service.embedded.claim import claimed
from service.embedded.machine.folders import DataFolder
from service.refusals import Invalid


@pytest.fixture(autouse=True)
def local_data(machine, monkeypatch):
    monkeypatch.setenv("PITBOOK_DATA", str(machine.data))
    for name in ("DATABASE_URL", "OWNER_DATABASE_URL", "REDIS_URL", "DEMO"):
        monkeypatch.delenv(f"PITBOOK_{name}", raising=False)


def cluster_of(settings):
    with psycopg.connect(settings.owner_database_url) as connection:
        return connection.execute("SHOW data_directory").fetchone()[0]


def test_the_server_runs_until_the_last_of_its_users_has_gone(machine):
    with ExitStack() as command:
        settings = command.enter_context(local_or_configured())
        assert machine.run("db", "url").stdout.strip() == settings.owner_database_url
        assert cluster_of(settings) == f"{machine.data}/books/postgres"

        up = machine.up()
        command.close()
        assert machine.is_ready()

    with local_or_configured() as settings:
        up.terminate()
        assert up.wait(60) == 0
        assert cluster_of(settings) == f"{machine.data}/books/postgres"
    assert machine.processes() == []


def test_commands_reach_the_demo_while_it_runs_or_when_asked(machine, monkeypatch, capsys):
    with (
        claimed(DataFolder(machine.data), "http://127.0.0.1:1", demo=True),
        local_or_configured() as settings,
    ):
        assert cluster_of(settings) == f"{machine.data}/demo/postgres"
    assert "demo that is running" in capsys.readouterr().err

    with local_or_configured() as settings:
        assert cluster_of(settings) == f"{machine.data}/books/postgres"

    monkeypatch.setenv("PITBOOK_DEMO", "1")
    with local_or_configured() as settings:
        assert cluster_of(settings) == f"{machine.data}/demo/postgres"


@pytest.mark.parametrize(
    ("setting", "value", "message"),
    [
        ("PITBOOK_DEMO", "1", "There is no demo"),
        (
            "PITBOOK_OWNER_DATABASE_URL",
            "postgresql://owner@127.0.0.1:1/books",
            "without PITBOOK_DATABASE_URL",
        ),
    ],
)
def test_a_half_made_choice_of_books_is_refused(monkeypatch, setting, value, message):
    monkeypatch.setenv(setting, value)
    with pytest.raises(Invalid, match=message), local_or_configured():
        pass
