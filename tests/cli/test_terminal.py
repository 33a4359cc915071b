import json


def test_a_character_that_reverses_a_line_never_reaches_the_terminal(pitbook, api):
    api.post("/v1/properties", {"id": "lv", "name": "Las\u202e Vegas", "timezone": "UTC"}, "admin")
    printed = pitbook("report", "daily", "lv", "today").stdout
    refused = pitbook("report", "daily", "lv", "today", "--section", "a\u202eb", status=2).stderr
    as_json = pitbook("report", "daily", "lv", "today", "--json").stdout
    assert "Las\\u202e Vegas" in printed
    assert "\u202e" not in printed + refused + as_json
    assert "Las\u202e Vegas" in json.loads(as_json).values()
