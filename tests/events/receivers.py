"""Receivers on loopback. Each checks every signature with the Standard Webhooks library."""

import os
import ssl
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from threading import Event, Thread

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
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


def breaks_its_tls(handler):
    os.write(handler.connection.fileno(), b"HTTP/1.1 200 OK\r\n\r\n")


def self_signed(folder):
    """A file with a certificate for loopback, and its key."""
    key, name, now = Ed25519PrivateKey.generate(), x509.Name.from_rfc4514_string("CN=receiver"), datetime.now(UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address(LOOPBACK))])
    certificate = builder.add_extension(names, critical=False).sign(key, None).public_bytes(Encoding.PEM)
    path = folder / "receiver.pem"
    path.write_bytes(certificate + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    return path


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        self.body = self.rfile.read(length)
        if len(self.body) == length:
            self.server.requests.append((self.body, dict(self.headers)))
            self.server.answer(self)

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    def __init__(self, answer, certificate=None):
        super().__init__((LOOPBACK, 0), _Handler)
        if certificate:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(certificate)
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if certificate else 'http'}://{LOOPBACK}:{self.server_port}/hook"
        self.answer, self.requests, self.released = answer, [], Event()

    def handle_error(self, *_):
        """A sender that is killed resets its connection."""

    def events(self, secret):
        return [Webhook(secret).verify(body, headers) for body, headers in self.requests]


@contextmanager
def receiving(answer=None, certificate=None):
    with Receiver(answer or answers(204), certificate) as receiver:
        Thread(target=receiver.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield receiver
        finally:
            receiver.released.set()
            receiver.shutdown()
