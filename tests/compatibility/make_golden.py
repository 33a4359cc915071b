"""Makes a release's fixture: `python -m tests.compatibility.make_golden format_3`.

A fixture stands for users' books, so it is never made again, and a folder that exists is refused.
"""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from uuid import uuid4

from click.testing import CliRunner

from service.audit.database.nightly import tables_due, verify_new
from service.cli.main import main
from service.seals.signing import generate_key, trusted_keys
from service.store.database import Database
from service.store.migrations import migrate
from tests.casino import CAGE, Casino
from tests.compatibility.golden_office import play_with_the_office
from tests.compatibility.golden_play import DAY, LAST_DAY, LATE_IN_THE_QUARTER, NEXT_DAY, OPEN_DAY
from tests.servers import running_servers

TABLES = ("BAC-1", "MINI-1", "CHEMIN-1", "BANQUE-1", "ODD-1", "PESO-1", "LIVE-1")
DAYS = f"from={DAY}&to={LAST_DAY}"

# None of these answers depends on when it is asked for.
READS = (
    *(f"/v1/tables/{table}/{part}" for table in TABLES for part in ("entries", "commission", "rules", "shoes")),
    *(f"/v1/tables/{table}/shifts/1" for table in ("BAC-1", "CHEMIN-1", "ODD-1")),
    *(f"/v1/properties/lv/reports/daily/{day}" for day in (DAY, f"{DAY}?revision=1", f"{DAY}/revisions", NEXT_DAY)),
    *(f"/v1/properties/lv/reports/daily/{day}" for day in (LATE_IN_THE_QUARTER, OPEN_DAY)),
    *(
        f"/v1/properties/lv/{part}"
        for part in ("reports/monthly/2026-07", "reports/quarterly/2026-Q3", "locks", "seals")
    ),
    *(f"/v1/properties/lv/{ledger}?{DAYS}" for ledger in ("trial-balance", "general-ledger")),
    *(f"/v1/{search}?property=lv&{DAYS}" for search in ("hands", "exceptions", "commission", "patrons/P1/rating")),
    "/v1/properties/lv",
    *(f"{CAGE}/{part}" for part in ("entries", "patrons", "trips", f"markers?day={DAY}", "trips/T1")),
    *(
        f"/v1/properties/lv/{part}"
        for part in ("taxes", "other-revenue", "comparatives", "settings", "alert-thresholds")
    ),
    *(f"/v1/groups/corp{part}" for part in ("", "/rates", "/locks", "/reports/quarterly/2026-Q3")),
    *(f"/v1/{part}" for part in ("patrons/P3/aliases", "people/controller", "alerts/1", "webhooks/1/deliveries")),
    "/v1/events?limit=100",
)

# Comments, commands for psql alone, and a setting that PostgreSQL 15 and 16 lack.
_NOT_PORTABLE = re.compile(rb"^(--.*|\\(un)?restrict .*|SET transaction_timeout .*|)\n", re.MULTILINE)


class RecordingCasino(Casino):
    def __init__(self, database):
        super().__init__(database)
        self.writes = []

    def record(self, route, by="terminal", table="BAC-1", **body):
        return self._write(f"/v1/tables/{table}/{route}", body, by)

    def at_cage(self, route, by="cage", **body):
        return self._write(f"{CAGE}/{route}", body, by)

    def _write(self, path, body, by):
        write = {"path": path, "body": body, "by": by, "key": uuid4().hex}
        self.writes.append({"request": write, "answer": self.post(**write)})
        return self.writes[-1]["answer"]


def dump(servers, name):
    options = ["--no-owner", "--no-privileges", "--no-toast-compression", "--rows-per-insert=1000"]
    command = [servers.postgres.programs / "pg_dump", *options, servers.owner_url(name)]
    return _NOT_PORTABLE.sub(b"", subprocess.run(command, check=True, capture_output=True).stdout)


def make(folder, servers, scratch):
    url, key_file, evidence = servers.service_url("golden"), scratch / "signing-key.pem", scratch / "evidence.jsonl"
    os.environ.update(PITBOOK_SIGNING_KEY_FILE=str(key_file), PITBOOK_DATABASE_URL=url)
    public_key = generate_key(key_file).public.pem()
    servers.create_database("golden")
    migrate(servers.owner_url("golden"), servers.service_role)
    with Database(url) as database:
        casino = RecordingCasino(database)
        play_with_the_office(casino)
        for table in tables_due(database):
            verify_new(database, trusted_keys(key_file), table)
        key = casino.key("reader", ["auditor", "admin"])
        reads = {path: casino.send("GET", path, "reader") for path in READS}
        assert [path for path, response in reads.items() if response.status_code != 200] == []
        recorded = {"reads": {path: response.json for path, response in reads.items()}, "writes": casino.writes}
        recorded["auditors_key"] = key
    # From the second day, so that the file has opening states.
    export = ["export", "lv", "--from", NEXT_DAY, "--to", LAST_DAY, "--output", str(evidence), "--json"]
    recorded["evidence"] = json.loads(CliRunner().invoke(main, export, catch_exceptions=False).stdout)
    folder.mkdir()
    (folder / "public-key.pem").write_text(public_key)
    for name, content in (
        ("books.sql", dump(servers, "golden")),
        ("answers.json", json.dumps(recorded).encode()),
        ("evidence.jsonl", evidence.read_bytes()),
    ):
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    fixture = Path(__file__).with_name(sys.argv[1])
    if fixture.exists():
        sys.exit(f"{fixture.name} exists, and a fixture is never made again.")
    with running_servers() as started, tempfile.TemporaryDirectory() as scratch:
        make(fixture, started, Path(scratch))
