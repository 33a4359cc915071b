import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
import requests

from service.embedded.machine.ports import free_port
from service.embedded.part import is_alive, wait_until
from tests.servers import reachable_folder

_KEPT_SETTINGS = {"PITBOOK_SERVER_BIN", "PITBOOK_CACHE", "PITBOOK_CONDA_CHANNEL"}


class Machine:
    """The real `pitbook` command on a data folder of its own."""

    def __init__(self, path):
        self.data = path
        self.port = free_port()
        self.started = []
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("PITBOOK_") or name in _KEPT_SETTINGS
        } | {"PITBOOK_DATA": str(path), "PITBOOK_API_WORKERS": "1", "PITBOOK_WORKER_CONCURRENCY": "1"}

    def run(self, *arguments, **settings):
        command = [sys.executable, "-m", "service.cli", *arguments]
        environment = self.environment | settings
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)

    def up(self, **settings):
        output = self.data / f"terminal-{len(self.started)}"
        command = [sys.executable, "-m", "service.cli", "up", "--port", str(self.port)]
        with output.open("w") as terminal:
            process = subprocess.Popen(command, env=self.environment | settings, stdout=terminal, stderr=terminal)
        self.started.append(process)
        wait_until(lambda: process.poll() is not None or "is ready" in output.read_text(), 180)
        assert f"is ready at http://127.0.0.1:{self.port}" in output.read_text()
        return process

    def parts(self):
        return json.loads((self.data / "up.json").read_text())["parts"]

    def is_ready(self):
        with suppress(requests.ConnectionError), requests.Session() as session:
            session.trust_env = False
            return session.get(f"http://127.0.0.1:{self.port}/readyz", timeout=30).status_code == 200
        return False

    def processes(self):
        """All that have to do with the folder, found without the help of the code under test."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                traces = [*process.cmdline(), process.environ().get("PITBOOK_DATA", ""), process.cwd()]
                ours = any(trace.startswith(str(self.data)) for trace in traces)
                if ours and is_alive(process) and process.pid != os.getpid():
                    found.append(process)
        return found

    def kill_everything(self):
        while processes := self.processes():
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(signal.SIGKILL)
        for process in self.started:
            process.wait()


@pytest.fixture
def machine():
    with reachable_folder() as path:
        (path / "data").mkdir()
        path.chmod(0o711)
        (path / "data").chmod(0o711)
        machine = Machine(path / "data")
        yield machine
        machine.kill_everything()
