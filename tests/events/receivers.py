"""Receivers on loopback. Each checks every signature with the Standard Webhooks library."""

from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from standardwebhooks import Webhook

from service.embedded.machine.ports import LOOPBACK


def answers(status, **headers):
    def answer(handler):
        handler.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            handler.send_header(name, value)
        handler.end_headers()

    return answer


def trickles(start):
    """After `start`, a byte now and then, for as long as anyone listens."""

    def answer(handler):
        handler.close_connection = True
        with suppress(OSError):
            handler.wfile.write(start)
            while not handler.server.released.wait(0.02):
                handler.wfile.write(b"x")

    return answer


def waits(handler):
    handler.server.released.wait()
    answers(204)(handler)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) == length:
            self.server.requests.append((body, dict(self.headers)))
            self.server.answer(self)

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    def __init__(self, answer):
        super().__init__((LOOPBACK, 0), _Handler)
        self.url = f"http://{LOOPBACK}:{self.server_port}/hook"
        self.answer, self.requests, self.released = answer, [], Event()

    def handle_error(self, *_):
        """A sender that is killed resets its connection."""

    def events(self, secret):
        return [Webhook(secret).verify(body, headers) for body, headers in self.requests]


@contextmanager
def receiving(answer=None):
    with Receiver(answer or answers(204)) as receiver:
        Thread(target=receiver.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield receiver
        finally:
            receiver.released.set()
            receiver.shutdown()
