"""A synchronous standby as docs/deployment.md sets one up, and failing over to it."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from service.embedded.machine.account import as_server_user, give_to_server_user
from service.embedded.machine.folders import BooksFolder
from service.embedded.machine.ports import free_port
from service.embedded.servers.postgres import Postgres
from tests.faults.production import eventually
from tests.servers import reachable_folder


class Pair:
    """`servers.postgres` is always the primary, and `standby` the other."""

    def __init__(self, servers, folder):
        self.servers = servers
        cluster = Path(self._ask("SHOW data_directory")[0][0])
        access = json.loads(cluster.with_suffix(".json").read_text())
        (folder.path / "postgres.json").write_text(json.dumps(access | {"port": free_port()}))
        self.standby = Postgres(folder)
        self._clusters = {servers.postgres: cluster, self.standby: folder.path / "postgres"}
        self.ports = [urlsplit(server.owner_url()).port for server in self._clusters]
        self._set("wal_keep_size", "128MB")
        self._set("wal_retrieve_retry_interval", "100ms")

    def copy_to_standby(self):
        """From then on the primary acknowledges only what the standby has on disk."""
        cluster, primary = self._clusters[self.standby], self.servers.postgres
        shutil.rmtree(cluster, ignore_errors=True)
        cluster.mkdir(mode=0o700)
        give_to_server_user(cluster)
        options = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync", f"--pgdata={cluster}"]
        command = [primary.programs / "pg_basebackup", f"--dbname={primary.owner_url()}", *options]
        subprocess.run(command, check=True, cwd="/", env={"LC_ALL": "C"}, **as_server_user())
        self.standby.start()
        self._set("synchronous_standby_names", "*")
        eventually(lambda: self._ask("SELECT FROM pg_stat_replication WHERE sync_state = 'sync'"))

    def awaiting_the_standby(self):
        """The backends that have committed on the primary alone."""
        return [pid for (pid,) in self._ask("SELECT pid FROM pg_stat_activity WHERE wait_event = 'SyncRep'")]

    def terminate(self, backend):
        self._ask(f"SELECT pg_terminate_backend({backend}, 60000)")

    def fail_over(self):
        """The old primary stays dead until it is copied to."""
        self.servers.postgres.kill()
        self.servers.postgres, self.standby = self.standby, self.servers.postgres
        self.servers.postgres.start()
        self._set("synchronous_standby_names", "")
        assert self._ask("SELECT pg_promote()") == [(True,)]

    def _set(self, name, value):
        self._ask(f"ALTER SYSTEM SET {name} = '{value}'")
        self._ask("SELECT pg_reload_conf()")

    def _ask(self, statement):
        with psycopg.connect(self.servers.owner_url("postgres"), autocommit=True) as superuser:
            cursor = superuser.execute(statement)
            return cursor.fetchall() if cursor.rownumber is not None else []


@contextmanager
def with_standby(production):
    """The programs that start from here on are given both servers' addresses."""
    with reachable_folder() as path:
        folder = BooksFolder(path)
        folder.create()
        pair = Pair(production.servers, folder)
        try:
            pair.copy_to_standby()
            production.move_to(pair.ports)
            yield pair
        finally:
            pair.standby.kill()
            production.servers.postgres.kill()
