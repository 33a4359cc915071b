"""The local PostgreSQL server of one set of books."""

import json
import os
import secrets
import shutil
import signal
import subprocess
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import psutil
from psycopg import pq

from service.embedded.machine.account import as_server_user, give_to_server_user
from service.embedded.machine.folders import BooksFolder, sync_folder, write_private
from service.embedded.machine.logs import open_log
from service.embedded.machine.ports import LOOPBACK, free_port
from service.embedded.part import Part, is_alive
from service.embedded.servers.programs import postgres_programs

DATABASE = "pitbook"
OWNER_ROLE = "pitbook_owner"
SERVICE_ROLE = "pitbook_service"


@dataclass(frozen=True)
class _Access:
    port: int
    owner_password: str
    service_password: str


class Postgres(Part):
    # SIGTERM would wait for every idle client to leave.
    stop_signal = signal.SIGINT
    stop_seconds = 120.0
    # Recovery after a crash replays up to max_wal_size of log.
    start_seconds = 600.0

    def __init__(self, folder: BooksFolder) -> None:
        super().__init__("postgres", folder.log("postgres"))
        self._cluster = folder.path / "postgres"
        self._access_file = folder.path / "postgres.json"

    @property
    def programs(self) -> Path:
        version = self._cluster / "PG_VERSION"
        return postgres_programs(int(version.read_text()) if version.exists() else None)

    def owner_url(self, database: str = DATABASE) -> str:
        access = self._access()
        return f"postgresql://{OWNER_ROLE}:{access.owner_password}@{LOOPBACK}:{access.port}/{database}"

    def service_url(self, database: str = DATABASE) -> str:
        access = self._access()
        return f"postgresql://{SERVICE_ROLE}:{access.service_password}@{LOOPBACK}:{access.port}/{database}"

    def prepare(self) -> None:
        """Make the cluster and its passwords if need be, and move to another port if its own is taken."""
        if self.adopt():
            return
        self._clear_remains()
        if not self._cluster.exists():
            self._access_file.unlink(missing_ok=True)
            self._create_cluster()
        access = self._access() if self._access_file.exists() else self._new_access()
        write_private(self._access_file, json.dumps(asdict(replace(access, port=free_port(access.port)))))

    def start(self) -> None:
        if not self.adopt():
            programs = self.programs
            self._clear_remains()
            write_private(self._cluster / "pitbook.conf", _configuration(self._access().port))
            give_to_server_user(self._cluster / "pitbook.conf")
            command = [str(programs / "postgres"), "-D", str(self._cluster)]
            self._spawn(command, cwd="/", env=_environment(), **as_server_user())
        address = self.service_url().encode() + b"?connect_timeout=2"
        self.wait_until_ready(lambda: pq.PGconn.ping(address) == pq.Ping.OK)

    def adopt(self) -> bool:
        """Take over the server that already runs on this cluster, if there is one."""
        if self.pid is None:
            with suppress(OSError, ValueError, IndexError, psutil.Error):
                process = psutil.Process(int((self._cluster / "postmaster.pid").read_text().split()[0]))
                if self._owns(process) and is_alive(process):
                    self._main = process
        return self.pid is not None

    def _owns(self, process: psutil.Process) -> bool:
        # Backends rewrite their arguments and leave the process group, but all work in the cluster's folder.
        return process.name() == "postgres" and (
            process.cmdline()[1:] == ["-D", str(self._cluster)] or process.cwd() == str(self._cluster)
        )

    def _clear_remains(self) -> None:
        # PostgreSQL takes a zombie, or a stranger with the old pid, for a live server. Without the file it
        # still refuses to start while any old process is attached to the cluster's shared memory.
        self.kill()
        (self._cluster / "postmaster.pid").unlink(missing_ok=True)

    def _access(self) -> _Access:
        return _Access(**json.loads(self._access_file.read_text()))

    def _create_cluster(self) -> None:
        """Build it under another name, so that an interrupted start leaves nothing that passes for books."""
        draft = self._cluster.with_name("postgres.new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        give_to_server_user(draft)
        options = ["--encoding=UTF8", "--locale=C", "--data-checksums", "--auth=reject", "--no-instructions"]
        self._run("initdb", "-D", draft, "-U", OWNER_ROLE, *options)
        (draft / "pg_hba.conf").write_text(f"host all,replication all {LOOPBACK}/32 scram-sha-256\n")
        with (draft / "postgresql.conf").open("a") as configuration:
            configuration.write("include_if_exists = 'pitbook.conf'\n")
        self._run_sql(draft, f"CREATE ROLE {SERVICE_ROLE} LOGIN", f"CREATE DATABASE {DATABASE}")
        draft.rename(self._cluster)
        sync_folder(self._cluster.parent)

    def _new_access(self) -> _Access:
        access = _Access(free_port(), secrets.token_hex(24), secrets.token_hex(24))
        self._run_sql(
            self._cluster,
            f"ALTER ROLE {OWNER_ROLE} PASSWORD '{access.owner_password}'",
            f"ALTER ROLE {SERVICE_ROLE} PASSWORD '{access.service_password}'",
        )
        return access

    def _run_sql(self, cluster: Path, *statements: str) -> None:
        options = ["-c", "exit_on_error=on", "-c", "log_min_error_statement=panic"]
        self._run("postgres", "--single", "-D", cluster, *options, "postgres", script="\n".join(statements))

    def _run(self, program: str, *arguments: str | Path, script: str = "") -> None:
        with open_log(self.log) as log:
            finished = subprocess.run(
                [self.programs / program, *arguments],
                input=f"{script}\n".encode(),
                stdout=subprocess.DEVNULL,
                stderr=log,
                cwd="/",
                env=_environment(),
                **as_server_user(),
            )
        if finished.returncode:
            raise self._failure()


def _environment() -> dict[str, str]:
    """Without PGDATA, PGPORT and the like, which belong to some other server."""
    return {"PATH": os.defpath, "LC_ALL": "C", "TZ": "UTC"}


def _configuration(port: int) -> str:
    memory_mb = psutil.virtual_memory().total // 2**20
    return f"""\
# Pitbook rewrites this file at each start. Change a setting with ALTER SYSTEM.
listen_addresses = '{LOOPBACK}'
port = {port}
unix_socket_directories = ''
max_connections = 300
fsync = on
synchronous_commit = on
shared_buffers = {min(max(memory_mb // 16, 128), 1024)}MB
work_mem = 16MB
maintenance_work_mem = 128MB
max_wal_size = 2GB
checkpoint_timeout = 15min
random_page_cost = 1.1
jit = off
"""
