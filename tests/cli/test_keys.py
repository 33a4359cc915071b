import json


def who(api, key):
    return api.send("GET", "/v1/me", None, headers={"Authorization": f"Bearer {key}"})


def test_a_new_key_is_printed_alone_and_has_its_roles_and_tables(pitbook, casino):
    printed = pitbook("keys", "create", "pit", "--role", "terminal", "--role", "supervisor", "--table", "BAC-1").stdout
    (key,) = printed.splitlines()
    me = who(casino, key).json
    assert (me["name"], set(me["roles"]), me["tables"]) == ("pit", {"terminal", "supervisor"}, ["BAC-1"])


def test_a_key_is_rotated_by_revoking_the_old_one_by_id_and_no_list_shows_either(pitbook, api):
    old, new = (json.loads(pitbook("keys", "create", "pit", "--role=terminal", "--json").stdout) for _ in range(2))
    revoked = json.loads(pitbook("keys", "revoke", "pit", f"--id={old['id']}", "--json").stdout)["items"]
    assert [key["id"] for key in revoked] == [old["id"]]
    assert [who(api, key["key"]).status_code for key in (old, new)] == [401, 200]

    as_json, as_table = pitbook("keys", "list", "--json").stdout, pitbook("keys", "list").stdout
    assert [key["revoked_at"] is None for key in json.loads(as_json)["items"]] == [False, True]
    assert "terminal" in as_table
    assert not any(key["key"] in as_json + as_table for key in (old, new))


def test_warnings_go_to_stderr_so_that_a_script_still_reads_only_the_key(pitbook, api):
    first, second = (pitbook("keys", "create", "pit 1", "--role=terminal", "--table=BAC1") for _ in range(2))
    assert who(api, first.stdout.strip()).status_code == 200
    assert "There is no table 'BAC1'" in first.stderr
    assert "pitbook keys revoke 'pit 1' --id 1" in second.stderr
    assert "All 2 live keys named 'pit 1' were revoked" in pitbook("keys", "revoke", "pit 1").stderr
