import re

import pytest

from tests.casino import NIGHT, TIE, openapi, wager

ROLES = ("terminal", "supervisor", "finance", "auditor", "admin")
SAMPLES = {"table": "BAC-1", "property": "lv", "day": NIGHT, "month": "2026-07", "quarter": "2026-Q3"}


def operations():
    for path, item in openapi()["paths"].items():
        for method, operation in item.items():
            if method != "parameters" and path.startswith("/v1"):
                yield method.upper(), re.sub(r"\{(\w+)\}", lambda name: SAMPLES.get(name[1], "1"), path), operation


def test_nothing_below_v1_answers_without_a_live_key(casino):
    for method, path, _ in operations():
        for header in (None, "Bearer pb_wrong", f"Basic {casino.key('admin')}"):
            response = casino.send(method, path, None, headers={"Authorization": header})
            assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer"), path


@pytest.mark.parametrize("path", ["/healthz", "/readyz", "/openapi.json", "/docs", "/docs/assets/swagger-ui-bundle.js"])
def test_health_and_docs_need_no_key(api, path):
    assert api.send("GET", path, None).status_code == 200


def test_an_auditor_reads_everything_and_changes_nothing(casino):
    for method, path, _ in operations():
        refused = casino.send(method, path, "auditor").status_code == 403
        assert refused == (method != "GET" and path != "/v1/deal"), (method, path)


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [
        ("POST", "tables/BAC-1/hands", {"terminal", "supervisor"}),
        ("POST", "tables/BAC-1/batch", {"terminal", "supervisor"}),
        ("POST", "tables/BAC-1/shifts", {"supervisor"}),
        ("POST", "tables/BAC-1/shifts/1/close", {"supervisor"}),
        ("POST", "tables/BAC-1/shifts/1/count", {"finance"}),
        ("POST", "tables/BAC-1/rules", {"supervisor", "admin"}),
        ("POST", "tables", {"admin"}),
        ("POST", "properties", {"admin"}),
        ("POST", "keys", {"admin"}),
        ("POST", f"properties/lv/reports/daily/{NIGHT}", {"finance"}),
        ("POST", "properties/lv/reports/quarterly/2199-Q1/lock", {"finance"}),
        ("POST", "properties/lv/reports/annual/2199/lock", {"finance"}),
        ("GET", f"properties/lv/reports/daily/{NIGHT}", {"finance", "auditor"}),
        ("GET", "properties/lv/trial-balance", {"finance", "auditor"}),
        ("GET", "exceptions", {"supervisor", "finance", "auditor"}),
        ("GET", "tables/BAC-1/entries", {"terminal", "supervisor", "finance", "auditor"}),
        ("GET", "keys", {"admin", "auditor"}),
    ],
)
def test_each_role_may_do_only_its_own_work(casino, method, path, allowed):
    assert {role for role in ROLES if casino.send(method, f"/v1/{path}", role).status_code != 403} == allowed


def test_a_key_limited_to_other_tables_sees_nothing_of_this_one(casino):
    casino.add_table("BAC-2")
    casino.key("limited", ROLES, ["BAC-2"])
    for table in ("BAC-1", "BAC-2"):
        casino.hand(TIE, table=table)
    for method, path, _ in operations():
        if "/BAC-1" in path or "/reports/" in path or "trial-balance" in path:
            assert casino.send(method, path, "limited").status_code == 403, path
    assert [hand["table"] for hand in casino.every("/v1/hands", "limited")] == ["BAC-2"]
    assert [table["id"] for table in casino.every("/v1/tables", "limited")] == ["BAC-2"]
    casino.get("/v1/hands", "limited", 403, table="BAC-1")
    casino.post("/v1/keys", {"name": "wider", "roles": ["admin"]}, "limited", 403)


def test_no_route_shows_a_limited_key_anything_of_another_property(casino):
    secrets = {"name": "Hidden", "cash_threshold": "7654.00", "account_codes": {"tray": "SECRET-1"}}
    assert casino.send("PATCH", "/v1/properties/lv", "admin", json=secrets).status_code == 200
    casino.hand(TIE, wager("tie", "25", "1"), dealer="Unseen")
    casino.add_property("reno")
    casino.add_table("RENO-1", property="reno")
    casino.key("limited", ROLES, ["RENO-1"])
    for method, path, operation in operations():
        takes_property = any(each["name"] == "property" for each in operation.get("parameters", []))
        for query in ({}, {"property": "lv"})[: 1 + takes_property]:
            answer = casino.send(method, path, "limited", query_string=query)
            shown = answer.text if answer.status_code < 400 else ""
            assert not re.search("Hidden|7654\\.00|SECRET-1|Unseen|BAC-1", shown), path
    assert [each["id"] for each in casino.every("/v1/properties", "limited", limit=1)] == ["reno"]
    assert casino.get("/v1/properties/reno", "limited")["id"] == "reno"
    assert {casino.get(f"/v1/properties/{name}", "limited", 403)["code"] for name in ("lv", "none")} == {
        "table_not_allowed"
    }


def test_a_key_for_a_table_that_does_not_exist_is_made_with_a_warning(casino):
    body = {"name": "pit", "roles": ["terminal"], "tables": ["BAC-1", "BAC1"]}
    (warning,) = casino.post("/v1/keys", body, "admin")["warnings"]
    assert "no table 'BAC1'" in warning
    assert casino.post("/v1/keys", body | {"name": "other", "tables": ["BAC-1"]}, "admin")["warnings"] == []


def test_a_rotation_shows_how_to_revoke_one_key_and_says_when_both_went(casino):
    old, new = (casino.post("/v1/keys", {"name": "pit", "roles": ["terminal"]}, "admin") for _ in range(2))
    assert f"DELETE /v1/keys/pit?id={old['id']}" in new["warnings"][0]
    (warning,) = casino.send("DELETE", "/v1/keys/pit", "admin").json["warnings"]
    assert f"were revoked (ids {old['id']}, {new['id']})" in warning


def test_a_revoked_key_stops_at_once_even_for_a_replay(casino):
    casino.hand(TIE, key="k")
    assert casino.send("DELETE", "/v1/keys/terminal", "admin").json["items"][0]["revoked_by"] == "admin"
    casino.hand(TIE, key="k", status=401)


def test_only_a_keys_hash_is_stored(casino, owner):
    secret = casino.post("/v1/keys", {"name": "new", "roles": ["auditor"]}, "admin")["key"]
    assert len(bytes.fromhex(secret.removeprefix("pb_"))) == 32
    assert owner.execute("SELECT name FROM keys WHERE digest = sha256(%s)", [secret.encode()]).fetchall() == [("new",)]
    assert secret[3:] not in str(owner.execute("SELECT keys::text FROM keys").fetchall())
