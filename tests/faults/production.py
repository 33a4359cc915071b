"""Pitbook as docs/deployment.md has it: separate programs, and database roles with no special powers."""

import json
import os
import secrets
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import psutil
import psycopg
import redis
import requests

from service.access.keys import create_key
from service.books.actors import Role
from service.embedded.machine.ports import LOOPBACK, free_port
from service.seals.signing import generate_key
from service.store.database import Database
from service.store.migrations import migrate

PITBOOK = (sys.executable, "-m", "service.cli")
PATIENCE_S = 180  # Only so that a failing test ends. Nothing is timed by it.
_COMMAND_S = 1800  # After a long fault run, `verify` has many entries to read.


def eventually(condition):
    """What `condition` returns, once that is true."""
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {condition.__qualname__}"
        time.sleep(0.1)
    return found


def call(method, port, path, key=None, headers=None, **options):
    """One request, on a connection of its own."""
    headers = {"Authorization": f"Bearer {key}", **(headers or {})}
    with requests.Session() as session:
        session.trust_env = False
        return session.request(method, f"http://{LOOPBACK}:{port}{path}", headers=headers, timeout=60, **options)


class Program:
    def __init__(self, arguments, environment, log):
        self.arguments, self.environment, self.log = arguments, environment, log
        self.start()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*PITBOOK, *self.arguments], env=self.environment, stdout=log, stderr=log, start_new_session=True
            )

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kill(self):
        """SIGKILL it with all its processes, and return its exit status."""
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        return self.process.wait()

    def logged(self):
        """Its whole lines so far, each of which must be JSON."""
        return [json.loads(line) for line in self.log.read_text().split("\n")[:-1]]


class Api(Program):
    @property
    def port(self):
        return int(self.environment["PITBOOK_PORT"])

    def is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(requests.ConnectionError):
            return call("GET", self.port, "/readyz").status_code == 200
        return False

    def processes(self):
        """Those that answer requests, which are the ones that listen."""
        return [child for child in self.children() if _listens(child)]


def _listens(process):
    with suppress(psutil.NoSuchProcess):
        return any(connection.status == "LISTEN" for connection in process.net_connections())
    return False


class Production:
    def __init__(self, servers, folder):
        self.servers, self.folder, self.programs = servers, folder, []
        self.name = f"books_{secrets.token_hex(4)}"
        self._ports = [urlsplit(servers.owner_url("postgres")).port]
        self._password = secrets.token_hex(16)
        self.key_file = folder / "signing-key.pem"
        self.settings = {name: value for name, value in os.environ.items() if not name.startswith("PITBOOK_")} | {
            "PITBOOK_DATABASE_URL": self.url("service"),
            "PITBOOK_REDIS_URL": servers.redis_url,
            "PITBOOK_SIGNING_KEY_FILE": str(self.key_file),
            "PITBOOK_WEBHOOK_HOSTS": LOOPBACK,
        }
        self.owner_settings = self.settings | {"PITBOOK_OWNER_DATABASE_URL": self.url("owner")}
        # The gaming day turns twelve hours from now, so "today" stays the same day throughout.
        self.today_starts = datetime.now(UTC).replace(minute=0, second=0, microsecond=0) - timedelta(hours=12)

    def url(self, role, ports=None):
        hosts = [f"{LOOPBACK}:{port}" for port in ports or self._ports]
        choice = "?target_session_attrs=read-write" if len(hosts) > 1 else ""
        return f"postgresql://{self.name}_{role}:{self._password}@{','.join(hosts)}/{self.name}{choice}"

    def move_to(self, ports):
        """Have PostgreSQL be whichever of these is the primary."""
        self._ports = ports
        self.settings["PITBOOK_DATABASE_URL"] = self.url("service")
        self.owner_settings = self.settings | {"PITBOOK_OWNER_DATABASE_URL": self.url("owner")}

    def create_database(self):
        with psycopg.connect(self.servers.owner_url("postgres"), autocommit=True) as superuser:
            for role in ("owner", "service"):
                superuser.execute(f"CREATE ROLE {self.name}_{role} LOGIN PASSWORD '{self._password}'")
            superuser.execute(f"CREATE DATABASE {self.name} OWNER {self.name}_owner ENCODING 'UTF8' TEMPLATE template0")

    def install(self):
        """What the three commands below do, without the seconds that it takes to start them."""
        migrate(self.url("owner"), f"{self.name}_service")
        generate_key(self.key_file)
        with Database(self.url("service")) as database:
            self.key = create_key(database, "test", "manager", list(Role), None)[1]

    def install_by_commands(self):
        self.run("migrate", settings=self.owner_settings)
        self.run("keys", "generate")
        self.key = self.run("keys", "create", "manager", *(f"--role={role}" for role in Role)).strip()

    def run(self, *arguments, settings=None):
        finished = subprocess.run(
            [*PITBOOK, *arguments], env=settings or self.settings, capture_output=True, text=True, timeout=_COMMAND_S
        )
        assert finished.returncode == 0, finished.stdout + finished.stderr
        return finished.stdout

    def start(self, command, kind=Program, **settings):
        environment = self.settings | {"PITBOOK_WORKER_CONCURRENCY": "1"} | settings
        self.programs.append(kind([command], environment, self.folder / f"{command}-{len(self.programs)}.log"))
        return self.programs[-1]

    def serve(self, processes=1, **settings):
        self.api = self.start(
            "serve", Api, PITBOOK_PORT=str(free_port()), PITBOOK_API_WORKERS=str(processes), **settings
        )
        return self.api

    def send(self, method, path, status, **options):
        response = call(method, self.api.port, path, self.key, **options)
        assert response.status_code == status, response.text
        return response.json()

    def get(self, path, **query):
        return self.send("GET", path, 200, params=query)

    def post(self, path, **body):
        return self.send("POST", path, 201, json=body, headers={"Idempotency-Key": secrets.token_hex(8)})

    def every(self, path):
        pages = [self.get(path, limit=1000)]
        while pages[-1]["next"]:
            pages.append(self.get(path, limit=1000, cursor=pages[-1]["next"]))
        return [item for page in pages for item in page["items"]]

    def open_property(self, *tables):
        eventually(self.api.is_ready)
        opens_on = str(self.today_starts.date() - timedelta(days=400))
        self.post(
            "/v1/properties", id="lv", timezone="UTC", day_starts_at=f"{self.today_starts:%H:%M}", opens_on=opens_on
        )
        for table in tables:
            rules = {"commission": {"method": "tab"}}
            self.post("/v1/tables", id=table, property="lv", game="punto_banco", currency="USD", rules=rules)

    def day_starts(self, days_ago):
        return self.today_starts - timedelta(days=days_ago)

    def closed_report(self, days_ago):
        """The day's report, once the workers have brought it up to date."""
        path = f"/v1/properties/lv/reports/daily/{self.day_starts(days_ago).date()}"

        def current():
            report = self.get(path)
            return report["status"] == "closed" and not report["stale"] and report

        return eventually(current)

    def query(self, statement):
        with psycopg.connect(self.url("owner")) as owner:
            return owner.execute(statement).fetchall()

    def verify(self):
        verdict = json.loads(self.run("verify", "--json", "--processes=1"))
        assert verdict["ok"]
        return verdict


@contextmanager
def deployed(servers, folder):
    """An empty database with its two roles. Whatever is started on it is killed at the end."""
    production = Production(servers, folder)
    production.create_database()
    with redis.Redis.from_url(servers.redis_url) as broker:
        broker.flushdb()
    try:
        yield production
    finally:
        for program in production.programs:
            program.kill()
