"""A relay on loopback that can lose an answer, or fall silent with both ends of its connections left open."""

import select
import socket
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Event, Thread

from service.embedded.machine.ports import LOOPBACK


class _Relay(BaseRequestHandler):
    def handle(self):
        client = self.request
        with suppress(OSError), socket.create_connection((LOOPBACK, self.server.target_port)) as target:
            for end in (client, target):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                source = select.select([client, target], [], [])[0][0]
                data = source.recv(1 << 16)
                self.server.flowing.wait()
                if not data or (source is target and self.server.loses(data)):
                    return
                (target if source is client else client).sendall(data)


class Proxy(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, target_port, sign):
        """`sign` is what an answer holds when its work has been committed."""
        super().__init__((LOOPBACK, 0), _Relay)
        self.port, self.target_port, self._sign = self.server_address[1], target_port, sign
        self._orders, self.lost = SimpleQueue(), 0
        self.flowing = Event()
        self.flowing.set()

    @contextmanager
    def frozen(self):
        """Nothing passes either way, not even that one end has hung up."""
        self.flowing.clear()
        try:
            yield
        finally:
            self.flowing.set()

    def lose_next_answer(self):
        self._orders.put(None)

    def loses(self, answer):
        with suppress(Empty):
            if self._sign in answer:
                self._orders.get_nowait()
                self.lost += 1
                return True
        return False


@contextmanager
def proxy_to(port, sign=b"COMMIT\0"):
    with Proxy(port, sign) as proxy:
        Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
