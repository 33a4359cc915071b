"""`pitbook up` as a user meets it. A start costs seconds, so each test follows one through several events."""

import os
import re
import signal
import socket
from urllib.parse import urlsplit

import psutil
import psycopg
import requests

from service.embedded.part import is_alive, wait_until
from tests.casino import PASSWORD


def refusal(finished):
    assert finished.returncode == 2
    assert len(finished.stderr.strip().splitlines()) == 1
    return finished.stderr


def test_up_runs_alone_on_its_folder_keeps_secrets_and_leaves_nothing_on_ctrl_c(machine):
    up = machine.up()
    assert machine.is_ready()
    assert set(machine.parts()) == {"postgres", "redis", "api", "worker", "scheduler"}

    assert f"already running on {machine.data}" in refusal(machine.run("up", "--demo", "--port", "1"))
    assert machine.is_ready()

    terminal = machine.data / "terminal-0"
    wait_until(lambda: "Its data and logs" in terminal.read_text(), 60)
    ((site, token),) = re.findall(r"(http://\S+)/#welcome=(\S+)", terminal.read_text())
    with requests.Session() as browser:
        browser.trust_env = False
        first = {"token": token, "name": "admin-1", "password": PASSWORD}
        assert [browser.post(f"{site}/v1/first-administrator", json=first).status_code for _ in range(2)] == [201, 401]

    api = psutil.Process(machine.parts()["api"]).environ()
    assert "PITBOOK_OWNER_DATABASE_URL" not in api
    urls = [machine.run("db", "url").stdout, api["PITBOOK_DATABASE_URL"], api["PITBOOK_REDIS_URL"]]
    public = [" ".join(process.cmdline()) for process in machine.processes()]
    public += [log.read_text() for log in (machine.data / "books" / "logs").iterdir()]
    assert not [url for url in urls if urlsplit(url).password in "".join(public)]
    assert not [secret for secret in (token, PASSWORD) if secret in "".join(public)]

    up.send_signal(signal.SIGINT)
    up.send_signal(signal.SIGINT)
    assert up.wait(60) == 0
    assert machine.processes() == []
    assert "database system is shut down" in (machine.data / "books/logs/postgres.log").read_text()


def test_every_part_that_is_killed_comes_back_and_its_orphans_go(machine):
    up = machine.up()
    before = machine.parts()
    orphans = [child for pid in before.values() for child in psutil.Process(pid).children(recursive=True)]
    for pid in before.values():
        os.kill(pid, signal.SIGKILL)

    def all_are_new():
        return all(pid not in (None, before[name]) for name, pid in machine.parts().items())

    assert wait_until(all_are_new, 60)
    assert wait_until(machine.is_ready, 60)
    assert not any(map(is_alive, orphans))

    up.terminate()
    assert up.wait(60) == 0
    assert machine.processes() == []


def test_the_next_start_recovers_from_a_kill_of_the_supervisor_or_of_everything(machine):
    first = machine.up()
    with psycopg.connect(machine.run("db", "url").stdout.strip()) as connection:
        connection.execute("CREATE TABLE kept AS SELECT 7 AS n")
    orphans = [psutil.Process(pid) for pid in machine.parts().values()]
    first.kill()
    first.wait()

    machine.up()
    assert not any(map(is_alive, orphans))
    machine.kill_everything()

    machine.up()
    with psycopg.connect(machine.run("db", "url").stdout.strip()) as connection:
        assert connection.execute("SELECT n FROM kept").fetchall() == [(7,)]


def test_a_busy_port_is_refused_even_if_its_holder_would_share_it(machine):
    with socket.create_server(("127.0.0.1", machine.port), reuse_port=True):
        message = refusal(machine.run("up", "--port", str(machine.port)))
    assert f"Port {machine.port} is already in use" in message
    assert machine.processes() == []


def test_with_servers_named_up_starts_none_and_grants_the_service_its_access(machine, servers):
    servers.create_database("external")
    try:
        up = machine.up(
            PITBOOK_DATABASE_URL=servers.service_url("external"),
            PITBOOK_OWNER_DATABASE_URL=servers.owner_url("external"),
            PITBOOK_REDIS_URL=servers.redis_url.removesuffix("/0") + "/9",
        )
        assert set(machine.parts()) == {"api", "worker", "scheduler"}
        assert machine.is_ready()
        up.terminate()
        assert up.wait(60) == 0
    finally:
        servers.drop_database("external")


def test_the_demo_refuses_a_configured_database(machine, servers):
    finished = machine.run("up", "--demo", PITBOOK_DATABASE_URL=servers.service_url("pitbook"))
    assert "will not touch PITBOOK_DATABASE_URL" in refusal(finished)


def test_a_production_part_never_falls_back_on_local_servers(machine):
    assert "Set PITBOOK_DATABASE_URL and PITBOOK_REDIS_URL" in refusal(machine.run("worker"))
    assert list(machine.data.iterdir()) == []
