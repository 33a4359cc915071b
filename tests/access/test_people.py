import pytest

from service.access.welcome import new_welcome_token
from tests.casino import PASSWORD, TIE, wager


def log(casino, name):
    return [(line["action"], line["actor"]) for line in casino.every("/v1/key-log", name=name)]


def test_a_person_signs_in_and_entries_name_them(casino):
    added = casino.add_person("d17", "terminal", properties=["lv"])
    casino.sign_in("d17")
    assert casino.hand(TIE, by="d17")["actor"] == "d17"
    assert casino.get("/v1/me", "d17") == {"name": "d17", "roles": ["terminal"], "tables": None, "properties": ["lv"]}
    assert casino.every("/v1/people") == [added] == [casino.get("/v1/people/d17")]


def test_a_person_and_a_key_of_one_name_are_not_each_others_second_person(casino):
    hand = casino.hand(TIE, wager("tie", "25"), by="supervisor")
    for name in ("supervisor", "s2"):
        casino.add_person(name, "supervisor")
        casino.sign_in(name)
    assert casino.void(hand, by="supervisor", status=403)["code"] == "second_person_required"
    assert casino.void(hand, by="s2")["actor"] == "s2"


@pytest.mark.parametrize("name", ["D17", "\uff44\uff11\uff17", "d\u200b17", "d17", "Old-Key", "Pitbook"])
def test_a_name_that_looks_like_another_is_refused(api, name):
    api.add_person("d17", "terminal")
    api.key("old-key", ["terminal"])
    assert api.add_person(name, "terminal", status=409)["code"] == "name_taken"


def test_a_key_may_not_look_like_a_person_either(api):
    api.add_person("d17", "supervisor")
    assert api.post("/v1/keys", {"name": "D17", "roles": ["supervisor"]}, "admin", 409)["code"] == "name_taken"


def test_a_password_has_twelve_characters_and_only_its_hash_is_stored(api, owner):
    refused = api.add_person("d17", "terminal", password="x" * 11, status=422)
    assert refused["errors"] == [
        {"pointer": "/password", "detail": "A password has from 12 to 256 characters, not 11."}
    ]
    api.add_person("d17", "terminal", password="twelve chars")
    token = api.sign_in("d17", "twelve chars")["token"]
    stored = str(owner.execute("SELECT people::text, sessions::text FROM people, sessions").fetchall())
    assert "$argon2id$" in stored
    assert "twelve chars" not in stored
    assert token[-64:] not in stored


def test_new_rights_hold_at_once_and_a_null_lifts_only_its_own_limit(casino):
    casino.add_table("BAC-2")
    casino.add_person("d17", "terminal", tables=["BAC-1"], properties=["lv"])
    casino.sign_in("d17")
    casino.hand(TIE, by="d17", table="BAC-2", status=403)
    changed = casino.patch("/v1/people/d17", tables=None, roles=None)
    assert (changed["roles"], changed["tables"], changed["properties"]) == (["terminal"], None, ["lv"])
    casino.hand(TIE, by="d17", table="BAC-2")
    casino.patch("/v1/people/d17", roles=["auditor"])
    casino.hand(TIE, by="d17", status=403)


def test_disabling_a_person_stops_their_sessions_their_password_and_their_keys(casino):
    casino.add_person("d17", "terminal")
    casino.key("d17", ["terminal"])
    casino.sign_in("d17", known_as="tablet")
    casino.patch("/v1/people/d17", disabled=True)
    assert [casino.get("/v1/me", by, 401)["code"] for by in ("tablet", "d17")] == ["session_ended", "person_disabled"]
    assert casino.sign_in("d17", status=401)["code"] == "wrong_password"

    casino.patch("/v1/people/d17", disabled=False)
    casino.get("/v1/me", "d17")
    casino.get("/v1/me", "tablet", 401)
    assert log(casino, "d17") == [
        ("person_added", "admin"),
        ("created", "test"),
        ("signed_in", "d17"),
        ("disabled", "admin"),
        ("session_ended", "admin"),
        ("sign_in_refused", "d17"),
        ("enabled", "admin"),
    ]


def test_a_limit_to_a_misspelt_property_is_refused(casino):
    refused = casino.add_person("d17", "terminal", properties=["LV"], status=422)
    assert (refused["code"], refused["errors"][0]["pointer"]) == ("unknown_property", "/properties")


def test_a_limit_to_a_property_takes_in_its_later_tables_and_cages(casino):
    casino.key("local", ["admin", "terminal", "cage"], properties=["lv"])
    casino.post("/v1/tables", {"id": "BAC-2", "property": "lv", "game": "punto_banco", "currency": "USD"}, "local")
    casino.post("/v1/properties/lv/cages", {"currency": "USD"}, "local")
    casino.hand(TIE, by="local", table="BAC-2")
    casino.move_at_cage("deposit", "100", "cash", by="local")


def test_a_group_takes_all_of_its_properties(casino):
    casino.add_property("reno")
    casino.post("/v1/groups", {"id": "corp", "currency": "USD", "properties": ["lv", "reno"]}, "admin")
    casino.key("one", ["finance"], properties=["lv"])
    casino.key("both", ["finance"], properties=["lv", "reno"])
    casino.get("/v1/groups/corp/rates", "one", 403)
    casino.get("/v1/groups/corp/rates", "both")
    assert [len(casino.every("/v1/groups", by)) for by in ("one", "both")] == [0, 1]


def test_an_administrator_of_one_property_gives_no_more_than_they_have(casino):
    casino.add_property("reno")
    casino.key("local", ["admin"], properties=["lv"])
    casino.key("controller", ["finance"])
    for limits in ({}, {"properties": ["lv", "reno"]}, {"tables": ["NOT-YET"]}):
        casino.post("/v1/keys", {"name": "wider", "roles": ["admin"], **limits}, "local", 403)
    casino.add_person("controller", "terminal", properties=["lv"], by="local", status=403)
    assert casino.send("DELETE", "/v1/keys/controller", "local").status_code == 404

    casino.add_person("d17", "terminal", tables=["BAC-1"], by="local")
    casino.patch("/v1/people/d17", "local", 403, tables=None)
    casino.key("d17", ["finance"])
    casino.patch("/v1/people/d17", "local", 403, disabled=True)


def first_administrator(api, token, status, password=PASSWORD):
    return api.post("/v1/first-administrator", {"token": token, "name": "a1", "password": password}, None, status)


def test_the_welcome_link_makes_one_administrator_once(api):
    replaced, token = new_welcome_token(api.database), new_welcome_token(api.database)
    assert first_administrator(api, replaced, 401)["code"] == "link_used"
    first_administrator(api, token, 422, password="short")
    assert first_administrator(api, token, 201)["roles"] == ["admin"]
    first_administrator(api, token, 401)
    assert new_welcome_token(api.database) is None
    api.sign_in("a1")
    api.post("/v1/properties", {"id": "lv", "timezone": "UTC"}, "a1")


def test_the_welcome_link_ends_with_its_day_or_with_an_admin_key(api, owner):
    token = new_welcome_token(api.database)
    owner.execute("UPDATE welcome_link SET expires_at = expires_at - interval '24 hours'")
    first_administrator(api, token, 401)
    token = new_welcome_token(api.database)
    api.key("admin")
    first_administrator(api, token, 401)
    assert new_welcome_token(api.database) is None
