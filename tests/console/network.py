"""A real server on loopback, behind a network that a test can break."""

import io
import json
import socket
import threading
from contextlib import contextmanager, suppress

from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.wrappers import Request, Response

UNAVAILABLE = Response(
    json.dumps({"status": 503, "code": "database_unavailable", "detail": "The database cannot be reached."}),
    503,
    content_type="application/problem+json",
)


class Network:
    """`batches` has the events of each batch that reached the API.

    While `down`, every connection is cut. While `loses_answers`, a batch is recorded and its connection then cut.
    `lose_next` may name the end of a path: the next write there is made, and then the network goes `down`.
    `instead` is a function of a batch's events, and may give a response in the API's place.
    """

    def __init__(self):
        self._app = None
        self._under_way = 0
        self._changed = threading.Condition()

    @contextmanager
    def leading_to(self, app):
        self.down = self.loses_answers = False
        self.lose_next = None
        self.instead = lambda events: None
        self.batches = []
        self._app = app
        yield self
        with self._changed:
            self._app = None
            self._changed.wait_for(lambda: not self._under_way)  # They need the test's database.

    def __call__(self, environ, start_response):
        with self._changed:
            if self._app is None or self.down:
                _cut(environ)
            app = self._app
            self._under_way += 1
        try:
            return self._answer(app, environ)(environ, start_response)
        finally:
            with self._changed:
                self._under_way -= 1
                self._changed.notify()

    def _answer(self, app, environ):
        if environ["PATH_INFO"].endswith("/batch"):
            return self._answer_batch(app, environ)
        response = Response.from_app(app, environ, buffered=True)
        if self.lose_next and environ["REQUEST_METHOD"] != "GET" and environ["PATH_INFO"].endswith(self.lose_next):
            self.lose_next, self.down = None, True
            _cut(environ)
        if environ["PATH_INFO"].startswith("/console/"):
            response.headers["Cache-Control"] = "max-age=3600"  # The files do not change while the tests run.
        return response

    def _answer_batch(self, app, environ):
        body = Request(environ).get_data()
        events = json.loads(body)["events"]
        if (response := self.instead(events)) is None:
            self.batches.append(events)
            response = Response.from_app(app, environ | {"wsgi.input": io.BytesIO(body)}, buffered=True)
        if self.loses_answers:
            _cut(environ)
        return response


def _cut(environ):
    with suppress(OSError):
        environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
    raise ConnectionResetError


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


@contextmanager
def serving(app):
    server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=_Quiet)
    thread = threading.Thread(target=server.serve_forever, args=[0.02])
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        thread.join()
