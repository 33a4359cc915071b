from concurrent.futures import ThreadPoolExecutor

import pytest

from service.access import sessions
from service.access.people import PersonChange, change_person
from tests.casino import PASSWORD


@pytest.fixture
def api(api):
    api.add_person("d17", "terminal")
    return api


@pytest.fixture
def wait(owner):
    """Let minutes pass, for sessions and for wrong passwords."""

    def minutes(count):
        earlier = f"- interval '{count} minutes'"
        owner.execute(f"UPDATE sessions SET ends_at = ends_at {earlier}, expires_at = expires_at {earlier}")
        owner.execute(f"UPDATE password_attempts SET ends_at = ends_at {earlier}")

    return minutes


def actions(api):
    return sorted(line["action"] for line in api.every("/v1/key-log", name="d17"))


def guess(api, name):
    return api.send("POST", "/v1/sessions", None, json={"name": name, "password": "not the password"})


def test_a_name_is_taken_in_any_case_and_a_password_from_any_keyboard(api):
    api.patch("/v1/people/d17", password="caf\u00e9 au lait \uff11\uff12")
    api.sign_in(" D17", "cafe\u0301 au lait 12", known_as="tablet")
    assert api.get("/v1/me", "tablet")["name"] == "d17"


def test_wrong_passwords_are_throttled_alike_whether_or_not_the_name_exists(api, wait):
    known, unknown = ([guess(api, name) for _ in range(6)] for name in ("d17", "nobody"))
    assert [answer.status_code for answer in known] == [401] * 5 + [429]
    assert [answer.json["code"] for answer in known] == [answer.json["code"] for answer in unknown]
    assert known[0].json == unknown[0].json
    assert 0 < int(known[-1].headers["Retry-After"]) <= 15 * 60
    api.sign_in("D17", status=429)
    wait(15)
    api.sign_in("d17")
    assert actions(api) == ["person_added", *["sign_in_refused"] * 5, "signed_in"]
    assert "nobody" not in str(api.every("/v1/key-log"))


def test_guesses_made_at_once_are_all_counted_and_a_new_password_ends_the_wait(api):
    with ThreadPoolExecutor(8) as pool:
        statuses = sorted(answer.status_code for answer in pool.map(lambda _: guess(api, "d17"), range(8)))
    assert statuses == [401] * 5 + [429] * 3
    api.patch("/v1/people/d17", password="another long password")
    api.sign_in("d17", "another long password")


def test_a_session_ends_after_half_an_hour_without_use(api, wait):
    api.sign_in("d17")
    for _ in range(2):
        wait(25)
        api.get("/v1/me", "d17")
    wait(30)
    assert api.get("/v1/me", "d17", 401)["code"] == "session_ended"
    assert actions(api) == ["person_added", "session_expired", "signed_in"]


def test_a_session_ends_after_sixteen_hours_however_busy(api, wait):
    api.sign_in("d17")
    for _ in range(47):
        wait(20)
        api.get("/v1/me", "d17")
    wait(20)
    api.get("/v1/me", "d17", 401)


def test_signing_out_ends_that_session_alone(api):
    for device in ("tablet", "desk"):
        api.sign_in("d17", known_as=device)
    assert api.send("DELETE", "/v1/sessions/current", "tablet").status_code == 200
    api.get("/v1/me", "tablet", 401)
    api.get("/v1/me", "desk")
    assert actions(api) == ["person_added", "signed_in", "signed_in", "signed_out"]
    assert api.send("DELETE", "/v1/sessions/current", "admin").json["code"] == "not_a_session"


def test_changing_ones_password_takes_the_present_one_and_ends_every_session(api):
    for device in ("tablet", "desk"):
        api.sign_in("d17", known_as=device)
    change = {"password": "not the password", "new_password": "another long password"}
    assert api.post("/v1/me/password", change, "desk", 422)["code"] == "wrong_password"
    api.post("/v1/me/password", change | {"password": PASSWORD}, "desk", 200)
    assert [api.get("/v1/me", device, 401)["code"] for device in ("tablet", "desk")] == ["session_ended"] * 2
    api.sign_in("d17", status=401)
    api.sign_in("d17", "another long password")


@pytest.mark.parametrize("change", [PersonChange(disabled=True), PersonChange(password="another long password")])
def test_a_sign_in_that_is_overtaken_by_a_change_gets_no_session(api, monkeypatch, change):
    check_password = sessions.check_password

    def overtaken(*arguments):
        proof = check_password(*arguments)
        change_person(api.database, "admin", "d17", change)
        return proof

    monkeypatch.setattr(sessions, "check_password", overtaken)
    api.sign_in("d17", status=401)
