"""A `pitbook up` of the benchmarks' own, on a temporary data folder."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, LiteralString

import psutil
import psycopg
import requests

from service.embedded.machine.folders import BooksFolder
from service.embedded.machine.ports import LOOPBACK, free_port
from service.embedded.servers.postgres import Postgres

PITBOOK = (sys.executable, "-m", "service.cli")
ROLES = ("terminal", "supervisor", "finance", "auditor", "admin", "cage")


class Rig:
    def __init__(self, data: Path) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {name: value for name, value in os.environ.items() if "_URL" not in name}
        self.environment["PITBOOK_DATA"] = str(data)
        self.environment["PITBOOK_WEBHOOK_HOSTS"] = LOOPBACK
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
        while (
            self._is_above_zero("pitbook_oldest_overdue") or self.call("GET", "/v1/verification")["unverified_tables"]
        ):
            time.sleep(0.5)
        self.wait_for_feed()

    def wait_for_feed(self) -> None:
        while self._is_above_zero("pitbook_feed_lag"):
            time.sleep(0.2)

    def _is_above_zero(self, metric: str) -> bool:
        lines = self._http.get(f"{self.url}/metrics", timeout=600).text.splitlines()
        return any(float(line.split()[-1]) for line in lines if line.startswith(metric))

    def query(self, statement: LiteralString) -> Any:
        """One value."""
        with psycopg.connect(self.postgres.owner_url()) as owner:
            return owner.execute(statement).fetchall()[0][0]

    def settle(self) -> None:
        """Do now what autovacuum and the checkpointer would do over the hours that such a load really takes."""
        with psycopg.connect(self.postgres.owner_url(), autocommit=True) as owner:
            owner.execute("VACUUM ANALYZE")
            owner.execute("CHECKPOINT")

    def cpu_seconds(self, part: str) -> float:
        """What the processes of `api` or `postgres` have used so far."""
        used = 0.0
        for process in self._processes(part):
            with suppress(psutil.NoSuchProcess):  # Its time has then gone to its parent.
                used += sum(process.cpu_times()[:4])
        return used

    def memory_mb(self, part: str) -> float:
        return sum(process.memory_full_info().pss for process in self._processes(part)) / 1e6

    def _processes(self, part: str) -> list[psutil.Process]:
        main = psutil.Process(json.loads((self._data / "up.json").read_text())["parts"][part])
        return [main, *main.children(recursive=True)]

    def scheduler_paused(self) -> AbstractContextManager[None]:
        """So that days are not built again and again while the books are being filled."""
        return self.paused("scheduler")

    @contextmanager
    def paused(self, part: str) -> Iterator[None]:
        processes = self._processes(part)
        for process in processes:
            process.suspend()
        try:
            yield
        finally:
            for process in processes:
                process.resume()


@contextmanager
def running() -> Iterator[Rig]:
    with tempfile.TemporaryDirectory(prefix="pitbook-bench-") as folder:
        rig = Rig(Path(folder).resolve())
        with rig.start() as up:
            try:
                yield rig
            finally:
                up.terminate()
