"""The address that the API listens on."""

import errno
import http.client
import socket
from contextlib import closing
from dataclasses import dataclass
from http import HTTPStatus

from service.embedded.machine.ports import try_binding
from service.refusals import Conflict, Invalid

_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    @property
    def url(self) -> str:
        host = self._client_host
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    @property
    def ip(self) -> str:
        try:
            found = socket.getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError) as error:
            raise Invalid("unknown_host", f"--host {self.host!r} is not an address or a known name.") from error
        return str(min(found, key=lambda each: each[0] != socket.AF_INET)[4][0])

    def require_free(self) -> None:
        """Granian binds with SO_REUSEPORT, and would silently share the port with another granian."""
        try:
            try_binding(self.ip, self.port)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                advice = "Stop the program that has it, or choose another with --port."
                raise Conflict("port_in_use", f"Port {self.port} is already in use. {advice}") from error
            raise Invalid(
                "cannot_listen", f"Cannot listen there: {error.strerror}. Choose another --host or --port."
            ) from error

    def is_ready(self) -> bool:
        try:
            with closing(http.client.HTTPConnection(self._client_host, self.port, timeout=5)) as connection:
                connection.request("GET", "/readyz")
                return connection.getresponse().status == HTTPStatus.OK
        except (OSError, http.client.HTTPException):
            return False

    @property
    def _client_host(self) -> str:
        return _LOOPBACK_OF.get(self.host, self.host)
