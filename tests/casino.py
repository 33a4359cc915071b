"""A client for tests. It checks every answer against the OpenAPI document."""

from datetime import date
from functools import cache
from itertools import count

from jsonschema_rs import Draft202012Validator

from service.access.keys import create_key
from service.api.app import create_app
from service.books.actors import Role
from service.reports.days import closing
from service.store.database import Database

BANKER_WINS = {"player": ["4H", "KS", "2C"], "banker": ["7D", "QC"]}
PLAYER_WINS = {"player": ["9H", "KS"], "banker": ["3D", "4C"]}
TIE = {"player": ["KH", "7S"], "banker": ["QD", "7C"]}

PASSWORD = "a natural nine wins"
NIGHT = "2026-07-04"
CAGE_ID = "lv/cages/USD"
CAGE = f"/v1/properties/{CAGE_ID}"


def at(clock="21:00", day=NIGHT):
    """A moment in Las Vegas, in summer."""
    return f"{day}T{clock}:00-07:00"


def wager(bet, amount, patron="P1", **more):
    return {"patron": patron, "bet": bet, "amount": amount, **more}


def part(document, *names):
    return tuple(document[name] for name in names)


def report_path(period):
    kind = "quarterly" if "Q" in period else {4: "annual", 7: "monthly"}.get(len(period), "daily")
    return f"reports/{kind}/{period}"


@cache
def _app():
    """One app serves every test, since declaring the routes is the slow part."""
    return create_app(Database("postgresql://unused"))


@cache
def openapi():
    return _app().test_client().get("/openapi.json").json


@cache
def _validator(endpoint, method, status):
    operation = next(
        item[method]
        for item in openapi()["paths"].values()
        if item.get(method, {}).get("operationId") == endpoint.rpartition(".")[2]
    )
    if status >= 400:
        schema = {"$ref": "#/components/schemas/Problem"}
    else:
        schema = operation["responses"][str(status)]["content"]["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": openapi()["components"]}, validate_formats=True)


class Casino:
    def __init__(self, database):
        self.database = database
        self.app = _app()
        self.app.extensions["pitbook.database"] = database
        self._keys = {}
        self._idempotency_keys = count(1)

    def key(self, name, roles=None, tables=None, properties=None):
        """The key of this name. A name that is a role has that role."""
        if name not in self._keys:
            given = list(map(Role, roles or [name]))
            self._keys[name] = create_key(self.database, "test", name, given, tables, properties=properties)[1]
        return self._keys[name]

    def add_person(self, name, *roles, by="admin", status=201, **more):
        return self.post("/v1/people", {"name": name, "roles": roles, "password": PASSWORD, **more}, by, status)

    def sign_in(self, name, password=PASSWORD, status=201, known_as=None):
        """From then on, a request `by` that name carries the session's token."""
        answer = self.post("/v1/sessions", {"name": name, "password": password}, None, status)
        if "token" in answer:
            self._keys[known_as or name] = answer["token"]
        return answer

    def send(self, method, path, by, key=None, headers=None, **options):
        """The raw response. A POST gets a new idempotency key unless one is given."""
        sent = {"Idempotency-Key": key or f"key-{next(self._idempotency_keys)}"}
        if by is not None:
            sent["Authorization"] = f"Bearer {self.key(by)}"
        self.app.extensions["pitbook.database"] = self.database
        headers = {name: value for name, value in (sent | (headers or {})).items() if value is not None}
        response = self.app.test_client().open(path, method=method, headers=headers, buffered=True, **options)
        adapter = self.app.url_map.bind("")
        if response.is_json and path.startswith("/v1") and adapter.test(response.request.path, method):
            endpoint, _ = adapter.match(response.request.path, method)
            _validator(endpoint, method.lower(), response.status_code).validate(response.json)
        return response

    def get(self, path, by="auditor", status=200, **query):
        response = self.send("GET", path, by, query_string={name.rstrip("_"): value for name, value in query.items()})
        assert response.status_code == status, response.text
        return response.json if response.is_json else response

    def post(self, path, body=None, by="terminal", status=201, key=None):
        response = self.send("POST", path, by, key, json=body)
        assert response.status_code == status, response.text
        return response.json

    def patch(self, path, by="admin", status=200, **body):
        response = self.send("PATCH", path, by, json={name.rstrip("_"): value for name, value in body.items()})
        assert response.status_code == status, response.text
        return response.json

    def every(self, path, by="auditor", **query):
        """The items of every page."""
        page = self.get(path, by, **query)
        items = page["items"]
        while page["next"]:
            page = self.get(path, by, **query, cursor=page["next"])
            items += page["items"]
        return items

    def add_property(self, name="lv", **more):
        body = {"id": name, "timezone": "America/Los_Angeles", "opens_on": "2025-01-01", **more}
        return self.post("/v1/properties", body, "admin")

    def add_table(self, name, game="punto_banco", currency="USD", property="lv", **rules):
        body = {"id": name, "property": property, "game": game, "currency": currency, "rules": rules}
        return self.post("/v1/tables", body, "admin")

    def add_cage(self, currency="USD", opens_at="2026-01-01T06:00:00-08:00", property="lv"):
        return self.post(f"/v1/properties/{property}/cages", {"currency": currency, "opens_at": opens_at}, "admin")

    def at_cage(self, route, by="cage", status=201, key=None, **body):
        return self.post(f"{CAGE}/{route}", body, by, status, key)

    def move_at_cage(self, movement, amount, tender=None, patron="P1", **more):
        return self.at_cage("movements", type=movement, amount=amount, tender=tender, patron=patron, **more)

    def record(self, route, by="terminal", status=201, key=None, table="BAC-1", **body):
        return self.post(f"/v1/tables/{table}/{route}", body, by, status, key)

    def hand(self, cards, *wagers, **more):
        return self.record("hands", **cards, wagers=list(wagers), **more)

    def void(self, entry, by="supervisor", **more):
        route = f"entries/{entry['seq']}/void"
        if entry["table"] == CAGE_ID:
            return self.at_cage(route, by, reason="A mistake", **more)
        return self.record(route, by, table=entry["table"], reason="A mistake", **more)

    def tabs(self, table="BAC-1"):
        return {tab["patron"] or tab["seat"]: tab["balance"] for tab in self.every(f"/v1/tables/{table}/commission")}

    def journal(self, table="BAC-1"):
        return self.every(f"{CAGE}/entries" if table == CAGE_ID else f"/v1/tables/{table}/entries")

    def close_days(self, through=None):
        """Do the workers' job here and now: for every ended day, or only for those up to `through`."""
        last = date.fromisoformat(through) if through else date.max
        while due := [work for work in closing.work_due(self.database) if work[1] <= last]:
            for work in due:
                closing.build_day(self.database, *work)

    def report(self, period=NIGHT, property="lv", **query):
        return self.get(f"/v1/properties/{property}/{report_path(period)}", "finance", **query)

    def totals(self, period=NIGHT, **query):
        (row,) = self.report(period, **query)["totals"]
        return row

    def lock(self, period, status=201, property="lv"):
        return self.post(f"/v1/properties/{property}/{report_path(period)}/lock", None, "finance", status)
