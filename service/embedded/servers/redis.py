"""The local Redis server. It stores nothing on disk: PostgreSQL is the list of work due."""

import secrets
import socket

import psutil

from service.embedded.machine.account import as_server_user, give_to_server_user
from service.embedded.machine.folders import BooksFolder, write_private
from service.embedded.machine.ports import LOOPBACK, free_port
from service.embedded.part import Part
from service.embedded.servers.programs import redis_program


class Redis(Part):
    def __init__(self, folder: BooksFolder) -> None:
        super().__init__("redis", folder.log("redis"))
        self._configuration = folder.path / "redis.conf"
        self._port = free_port()
        self._password = secrets.token_hex(24)

    @property
    def url(self) -> str:
        return f"redis://:{self._password}@{LOOPBACK}:{self._port}/0"

    def start(self) -> None:
        program = redis_program()
        self.kill()
        write_private(
            self._configuration,
            f'bind {LOOPBACK}\nport {self._port}\nrequirepass {self._password}\nsave ""\nset-proc-title no\n',
        )
        give_to_server_user(self._configuration)
        command = [program, self._configuration]
        self._spawn(command, cwd=self._configuration.parent, env={"LC_ALL": "C"}, **as_server_user())
        self.wait_until_ready(self._answers)

    def _owns(self, process: psutil.Process) -> bool:
        return process.name() == "redis-server" and process.cmdline()[1:] == [str(self._configuration)]

    def _answers(self) -> bool:
        try:
            with socket.create_connection((LOOPBACK, self._port), timeout=2) as connection:
                connection.sendall(f"AUTH {self._password}\r\n".encode())
                return connection.recv(16).startswith(b"+OK")
        except OSError:
            return False
