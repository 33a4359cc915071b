"""Finding TCP ports that are free."""

import secrets
import socket
from contextlib import suppress

LOOPBACK = "127.0.0.1"

# Below the range that the kernel lends to outgoing connections, one of which could otherwise
# take a server's port in the moment between its death and its restart.
_SERVER_PORTS = range(15000, 32768)


def try_binding(host: str, port: int) -> None:
    """Raise OSError unless a server could listen there."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    socket.create_server((host, port), family=family).close()


def free_port(preferred: int | None = None) -> int:
    for port in (preferred, *(secrets.choice(_SERVER_PORTS) for _ in range(100))):
        if port is not None:
            with suppress(OSError):
                try_binding(LOOPBACK, port)
                return port
    raise OSError(f"No port is free on {LOOPBACK}")
