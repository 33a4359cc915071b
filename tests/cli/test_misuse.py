"""Misuse exits 2 with one clear line, and nothing on standard output, where a script would take it for a result."""

import os
import socket
import subprocess

import pytest

from service.embedded.machine.ports import LOOPBACK
from tests.faults.production import PITBOOK

MISUSE = {
    "keys create pit": "--role",
    "keys create pit --role croupier": "'terminal'",
    "keys revoke nobody": "nobody",
    "report daily nowhere 2026-07-04": "nowhere",
    "report daily lv 2026-02-30": "2026-",
    "report monthly lv July": "2026-07",
    "report quarterly lv 2026-Q5": "2026-Q3",
    "simulate lv": "lv",
    "simulate --tables 0": "--tables",
    "audit": "No such command",
}
READERS = ("keys list", "report daily lv 2026-07-04", "simulate", "verify")


def complaint(result):
    assert result.stdout == ""
    assert result.stderr.count("Error: ") == 1
    return result.stderr.partition("Error: ")[2]


def test_a_wrong_argument_is_named(pitbook, casino):
    complaints = {command: complaint(pitbook(*command.split(), status=2)) for command in MISUSE}
    assert {command: said for command, said in complaints.items() if MISUSE[command] not in said} == {}


def test_a_database_that_is_not_set_up_gets_the_command_that_does_it(pitbook, servers):
    for command in READERS:
        result = pitbook(*command.split(), status=2, PITBOOK_DATABASE_URL=servers.service_url("postgres"))
        assert "pitbook migrate" in complaint(result)


@pytest.mark.parametrize("command", ["keys list", "migrate"])
def test_a_database_that_is_away_is_one_line_without_its_password(command, environment):
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))
        url = f"postgresql://pitbook:hunter2@{LOOPBACK}:{deaf.getsockname()[1]}/pitbook"
        settings = os.environ | environment | {"PITBOOK_DATABASE_URL": url, "PITBOOK_OWNER_DATABASE_URL": url}
        finished = subprocess.run([*PITBOOK, *command.split()], env=settings, capture_output=True, text=True)
    assert (finished.returncode, finished.stdout) == (2, "")
    (line,) = finished.stderr.splitlines()
    assert "cannot be reached" in line
    assert "hunter2" not in line


@pytest.mark.parametrize("part", ["serve", "worker"])
def test_a_part_that_seals_does_not_start_without_its_key(pitbook, part, tmp_path):
    result = pitbook(part, status=2, PITBOOK_SIGNING_KEY_FILE=str(tmp_path / "lost.pem"))
    assert "pitbook keys generate" in complaint(result)
