import json
import re
import shlex

from service.cli import demo
from service.seals.signing import configured_key
from service.simulate import casinos, vip_room


def test_the_demo_has_two_sound_quarters_and_what_it_says_to_try_works(api, pitbook, monkeypatch, capsys):
    shut, mondays = (0,) * 7, (2, 0, 0, 0, 0, 0, 0)
    monkeypatch.setattr(casinos, "_ROTA", dict.fromkeys(casinos._ROTA, shut) | {"BAC-1": mondays, "MAC-1": mondays})
    monkeypatch.setattr(vip_room, "_HANDS_A_NIGHT", 3)
    first = demo.seed(api.database)
    journals = [table["hash"] for table in api.every("/v1/tables")]
    second = demo.seed(api.database)
    assert [table["hash"] for table in api.every("/v1/tables")] == journals
    assert second.keys != first.keys

    demo.present(api.database, second, "http://pitbook", configured_key())
    printed = capsys.readouterr().out
    api.sign_in("demo-finance", first.password, status=401)
    api.sign_in("demo-finance", re.search(r"with the password (\S+)", printed)[1], known_as="finance")
    assert api.report(second.earlier.name, "demo")["status"] == "locked"
    assert api.get(f"/v1/groups/demo-group/reports/quarterly/{second.earlier.name}")["status"] == "locked"
    trip = api.get(f"/v1/properties/demo/cages/USD/trips/{vip_room.trip_over(second.earlier.last)}")
    assert (trip["turnover"], trip["difference"]) == (trip["volume"], "0.00")
    assert f"{second.earlier.last:%Y-%m}" in trip["charged"]
    assert (
        f"{second.quarter.last:%Y-%m}"
        in json.loads(pitbook(*re.search("cage trip .*", printed)[0].split(), "--json").stdout)["charged"]
    )
    pack = api.get(f"/v1/groups/demo-group/reports/quarterly/{second.quarter.name}")
    assert (pack["final"], {row["currency"] for row in pack["rates"]}) == (True, {"HKD"})
    assert [row["coverage"] for row in pack["comparison"]] == ["full", "full", "loaded", "full"]
    assert [row["tax"] for row in api.report(second.quarter.name, "demo-macau")["taxes"]] == ["gaming", "levies"]
    demo.present(api.database, second, "http://pitbook", configured_key())  # As at a second start.

    _, url, *options = shlex.split(re.search(r"curl .*/hands .*", printed)[0])
    headers = dict(header.split(": ") for header in options[1:-2:2])
    answer = api.send("POST", url.removeprefix("http://pitbook"), None, headers=headers, data=options[-1])
    assert (answer.status_code, answer.json["win"]) == (201, "-475.00")

    def post(job, path, body=None):
        headers = {"Authorization": f"Bearer {second.keys[job]}", "Idempotency-Key": f"{job}:{path}"}
        return api.send("POST", path, None, headers=headers, json=body)

    fill = post("supervisor", "/v1/tables/BAC-1/movements", {"type": "fill", "amount": "1000"}).json
    void = f"/v1/tables/BAC-1/entries/{fill['seq']}/void", {"reason": "Never came"}
    assert [post(job, *void).status_code for job in ("supervisor", "supervisor-2")] == [403, 201]
    limit = post("finance", "/v1/properties/demo/cages/USD/limits", {"patron": "P1", "limit": "1000"}).json
    void = f"/v1/properties/demo/cages/USD/entries/{limit['seq']}/void", {"reason": "Wrong patron"}
    assert [post(job, *void).status_code for job in ("finance", "finance-2")] == [403, 201]
    assert post("finance", re.search(r"http://pitbook(\S+/lock) ", printed)[1]).status_code == 201
    assert api.report(second.quarter.name, "demo")["status"] == "locked"
    flags = {flag for entry in api.every("/v1/exceptions") for flag in entry["flags"]}
    assert not flags & {"late", "no_shift", "turnover_mismatch", "over_credit_limit", "marker_overpaid"}
    assert json.loads(pitbook("verify", "--json", "--processes=1").stdout)["faults"] == []
