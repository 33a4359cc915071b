import pytest

from tests.casino import TIE


@pytest.mark.parametrize("path", ["/healthz", "/readyz", "/openapi.json", "/docs", "/docs/assets/swagger-ui-bundle.js"])
def test_health_and_docs_need_no_key(api, path):
    assert api.send("GET", path, None).status_code == 200


def test_a_key_limited_to_a_table_lists_that_table_and_its_property_alone(casino):
    casino.add_property("reno")
    for table in ("RENO-1", "RENO-2"):
        casino.add_table(table, property="reno")
        casino.hand(TIE, table=table)
    casino.key("limited", ["auditor"], ["RENO-1"])
    assert [hand["table"] for hand in casino.every("/v1/hands", "limited")] == ["RENO-1"]
    assert [table["id"] for table in casino.every("/v1/tables", "limited")] == ["RENO-1"]
    assert [each["id"] for each in casino.every("/v1/properties", "limited", limit=1)] == ["reno"]
    for path in ("/v1/properties/lv", "/v1/properties/none", "/v1/hands?table=RENO-2"):
        assert casino.send("GET", path, "limited").json["code"] == "table_not_allowed"


def test_a_key_stops_when_it_expires_and_the_log_says_so(api, owner):
    body = {"name": "visit", "roles": ["auditor"], "expires_at": "2020-01-01T00:00:00Z"}
    assert api.post("/v1/keys", body, "admin", 422)["errors"][0]["pointer"] == "/expires_at"
    bearer = {
        "Authorization": "Bearer " + api.post("/v1/keys", body | {"expires_at": "2199-01-01T00:00Z"}, "admin")["key"]
    }
    assert api.send("GET", "/v1/me", None, headers=bearer).status_code == 200
    owner.execute(
        "ALTER TABLE keys DISABLE TRIGGER append_only; UPDATE keys SET expires_at = now() WHERE name = 'visit'"
    )
    assert api.send("GET", "/v1/me", None, headers=bearer).json["code"] == "key_expired"
    assert [line["action"] for line in api.every("/v1/key-log", name="visit")] == ["created", "expired"]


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
