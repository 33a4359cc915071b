import subprocess

import psycopg
import pytest

from tests.compatibility.golden_play import play
from tests.emptying import empty

SIZES = """
    SELECT relname, reltuples, pg_relation_size(oid) FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' ORDER BY relname
"""


def test_emptied_books_are_as_new_and_nobody_is_left_connected(servers, database_name, api, owner):
    def state():
        command = [servers.postgres.programs / "pg_dump", servers.owner_url(database_name)]
        dump = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        # A line for psql has a random word in it.
        return [line for line in dump.splitlines() if not line.startswith("\\")], owner.execute(SIZES).fetchall()

    new = state()
    play(api)
    assert state() != new
    with psycopg.connect(servers.service_url(database_name), autocommit=True) as left_behind:
        empty(owner)
        with pytest.raises(psycopg.OperationalError):
            left_behind.execute("SELECT")
    assert state() == new
