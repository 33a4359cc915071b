"""A client that openapi-python-client makes from the document calls every route of a real server.

A call is drawn from the document: its example body, and a value from `VALUES` for each parameter that it needs.
Most new routes need nothing more. One for which that is refused gets a line in `OTHERWISE`, `FIRST` or `SECRETS`.
"""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from datetime import date, datetime
from enum import EnumType
from importlib import import_module
from inspect import signature
from threading import Thread

import attrs
import pytest
from werkzeug.serving import make_server

from service.access.keys import list_keys, revoke_keys
from service.access.welcome import new_welcome_token
from service.books.actors import Role
from service.events.webhooks.delivering import deliver
from service.store.database import Database
from tests.alerts.raising import raise_an_alert
from tests.casino import Casino, openapi
from tests.compatibility.golden_play import DAY, play
from tests.events.feed import number
from tests.events.receivers import receiving

VALUES = {
    "Idempotency-Key": "from-the-client",
    "property": "lv",
    "table": "BAC-1",
    "group": "all",
    "patron": "张伟",
    "name": "terminal",
    "seed": "audit-2026",
    "currency": "USD",
    "trip": "T2",
    "webhook": 1,
    "alert": 1,
    "seq": 5,
    "shoe": 1,
    "shift": 1,
    "day": DAY,
    "month": "2026-07",
    "quarter": "2026-Q3",
    "year": "2026",
    "period": "2026-07",
    "figure": "win",
    "account": "tray",
    "from": DAY,
    "to": DAY,
}
OTHERWISE = {
    "add_property": {"body": {"id": "reno"}},
    "add_table": {"body": {"id": "BAC-2"}},
    "start_trip": {"body": {"id": "T3"}},
    "add_cage": {"body": {"opens_at": None}},
    "void_cage_entry": {"seq": 4},
    "record_events": {"table": "NEW-1"},
    "open_shoe": {"table": "NEW-1"},
    "open_shift": {"table": "NEW-1"},
    "change_bank": {"table": "BANQUE-1", "body": {"seat": None}},
    "close_shift": {"shift": 2},
    "count_box": {"shift": 2},
    "reassign_wager": {"table": "MINI-1", "seq": 2},
    "add_comparative": {"property": "new"},
    "add_tax": {"property": "new"},
    "add_other_revenue": {"property": "new"},
    "add_group": {"body": {"properties": ["lv", "new"]}},
    "resend_delivery": {"body": {"onward": True}},
    "lock_month": {"property": "new"},
    "lock_quarter": {"property": "new"},
    "lock_group_year": {"year": "2025"},
    "lock_year": {"property": "new", "year": "2025"},
}
"""By operation: other values for its parameters, and changes to its example under `body`."""

FIRST = {
    "undo_alias": lambda casino: casino.post("/v1/patrons/张伟/aliases", {"alias": "p1001", "reason": "-"}, "finance"),
    "lock_group_month": lambda casino: casino.lock("2026-07", property="new"),
    "lock_group_quarter": lambda casino: casino.lock("2026-Q3", property="new"),
    "lock_group_year": lambda casino: casino.lock("2025", property="new"),
    "count_box": lambda casino: casino.record("shifts/2/close", "supervisor", closer=90_000),
    "get_person": lambda casino: casino.add_person("terminal", "terminal"),
    "amend_person": lambda casino: casino.add_person("terminal", "terminal"),
    "sign_in": lambda casino: casino.add_person("d17", "terminal"),
}
"""By operation: what must have been done before it. Each has its own copy of the books, as each write has."""


def session_token(casino):
    casino.add_person("d17", "terminal")
    return {"bearer": casino.sign_in("d17")["token"]}


def welcome_token(casino):
    for name in {key.name for key in list_keys(casino.database) if key.revoked_at is None}:
        revoke_keys(casino.database, "test", name)
    return {"body": {"token": new_welcome_token(casino.database)}}


SECRETS = {"sign_out": session_token, "change_own_password": session_token, "add_first_administrator": welcome_token}
"""By operation: what gives it values that only the books can make."""

STARTS = {"csv": b"\xef\xbb\xbf", "xlsx": b"PK", "pdf": b"%PDF", "json": b"{"}


