import json


def test_simulated_play_is_reported_and_a_second_run_adds_nothing(pitbook, api):
    arguments = "simulate", "trial", "--tables=1", "--days=1", "--hands=5"
    played = json.loads(pitbook(*arguments, "--json").stdout)
    (table,) = played["tables"]
    journal = api.journal(table)
    report = json.loads(pitbook("report", "daily", "trial", played["from"], "--json").stdout)
    standing = [entry for entry in journal if entry["kind"] == "hand" and "voided_by" not in entry]
    assert report["totals"][0]["hands"] == len(standing) > 0
    assert "trial" in pitbook(*arguments).stdout
    assert api.journal(table)[: len(journal)] == journal
    assert not [entry for entry in api.journal(table)[len(journal) :] if entry["gaming_day"] <= played["to"]]
