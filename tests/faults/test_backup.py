"""The backup and the restore, run as docs/deployment.md has them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from service.seals.signing import rotate_key
from service.store.database import Database
from tests.casino import NIGHT, PLAYER_WINS, Casino, at, wager
from tests.faults.production import PATIENCE_S, deployed


def run(script, production, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), str(production.servers.postgres.programs), os.defpath])
    settings = production.owner_settings | {"PATH": path}
    finished = subprocess.run(
        ["bash", "-euc", script], cwd=folder, env=settings, capture_output=True, text=True, timeout=PATIENCE_S
    )
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


def test_restored_books_verify_answer_retries_and_go_on_being_sealed(servers, tmp_path, monkeypatch, pytestconfig):
    section = (pytestconfig.rootpath / "docs/deployment.md").read_text().split("## Backup and restore")[1]
    backup, restore = re.findall(r"```bash\n(.*?)```", section.split("\n## ")[0], re.DOTALL)
    for machine in ("lost", "new"):
        (tmp_path / machine).mkdir()

    def lose(amount):
        return casino.hand(PLAYER_WINS, wager("banker", amount, "张伟"), at=at(), key=f"lost-{amount}")

    with deployed(servers, tmp_path / "lost") as lost, Database(lost.url("service")) as database:
        lost.install()
        monkeypatch.setenv("PITBOOK_SIGNING_KEY_FILE", str(lost.key_file))
        casino = Casino(database)
        casino.add_property()
        casino.add_table("BAC-1")
        first = lose(100)
        casino.close_days(NIGHT)
        rotate_key(lost.key_file)
        lose(20)
        casino.close_days(NIGHT)
        before = casino.journal(), casino.report()
        run(backup, lost, tmp_path)
    servers.drop_database(lost.name)
    shutil.rmtree(lost.folder)

    with deployed(servers, tmp_path / "new") as new, Database(new.url("service")) as casino.database:
        assert re.search("No faults in .* 2 reports and 2 seals", run(restore, new, tmp_path))
        monkeypatch.setenv("PITBOOK_SIGNING_KEY_FILE", str(new.key_file))
        assert (casino.journal(), casino.report()) == before
        assert lose(100) == first
        lose(3)
        casino.key("made since", ["auditor"])
        casino.close_days(NIGHT)
        assert casino.totals()["win"] == "123.00"
        assert new.verify()["seals"] == 3
        with psycopg.connect(new.url("owner")) as owner, pytest.raises(psycopg.errors.RestrictViolation):
            owner.execute("DELETE FROM journal")
