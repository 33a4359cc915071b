"""Real PostgreSQL and Redis servers for the tests, started just as `pitbook up` starts them."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from psycopg import sql

from service.embedded.machine.folders import BooksFolder
from service.embedded.servers.postgres import SERVICE_ROLE, Postgres
from service.embedded.servers.redis import Redis


class Servers:
    """`postgres` and `redis` each have stop(), kill() and start(), and come back on the same port."""

    service_role = SERVICE_ROLE

    def __init__(self, folder):
        self.postgres = Postgres(folder)
        self.redis = Redis(folder)
        self.redis_url = self.redis.url

    def owner_url(self, database):
        return self.postgres.owner_url(database)

    def service_url(self, database):
        return self.postgres.service_url(database)

    def create_database(self, name, template=None):
        self._execute("CREATE DATABASE {} TEMPLATE {} STRATEGY file_copy", name, template or "template1")

    def drop_database(self, name):
        self._execute("DROP DATABASE IF EXISTS {} WITH (FORCE)", name)

    def give_up_durability(self):
        """For a server that no test kills. With no autovacuum, no query's plan depends on the clock either."""
        for setting in ("fsync", "synchronous_commit", "full_page_writes", "autovacuum"):
            self._execute("ALTER SYSTEM SET {} = off", setting)
        self._execute("SELECT pg_reload_conf()")

    def _execute(self, statement, *names):
        with psycopg.connect(self.owner_url("postgres"), autocommit=True) as connection:
            connection.execute(sql.SQL(statement).format(*map(sql.Identifier, names)))


@contextmanager
def reachable_folder():
    """Under root, the servers' unprivileged account cannot enter pytest's own temporary folders."""
    with tempfile.TemporaryDirectory(prefix="pitbook-test-") as name:
        yield Path(name).resolve()


@contextmanager
def running_servers():
    with reachable_folder() as path:
        folder = BooksFolder(path)
        folder.create()
        started = Servers(folder)
        try:
            started.postgres.prepare()
            started.postgres.start()
            started.redis.start()
            yield started
        finally:
            started.redis.stop()
            started.postgres.stop()


@pytest.fixture(scope="session")
def servers():
    """One pair of servers for each pytest process."""
    with running_servers() as started:
        started.give_up_durability()
        yield started


@pytest.fixture
def own_servers():
    """A pair for this test alone, to stop and kill, with the settings that `pitbook up` gives them."""
    with running_servers() as started:
        yield started
