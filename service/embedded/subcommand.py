"""The API, the worker and the scheduler: each the very `pitbook` command that production runs."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import psutil

from service.embedded.part import Part

_MARK = "PITBOOK_PART"


class Subcommand(Part):
    """Its processes carry a mark in their environment, by which even the orphans among them are found."""

    def __init__(
        self,
        name: str,
        log: Path,
        arguments: Sequence[str] = (),
        environment: Mapping[str, str] | None = None,
        leases: Sequence[int] = (),
    ) -> None:
        super().__init__(name, log)
        self._command = [sys.executable, "-P", "-u", "-m", "service.cli", *arguments]
        self._environment = {**(environment or {}), _MARK: str(log)}
        self._leases = leases

    def start(self) -> None:
        self.kill()
        self._spawn(self._command, env=self._environment, pass_fds=self._leases)

    def _owns(self, process: psutil.Process) -> bool:
        return process.environ().get(_MARK) == self._environment[_MARK]
