"""Every route is called about property `lv`, with every role under every kind of limit."""

import re
from dataclasses import dataclass
from itertools import product

import pytest

from service.books.actors import Role
from service.events.alerts.watching import look_for_alerts
from service.patrons.surveillance import FEWEST_SHOES
from tests.access.routes import ROUTES, Needs
from tests.casino import BANKER_WINS, CAGE_ID, NIGHT, PLAYER_WINS, at, openapi, wager
from tests.events.feed import number

VALUES = {
    "property": "lv",
    "table": "BAC-1",
    "currency": "USD",
    "group": "lv-group",
    "patron": "Hidden",
    "name": "lv-person",
    "day": NIGHT,
    "from": NIGHT,
    "to": NIGHT,
    "month": "2026-07",
    "quarter": "2026-Q3",
    "year": "2026",
}
BODIES = {
    "add_group": {"properties": ["lv"]},
    "add_key": {"name": "lv-key", "tables": None, "properties": ["lv"]},
    "add_person": {"name": "lv-person", "password": "too short"},
    "amend_person": {"disabled": False},
    "record_events": {"events": []},
    "record_movement": {"type": "buy_in"},
}
"""Changes to an operation's example, which aim it at `lv`, or spare it work that the test does not need."""
BODIES_OF_ROLES = {("record_cage_movement", Role.FINANCE): {"type": "write_off", "tender": "markers"}}
"""Where what is asked for decides which of the route's roles it takes."""

OF_LV = re.compile(r"\blv\b|BAC-1|Unseen|76,?543|'patrons_examined': [1-9]")


@dataclass(frozen=True)
class Limit:
    name: str
    tables: tuple | None = None
    properties: tuple | None = None

    def reaches_lv(self):
        return "BAC-1" in (self.tables or ["BAC-1"]) and "lv" in (self.properties or ["lv"])

    def has(self, needs):
        return {
            Needs.THE_BOOK: self.reaches_lv(),
            Needs.A_BOOK_THERE: self.reaches_lv(),
            Needs.THE_PROPERTY: self.reaches_lv() and not self.tables,
            Needs.NO_LIMIT: not (self.tables or self.properties),
            Needs.SIFTED_BY_PROPERTY: not self.tables,
        }.get(needs, True)


UNLIMITED = Limit("none")
OWN_PROPERTY = Limit("own property", properties=("lv",))
BOTH_LIMITS = Limit("books of both, at the other property", tables=("BAC-1", "RENO-1", CAGE_ID), properties=("reno",))
LIMITS = [
    UNLIMITED,
    OWN_PROPERTY,
    Limit("own books", tables=("BAC-1", CAGE_ID)),
    Limit("other property", properties=("reno",)),
    Limit("other table", tables=("RENO-1",)),
    BOTH_LIMITS,
]


@pytest.fixture
def books(casino):
    """Something of `lv` in every list, beside another property's own."""
    casino.add_property("reno")
    casino.add_table("RENO-1", property="reno")
    casino.add_cage()
    casino.move_at_cage("deposit", "76543", "cash", "Hidden")
    casino.hand(BANKER_WINS, wager("banker", "76543", "Hidden", paid="1"), dealer="Unseen", at=at())
    casino.hand(PLAYER_WINS, wager("player", "76543", "Hidden"), dealer="Unseen")
    for _ in range(FEWEST_SHOES):
        casino.record("shoes", carry=True)
        casino.hand(PLAYER_WINS, wager("tie", "20", "Unseen"))
    casino.hand(BANKER_WINS, wager("banker", "20", "Hidden"), table="RENO-1", at=at())
    casino.post("/v1/groups", {"id": "lv-group", "currency": "USD", "properties": ["lv"]}, "admin")
    casino.add_person("lv-person", "terminal", properties=["lv"])
    casino.key("lv-person", ["terminal"], properties=["lv"])
    look_for_alerts(casino.database, "lv")
    number(casino)
    for role, limit in product(Role, LIMITS):
        casino.key(f"{role} {limit.name}", [role], limit.tables, limit.properties)
    return casino


