import os
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg
import pytest
import redis

from service.embedded.servers.programs import redis_program


def ask(url, query):
    with psycopg.connect(url) as connection:
        return connection.execute(query).fetchone()


def test_commits_are_durable_and_text_is_utf8(own_servers):
    names = ["fsync", "synchronous_commit", "full_page_writes", "data_checksums", "server_encoding"]
    values = [ask(own_servers.service_url("pitbook"), f"SHOW {name}")[0] for name in names]
    assert values == ["on", "on", "on", "on", "UTF8"]


def test_the_service_role_has_no_powers_of_its_own(servers):
    query = "SELECT rolsuper, rolcreatedb, rolcreaterole FROM pg_roles WHERE rolname = current_user"
    assert ask(servers.service_url("pitbook"), query) == (False, False, False)


def test_neither_server_answers_without_its_password(servers):
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(servers.owner_url("pitbook"), password="guess")
    address = servers.redis_url.split("@")[1]
    with redis.Redis.from_url(f"redis://{address}") as client, pytest.raises(redis.AuthenticationError):
        client.ping()


def test_killed_servers_come_back_at_the_same_address_with_what_was_committed(own_servers):
    url = own_servers.owner_url("pitbook")
    with psycopg.connect(url) as connection:
        connection.execute("CREATE TABLE kept AS SELECT 7 AS n")

    for server in (own_servers.postgres, own_servers.redis):
        server.kill()
        assert server.pid is None
        server.start()

    assert ask(url, "SELECT n FROM kept") == (7,)
    with redis.Redis.from_url(own_servers.redis_url) as client:
        assert client.ping()


def test_the_servers_never_run_as_root(servers):
    assert 0 not in {psutil.Process(server.pid).uids().effective for server in (servers.postgres, servers.redis)}


def test_a_stopped_cluster_survives_a_reused_pid_a_taken_port_and_lost_passwords(own_servers):
    postgres = own_servers.postgres
    (cluster,) = ask(postgres.owner_url(), "SHOW data_directory")
    pid_file = Path(cluster, "postmaster.pid")
    postgres.kill()
    pid_file.write_text(pid_file.read_text().replace(pid_file.read_text().split()[0], str(os.getpid()), 1))
    with socket.create_server(("127.0.0.1", urlsplit(postgres.owner_url()).port)):
        postgres.prepare()
        postgres.start()
    assert ask(postgres.owner_url(), "SHOW data_directory") == (cluster,)

    postgres.stop()
    Path(cluster).with_name("postgres.json").unlink()
    postgres.prepare()
    postgres.start()
    assert ask(postgres.service_url(), "SELECT 1") == (1,)


# The rights are dropped after the imports, as root's Python may lie where nobody else can read it.
AS_ORDINARY_USER = """
import encodings.idna, os, psycopg, psutil
from tests.servers import running_servers

os.setgroups([]), os.setgid(1), os.setuid(1)
with running_servers() as servers, psycopg.connect(servers.service_url("pitbook")) as connection:
    print(psutil.Process(servers.postgres.pid).uids().real, psutil.Process(servers.redis.pid).uids().real)
"""


@pytest.mark.skipif(os.geteuid() != 0, reason="every other test runs as an ordinary user already")
def test_an_ordinary_user_runs_the_servers_as_themselves(servers, pytestconfig):
    programs = os.pathsep.join(map(str, [servers.postgres.programs, redis_program().parent]))
    finished = subprocess.run(
        [sys.executable, "-c", AS_ORDINARY_USER],
        cwd=pytestconfig.rootpath,
        env={"PITBOOK_SERVER_BIN": programs},
        capture_output=True,
        text=True,
    )
    assert finished.stdout == "1 1\n", finished.stderr
