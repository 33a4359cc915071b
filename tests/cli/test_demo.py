import json
import re
import shlex

from service.cli import demo
from service.seals.signing import configured_key


def test_the_demo_locks_a_sound_quarter_and_its_curl_line_records_a_hand(api, pitbook, monkeypatch, capsys):
    monkeypatch.setattr(demo, "_NIGHTS_IN_ALL", 12)
    monkeypatch.setattr(demo, "_SHARE_ABROAD", 1)
    first = demo.seed(api.database)
    journals = [table["hash"] for table in api.every("/v1/tables")]
    second = demo.seed(api.database)
    assert [table["hash"] for table in api.every("/v1/tables")] == journals
    assert second.keys != first.keys

    api.close_days(str(second.quarter.last))
    demo.present(api.database, second, "http://pitbook", configured_key())
    printed = capsys.readouterr().out
    api.sign_in("demo-finance", first.password, status=401)
    api.sign_in("demo-finance", re.search(r"with the password (\S+)", printed)[1], known_as="finance")
    assert api.report(second.quarter.name, "demo")["status"] == "locked"
    trip = api.get("/v1/properties/demo/cages/USD/trips/T2")
    assert (trip["turnover"], trip["difference"]) == (trip["volume"], "0.00")
    assert f"{second.quarter.last:%Y-%m}" in trip["charged"]
    pack = api.get(f"/v1/groups/demo-group/reports/quarterly/{second.quarter.name}")
    assert (pack["status"], {row["currency"] for row in pack["rates"]}) == ("locked", {"HKD"})
    assert [row["coverage"] for row in pack["comparison"]] == ["full", "loaded", "loaded", "full"]
    assert [row["tax"] for row in api.report(second.quarter.name, "demo-macau")["taxes"]] == ["gaming", "levies"]
    demo.present(api.database, second, "http://pitbook", configured_key())  # As at a second start.

    _, url, *options = shlex.split(re.search(r"curl .*/hands .*", printed)[0])
    headers = dict(header.split(": ") for header in options[1:-2:2])
    answer = api.send("POST", url.removeprefix("http://pitbook"), None, headers=headers, data=options[-1])
    assert (answer.status_code, answer.json["win"]) == (201, "-475.00")
    assert json.loads(pitbook("verify", "--json", "--processes=1").stdout)["faults"] == []