@dataclass(frozen=True)
class Call:
    name: str
    method: str
    path: str
    query: dict
    body: dict | None
    filters: frozenset

    def send(self, casino, role, limit, **filters):
        body = self.body and self.body | BODIES_OF_ROLES.get((self.name, role), {})
        return casino.send(self.method, self.path, f"{role} {limit.name}", json=body, query_string=self.query | filters)


def calls():
    for path, item in openapi()["paths"].items():
        for method, operation in item.items():
            if method != "parameters":
                yield call_of(method, path, operation)


def call_of(method, path, operation):
    name = re.sub("^download_", "get_", operation["operationId"])
    filters = {each["name"]: each.get("required") for each in operation.get("parameters", []) if each["in"] == "query"}
    query = {each: VALUES.get(each, "1") for each, required in filters.items() if required}
    if path.endswith("/file"):
        query["format"] = "csv"
    body = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example")
    filled = re.sub(r"\{(\w+)\}", lambda part: VALUES.get(part[1], "1"), path)
    return Call(name, method.upper(), filled, query, body and body | BODIES.get(name, {}), frozenset(filters))


def test_each_route_has_its_line_and_the_document_names_the_same_roles():
    assert {call.name for call in calls()} == ROUTES.keys(), "See tests/access/routes.py."
    for item in openapi()["paths"].values():
        for operation in (item[method] for method in item.keys() - {"parameters"}):
            roles, needs = ROUTES[re.sub("^download_", "get_", operation["operationId"])]
            documented = {role for scheme in operation.get("security", []) for role in scheme["key"]}
            assert documented == (set() if needs is Needs.NO_KEY else roles), operation["operationId"]


def test_only_the_ways_in_answer_without_a_live_key(api):
    for call in calls():
        if ROUTES[call.name][1] is not Needs.NO_KEY:
            for header in (None, "Bearer pb_wrong", "Bearer pb_s_wrong", f"Basic {api.key('admin')}"):
                response = api.send(call.method, call.path, None, headers={"Authorization": header})
                assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer"), call


def test_each_role_under_each_limit_is_let_in_just_where_its_line_says(books):
    wrong = []
    for call, role, limit in product(calls(), Role, LIMITS):
        roles, needs = ROUTES[call.name]
        if needs is Needs.NO_KEY or (role not in roles and limit is not UNLIMITED):
            continue
        names_another = "property" in call.query and limit.properties and not limit.tables and not limit.reaches_lv()
        answer = call.send(books, role, limit)
        allowed = role in roles and limit.has(needs) and not names_another
        if answer.status_code in (401, 500) or (answer.status_code != 403) != allowed:
            wrong.append((call.name, role.value, limit.name, answer.status_code))
    assert not wrong, "\n".join(map(str, wrong))


def test_no_list_feed_or_download_shows_anything_from_outside_the_limit(books):
    outsiders = [limit for limit in LIMITS if not limit.reaches_lv()]
    for call in calls():
        roles, needs = ROUTES[call.name]
        if needs not in (Needs.SIFTED, Needs.SIFTED_BY_PROPERTY):
            continue
        asked = [{}, *({name: VALUES[name]} for name in call.filters & {"property", "table"})]
        for role, limit, filters in product(sorted(roles), outsiders, asked):
            answer = call.send(books, role, limit, **filters)
            if answer.status_code < 400:
                assert not OF_LV.search(shown(answer, call.query | filters)), (call, role, limit, filters)
            if "property" in filters and not limit.tables:
                assert answer.json["code"] == "property_not_allowed", (call, role)
        insider = call.send(books, min(roles), OWN_PROPERTY)
        assert OF_LV.search(shown(insider, call.query)), f"{call} would show nothing to anyone: {insider.text}"


def shown(answer, asked):
    """The answer, without the filters that it only repeats, or the limit that a key of the other property was given."""
    if not answer.is_json:
        return answer.text
    told = {name: value for name, value in answer.json.items() if asked.get(name) != value}
    return str(told).replace(str(list(BOTH_LIMITS.tables)), "")
