"""The account that the local servers run as. PostgreSQL refuses to run as root."""

import os
import pwd
import subprocess
from pathlib import Path
from typing import Any

from service.refusals import Invalid

UNPRIVILEGED_USER = "nobody"


def is_root() -> bool:
    return os.geteuid() == 0


def as_server_user() -> dict[str, Any]:
    """The arguments to `subprocess` that drop root's rights."""
    if not is_root():
        return {}
    user = pwd.getpwnam(UNPRIVILEGED_USER)
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}


def give_to_server_user(path: Path) -> None:
    if is_root():
        user = pwd.getpwnam(UNPRIVILEGED_USER)
        os.chown(path, user.pw_uid, user.pw_gid)


def require_reachable(folder: Path, setting: str) -> None:
    """Refuse a folder that the servers could not enter, naming the `setting` that moves it."""
    if not is_root() or _can_enter(folder):
        return
    closed = next(step for step in (*reversed(folder.parents), folder) if not _can_enter(step))
    raise Invalid(
        "folder_unreachable",
        f"PostgreSQL will not run as root, so it runs as '{UNPRIVILEGED_USER}', who may not enter {closed}. "
        f"Set {setting} to a folder outside it, or run Pitbook as an ordinary user.",
    )


def _can_enter(folder: Path) -> bool:
    return subprocess.run(["/bin/sh", "-c", 'test -x "$0"', folder], **as_server_user()).returncode == 0
