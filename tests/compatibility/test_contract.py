import json
from functools import reduce
from operator import getitem

import pytest

from tests.compatibility.breaks import breaks
from tests.compatibility.contract import SNAPSHOT, present

GONE = object()
TEXT = {"type": "string"}
RECORD = "paths", "/v1/tables/{table}/hands", "post"
SEARCH = "paths", "/v1/hands", "get"
ASKED = "components", "schemas", "WagerRequest"
SEAT = *ASKED, "properties", "seat"
ANSWERED = "components", "schemas", "Wager"
ENTRIES = "components", "schemas", "Entry", "anyOf"
CLOSER = {"$ref": "#/components/schemas/CloserEntry"}
FLAGS = "components", "schemas", "Flag", "enum"
KEYS_CREATE = "commands", "pitbook keys create"


def snapshot():
    return json.loads(SNAPSHOT.read_text())


def breaks_from(path, change):
    """`change` is the new value, or a function of the old one, or GONE."""
    new = snapshot()
    parent, name = reduce(getitem, path[:-1], new), path[-1]
    if change is GONE:
        del parent[name]
    else:
        parent[name] = change(parent[name]) if callable(change) else change
    return breaks(snapshot(), new)


def plus(item):
    return lambda items: [*items, item]


def test_nothing_has_changed_that_would_break_a_client():
    assert breaks(snapshot(), present()) == []


@pytest.mark.parametrize(
    ("path", "change", "said"),
    [
        (RECORD, GONE, "POST /v1/tables/{table}/hands is gone"),
        ((*RECORD, "security"), [{"key": ["supervisor"]}], "is closed to terminal"),
        (("paths", "/readyz", "get", "security"), [{"key": ["admin"]}], "is closed to callers with no key"),
        ((*RECORD, "responses", "201"), GONE, "201 application/json is gone"),
        ((*SEARCH, "responses", "200", "content", "text/csv"), GONE, "text/csv is gone"),
        ((*SEARCH, "parameters"), lambda all_: [p for p in all_ if p["name"] != "dealer"], "query dealer is gone"),
        ((*SEARCH, "parameters"), plus({"in": "query", "name": "pit", "schema": TEXT, "required": True}), "required"),
        (SEAT, GONE, "seat is gone"),
        ((*ASKED, "required"), ["seat"], "seat is now required"),
        ((*SEAT, "maximum"), 9, "seat has a lower maximum"),
        ((*SEAT, "minimum"), 2, "seat has a higher minimum"),
        ((*SEAT, "type"), "integer", "seat can no longer be null"),
        ((*SEAT, "enum"), [1, 2], "seat can no longer be any value"),
        ((*ASKED, "properties", "patron", "pattern"), "^P", "patron has another pattern"),
        ((*ANSWERED, "properties", "net"), GONE, "net is gone"),
        ((*ANSWERED, "properties", "net"), {"type": "number"}, "net can no longer be string"),
        ((*ANSWERED, "properties", "net"), {"type": ["string", "null"]}, "net may now be null"),
        ((*ANSWERED, "required"), lambda names: [n for n in names if n != "net"], "net may now be missing"),
        (FLAGS, lambda flags: [flag for flag in flags if flag != "late"], "can no longer be late"),
        (ENTRIES, lambda kinds: [kind for kind in kinds if kind != CLOSER], "can no longer be closer"),
        (KEYS_CREATE, GONE, "pitbook keys create is gone"),
        ((*KEYS_CREATE, "properties", "--table"), GONE, "--table is gone"),
        ((*KEYS_CREATE, "required"), plus("--table"), "--table is now required"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_change_that_breaks_a_client_is_named(path, change, said):
    assert [each for each in breaks_from(path, change) if said in each]


@pytest.mark.parametrize(
    ("path", "change"),
    [
        (("paths", "/v1/new"), {"get": {"operationId": "new", "responses": {}}}),
        ((*RECORD, "security", 0, "key"), plus("finance")),
        ((*SEARCH, "parameters"), plus({"in": "query", "name": "pit", "schema": TEXT})),
        ((*ASKED, "properties", "note"), TEXT),
        ((*SEAT, "maximum"), 999),
        ((*SEAT, "type"), ["number", "string", "null"]),
        ((*ANSWERED, "properties", "note"), TEXT),
        ((*ANSWERED, "properties", "seat"), {"type": "integer"}),
        (FLAGS, plus("new_flag")),
        (ENTRIES, lambda kinds: [{"type": "object"}, *reversed(kinds)]),
        ((*KEYS_CREATE, "properties", "--note"), TEXT),
    ],
)
def test_an_addition_or_a_widening_breaks_nothing(path, change):
    assert breaks_from(path, change) == []
