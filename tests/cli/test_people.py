import json

from tests.casino import PASSWORD


def test_a_person_is_added_limited_given_a_new_password_and_disabled(pitbook, casino):
    def people(*arguments, **options):
        return json.loads(pitbook("people", *arguments, "--json", **options).stdout)

    added = people("add", "d17", "--role=terminal", "--property=lv", typed=f" {PASSWORD} \r\n")
    assert (added["roles"], added["properties"], added["disabled"]) == (["terminal"], ["lv"], False)
    casino.sign_in("d17", PASSWORD, status=401)
    casino.sign_in("d17", f" {PASSWORD} ")

    people("change", "d17", "--role=supervisor", "--all-properties", "--table=BAC-1")
    assert casino.get("/v1/me", "d17") == {"name": "d17", "roles": ["supervisor"], "tables": ["BAC-1"]}

    people("password", "d17", typed=f"{PASSWORD}\n")
    assert casino.send("GET", "/v1/me", "d17").json["code"] == "session_ended"

    people("disable", "d17")
    casino.sign_in("d17", status=401)
    assert pitbook("people", "list").stdout.split("d17")[1].split()[:2] == ["supervisor", "BAC-1"]
    assert "disabled" in pitbook("people", "list").stdout
    people("enable", "d17")
    casino.sign_in("d17")
    assert [person["name"] for person in people("list")["items"]] == ["d17"]


def test_what_cannot_be_done_says_why_and_adds_nobody(pitbook, casino):
    def refusal(*arguments, typed=PASSWORD):
        return pitbook("people", *arguments, status=2, typed=typed).stderr

    assert "from 12 to 256 characters, not 5" in refusal("add", "d17", "--role=terminal", typed="short")
    assert "'reno'" in refusal("add", "d17", "--role=terminal", "--property=reno")
    assert "no person named 'd17'" in refusal("disable", "d17")
    assert "Say what to change" in refusal("change", "d17")
    assert "not both" in refusal("change", "d17", "--table=BAC-1", "--all-tables")
    assert casino.every("/v1/people") == []
