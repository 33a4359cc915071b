import json
import resource
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from service.embedded.machine.ports import LOOPBACK
from tests.casino import TIE
from tests.faults.production import deployed

TERMINALS = 1000
USUAL_OPEN_FILES = 1024


@pytest.fixture
def limit_open_files():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    yield lambda most: resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def test_one_process_serves_a_thousand_terminals_that_keep_their_connections_open(servers, tmp_path, limit_open_files):
    with deployed(servers, tmp_path) as production, ExitStack() as stack:
        production.install()
        limit_open_files(USUAL_OPEN_FILES)
        api = production.serve()
        limit_open_files(2 * USUAL_OPEN_FILES)
        production.open_property("BAC-1")

        def ask(terminal, method, path, body=None, **headers):
            headers |= {"Authorization": f"Bearer {production.key}", "Content-Type": "application/json"}
            terminal.request(method, path, body, headers)
            with terminal.getresponse() as response:
                return response.status, json.load(response)

        terminals = [
            stack.enter_context(closing(HTTPConnection(LOOPBACK, api.port, timeout=60))) for _ in range(TERMINALS)
        ]
        assert {ask(terminal, "GET", "/healthz")[0] for terminal in terminals} == {200}
        ends = [terminal.sock.getsockname() for terminal in terminals]
        hand = json.dumps(TIE | {"wagers": []})
        for seq, terminal in enumerate(terminals[::-20], start=2):
            status, entry = ask(terminal, "POST", "/v1/tables/BAC-1/hands", hand, **{"Idempotency-Key": str(seq)})
            assert (status, entry["seq"]) == (201, seq)
        (process,) = api.processes()
        assert {tuple(connection.raddr) for connection in process.net_connections()} >= set(ends)
