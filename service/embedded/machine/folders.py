"""Where the local servers keep their data and their programs."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs

from service.embedded.machine.account import is_root, require_reachable
from service.refusals import Invalid


@dataclass(frozen=True)
class BooksFolder:
    """One set of books: its cluster, its passwords, its signing key and its logs."""

    path: Path

    def log(self, part: str) -> Path:
        return self.path / "logs" / f"{part}.log"

    @property
    def signing_key(self) -> Path:
        return self.path / "signing-key.pem"

    def create(self) -> None:
        _make_folder(self.path, "PITBOOK_DATA")
        if self.path.stat().st_uid != os.geteuid():
            # Root could write here, and would leave files that the owner could no longer open.
            raise Invalid("folder_unusable", f"{self.path} is another user's. Run Pitbook as its owner.")
        (self.path / "logs").mkdir(mode=0o700, exist_ok=True)


@dataclass(frozen=True)
class DataFolder:
    """PITBOOK_DATA. The real books and the demo's lie side by side in it, and share nothing."""

    path: Path

    @classmethod
    def from_environment(cls) -> Self:
        default = Path("/var/lib/pitbook") if is_root() else platformdirs.user_data_path("pitbook")
        return cls(_prepared_folder("PITBOOK_DATA", default))

    def books(self, *, demo: bool) -> BooksFolder:
        return BooksFolder(self.path / ("demo" if demo else "books"))


def cache_folder() -> Path:
    default = Path("/var/cache/pitbook") if is_root() else platformdirs.user_cache_path("pitbook")
    return _prepared_folder("PITBOOK_CACHE", default)


def write_private(path: Path, text: str) -> None:
    """Replace the file in one step, readable by its owner alone."""
    draft = path.with_name(f"{path.name}.new")
    with open(draft, "w", encoding="utf-8", opener=private_opener) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Make a rename in the folder survive a power cut."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def private_opener(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _prepared_folder(setting: str, default: Path) -> Path:
    path = Path(os.environ.get(setting) or default).expanduser().resolve()
    _make_folder(path, setting)
    return path


def _make_folder(path: Path, setting: str) -> None:
    try:
        for step in (*reversed(path.parents), path):
            if not step.is_dir():
                step.mkdir(exist_ok=True)
                _let_servers_in(step)
        # A folder with something else in it may be closed on purpose; an empty one is ours to open.
        if path.stat().st_uid == 0 and is_root() and not any(path.iterdir()):
            _let_servers_in(path)
    except OSError as error:
        raise Invalid(
            "folder_unusable",
            f"Cannot make the folder {path} ({error.strerror}). Set {setting} to a folder of your own.",
        ) from error
    if not os.access(path, os.W_OK | os.X_OK):
        raise Invalid("folder_unusable", f"Cannot write to {path}. Set {setting} to a folder of your own.")
    require_reachable(path, setting)


def _let_servers_in(folder: Path) -> None:
    if is_root():
        folder.chmod(folder.stat().st_mode | 0o011)
