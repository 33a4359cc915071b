"""A `pitbook up` of the benchmarks' own, on a temporary data folder."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg
import requests

from service.embedded.machine.folders import BooksFolder
from service.embedded.machine.ports import free_port
from service.embedded.servers.postgres import Postgres

PITBOOK = (sys.executable, "-m", "service.cli")
ROLES = ("terminal", "supervisor", "finance", "auditor", "admin", "cage")


class Rig:
    def __init__(self, data: Path) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {name: value for name, value in os.environ.items() if "_URL" not in name}
        self.environment["PITBOOK_DATA"] = str(data)
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed command is not compiled at each start.
        self._data = data
        self._http = requests.Session()
        self._http.trust_env = False

    def start(self) -> subprocess.Popen[str]:
        up = subprocess.Popen(
            [*PITBOOK, "up", f"--port={self.port}"], env=self.environment, stdout=subprocess.PIPE, text=True
        )
        if up.stdout is None or "is ready" not in up.stdout.readline():
            raise RuntimeError("pitbook up did not start")
        self.postgres = Postgres(BooksFolder(self._data / "books"))
        self.key = self.command("keys", "create", "benchmark", *(f"--role={role}" for role in ROLES)).strip()
        self._http.headers["Authorization"] = f"Bearer {self.key}"
        return up

    def command(self, *arguments: str) -> str:
        return subprocess.run(
            [*PITBOOK, *arguments], env=self.environment, check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    def call(self, method: str, path: str, body: object = None, **query: Any) -> Any:
        return self._send(method, path, body, query).json()

    def seconds(self, path: str, body: object = None, **query: Any) -> float:
        """How long a GET takes, or the POST of a body, up to its answer's last byte."""
        started = time.perf_counter()
        self._send("GET" if body is None else "POST", path, body, query)
        return time.perf_counter() - started

    def _send(self, method: str, path: str, body: object, query: dict[str, Any]) -> requests.Response:
        key = {"Idempotency-Key": os.urandom(16).hex()}
        answer = self._http.request(method, self.url + path, json=body, params=query, headers=key, timeout=600)
        answer.raise_for_status()
        return answer

    def add_tables(self, property_id: str, count: int, **settings: object) -> list[str]:
        self.call("POST", "/v1/properties", {"id": property_id, "timezone": "UTC", **settings})
        return [self.add_table(f"{property_id}-{number}", property_id, {}) for number in range(1, count + 1)]

    def add_table(self, name: str, property_id: str, rules: object) -> str:
        table = {"id": name, "property": property_id, "game": "punto_banco", "currency": "USD", "rules": rules}
        self.call("POST", "/v1/tables", table)
        return name

    def wait_for_workers(self) -> None:
        """Until no day is due and every table has had its nightly verification, so that neither disturbs a run."""
        while True:
            metrics = self._http.get(f"{self.url}/metrics", timeout=600).text.splitlines()
            overdue = any(float(line.split()[-1]) for line in metrics if line.startswith("pitbook_oldest_overdue"))
            if not overdue and not self.call("GET", "/v1/verification")["unverified_tables"]:
                return
            time.sleep(0.5)

    def settle(self) -> None:
        """Do now what autovacuum and the checkpointer would do over the hours that such a load really takes."""
        with psycopg.connect(self.postgres.owner_url(), autocommit=True) as owner:
            owner.execute("VACUUM ANALYZE")
            owner.execute("CHECKPOINT")

    def cpu_seconds(self, part: str) -> float:
        """What the processes of `api` or `postgres` have used so far."""
        main = psutil.Process(self._pid(part))
        used = 0.0
        for process in (main, *main.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):  # Its time has then gone to its parent.
                used += sum(process.cpu_times()[:4])
        return used

    def _pid(self, part: str) -> int:
        return int(json.loads((self._data / "up.json").read_text())["parts"][part])

    @contextmanager
    def scheduler_paused(self) -> Iterator[None]:
        """So that days are not built again and again while the books are being filled."""
        pid = self._pid("scheduler")
        os.kill(pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(pid, signal.SIGCONT)


@contextmanager
def running() -> Iterator[Rig]:
    with tempfile.TemporaryDirectory(prefix="pitbook-bench-") as folder:
        rig = Rig(Path(folder).resolve())
        with rig.start() as up:
            try:
                yield rig
            finally:
                up.terminate()