@pytest.fixture
def generated(tmp_path, monkeypatch):
    """The client's folder. The generator leaves out what it cannot read, with only a warning."""
    (tmp_path / "openapi.json").write_text(json.dumps(openapi()))
    (tmp_path / "config.json").write_text('{"post_hooks": []}')
    options = "--path=openapi.json --config=config.json --meta=none --output-path=generated --fail-on-warning"
    command = [sys.executable, "-m", "openapi_python_client", "generate", *options.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path / "generated"


@pytest.fixture
def client(api, generated, caplog, monkeypatch):
    caplog.set_level("WARNING", "werkzeug")
    play(api)
    api.add_property("new")
    api.add_table("NEW-1", property="new")
    api.post("/v1/groups", {"id": "all", "currency": "USD", "properties": ["new"]}, "admin")
    monkeypatch.setenv("PITBOOK_WEBHOOK_HOSTS", "127.0.0.1,finance.example.com")
    raise_an_alert(api)
    number(api)
    with receiving() as receiver:
        api.post("/v1/webhooks", {"url": receiver.url, "types": ["day.closed"], "after": 0}, "admin")
        deliver(api.database, 1)
    server = make_server("127.0.0.1", 0, api.app)
    thread = Thread(target=server.serve_forever)
    thread.start()
    url, key = f"http://127.0.0.1:{server.port}", api.key("everything", list(Role))
    with import_module("generated").AuthenticatedClient(url, key, httpx_args={"trust_env": False}) as opened:
        yield opened
    server.shutdown()
    thread.join()
    server.server_close()


@contextmanager
def on_a_copy(servers, database_name):
    """So that no write depends on those before it."""
    name = f"{database_name}_copy"
    servers.create_database(name, database_name)
    try:
        with Database(servers.service_url(name)) as database:
            yield Casino(database)  # Which points the app at the copy.
    finally:
        servers.drop_database(name)


def operations():
    for item in openapi()["paths"].values():
        for method, operation in item.items():
            if method != "parameters":
                parameters = [*item.get("parameters", []), *operation.get("parameters", [])]
                yield method, operation | {"parameters": parameters}


def call(generated, client, operation, **more):
    name = operation["operationId"]
    (file,) = generated.glob(f"api/*/{name}.py")
    module = import_module(f"generated.api.{file.parent.name}.{name}")
    takes, special = signature(module.sync_detailed).parameters, OTHERWISE.get(name, {}) | more
    arguments = {}
    for parameter in operation["parameters"]:
        if parameter.get("required") or parameter["name"] in special:
            if parameter["name"] not in VALUES | special:
                raise LookupError(f"give its parameter {parameter['name']!r} a value in VALUES")
            word = parameter["name"].lower().replace("-", "_")
            word, value = word if word in takes else f"{word}_", (VALUES | special)[parameter["name"]]
            kind = type(takes[word].default) if word == "format_" else takes[word].annotation
            if kind is date:
                value = date.fromisoformat(str(value))
            arguments[word] = kind(value) if isinstance(kind, EnumType) else value
    if body := operation.get("requestBody"):
        example = body["content"]["application/json"]["example"] | special.get("body", {})
        arguments["body"] = takes["body"].annotation.from_dict(example)
    client.get_httpx_client().headers["Authorization"] = f"Bearer {special.get('bearer', client.token)}"
    response = module.sync_detailed(client=client, **arguments)
    if response.status_code >= 300:
        raise LookupError(f"give it other values in OTHERWISE, or a step in FIRST: {response.content.decode()}")
    return response


def with_moments(node):
    """The client writes a time with +00:00, where the server has Z."""
    if isinstance(node, dict):
        return {name: with_moments(value) for name, value in node.items()}
    if isinstance(node, list):
        return list(map(with_moments, node))
    return datetime.fromisoformat(node) if isinstance(node, str) and re.match(r"[\d-]{10}T\d\d:", node) else node


def untyped(node):
    """What the client could read as none of a union's members, and so left as it came."""
    if attrs.has(type(node)):
        fields = attrs.asdict(node, recurse=False)
        return [found for name in fields if name != "additional_properties" for found in untyped(fields[name])]
    if isinstance(node, list):
        return [found for item in node for found in untyped(item)]
    return [node] if isinstance(node, dict) else []


def check(generated, client, operation, **more):
    if operation["operationId"].startswith("download_"):
        (formats,) = (each["schema"]["enum"] for each in operation["parameters"] if each["name"] == "format")
        for form in formats:
            file = call(generated, client, operation, format=form).parsed
            assert file.payload.read().startswith(STARTS[form]), form
        return
    response = call(generated, client, operation, **more)
    if response.headers["Content-Type"] == "application/json":
        assert with_moments(response.parsed.to_dict()) == with_moments(json.loads(response.content))
        assert untyped(response.parsed) == []


@pytest.mark.own_database
def test_a_generated_client_calls_every_route_and_reads_all_of_each_answer(
    api, generated, client, servers, database_name
):
    failures = {}

    def attempt(operation, **more):
        try:
            check(generated, client, operation, **more)
        except Exception as error:
            failures[operation["operationId"]] = f"{type(error).__name__}: {error}"[:500]

    for method, operation in operations():
        if method == "get" and operation["operationId"] not in FIRST:
            attempt(operation)
    api.database.close()  # A database is copied only while nobody is connected to it.
    for method, operation in operations():
        name = operation["operationId"]
        if method != "get" or name in FIRST:
            with on_a_copy(servers, database_name) as casino:
                if name in FIRST:
                    FIRST[name](casino)
                attempt(operation, **(SECRETS[name](casino) if name in SECRETS else {}))
    assert not failures, "\n".join([f"See the top of {__file__}.", *(f"{n}: {why}" for n, why in failures.items())])
    assert (OTHERWISE | FIRST | SECRETS).keys() <= {operation["operationId"] for _, operation in operations()}
