"""The programs of PostgreSQL and Redis: those that PITBOOK_SERVER_BIN names, or else conda-forge's."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from service.embedded.machine.account import require_reachable
from service.embedded.machine.folders import cache_folder
from service.embedded.machine.locks import locked
from service.refusals import Invalid, Unavailable

NEWEST_POSTGRES = 18
OLDEST_POSTGRES = 15


def postgres_programs(major: int | None = None) -> Path:
    """The folder of `postgres`, `initdb` and `pg_dump`. `major` is the version that existing data needs."""
    folder = _named_folder_with("postgres")
    if folder is None:
        major = major or NEWEST_POSTGRES
        return _installed(f"PostgreSQL {major}", f"postgresql {major}.*", f"postgresql-{major}")
    found = _major_version(folder / "postgres")
    if found < OLDEST_POSTGRES or major not in (None, found):
        needed = f"this data needs {major}" if major else f"Pitbook needs {OLDEST_POSTGRES} or later"
        raise Invalid(
            "wrong_postgres_version",
            f"PITBOOK_SERVER_BIN names PostgreSQL {found}, but {needed}. Name that version, or unset it.",
        )
    return folder


def redis_program() -> Path:
    folder = _named_folder_with("redis-server") or _installed("Redis", "redis-server >=7", "redis")
    return folder / "redis-server"


def _named_folder_with(program: str) -> Path | None:
    names = os.environ.get("PITBOOK_SERVER_BIN", "").split(os.pathsep)
    folders = [Path(name).expanduser().resolve() for name in names if name]
    for folder in folders:
        if not (folder / "postgres").is_file() and not (folder / "redis-server").is_file():
            raise Invalid(
                "no_server_programs",
                f"PITBOOK_SERVER_BIN names {folder}, which holds neither postgres nor redis-server.",
            )
        require_reachable(folder, "PITBOOK_SERVER_BIN")
    return next((folder for folder in folders if (folder / program).is_file()), None)


def _major_version(postgres: Path) -> int:
    answer = subprocess.run([postgres, "--version"], capture_output=True, text=True)
    version = re.search(r"\(PostgreSQL\) (\d+)", answer.stdout)
    if version is None:
        raise Invalid("no_server_programs", f"{postgres} does not run. Check PITBOOK_SERVER_BIN.")
    return int(version[1])


def _installed(title: str, spec: str, name: str) -> Path:
    # The prefix is written into the programs, so they cannot be installed elsewhere and moved into place.
    prefix = cache_folder() / name
    complete = prefix / ".complete"
    with locked(prefix.with_name(f"{name}.lock")) as lock:
        if not complete.exists():
            sys.stderr.write(f"Installing {title} into {prefix} (first use only)...\n")
            shutil.rmtree(prefix, ignore_errors=True)
            command = [sys.executable, "-P", "-m", "service.embedded.servers.download", spec, str(prefix)]
            # The child shares the lock, so that nobody starts over while an orphan is still writing.
            if subprocess.run(command, stdout=subprocess.DEVNULL, umask=0o022, pass_fds=[lock]).returncode:
                raise Unavailable(
                    "install_failed",
                    f"Could not install {title} from conda-forge. Check the network, name a mirror in "
                    "PITBOOK_CONDA_CHANNEL, or name the folder of an installed copy in PITBOOK_SERVER_BIN.",
                )
            shutil.rmtree(prefix / "downloads")
            complete.touch()
    return prefix / "bin"
