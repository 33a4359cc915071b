import json

import pytest
from click.testing import CliRunner

from service.cli.main import main
from tests.reports.test_groups import lock, rate, report, two_properties


class Auditor:
    """Has the public key, and the evidence of each property from June on."""

    def __init__(self, casino, environment, folder):
        self.casino, self.environment, self.folder = casino, environment, folder
        (folder / "key.pub").write_text(self.run("keys", "public").output)
        self.evidence = [self.export(name) for name in ("lv", "macau")]

    def run(self, *arguments, offline=False):
        environment = dict.fromkeys(self.environment, "nothing") if offline else self.environment
        return CliRunner().invoke(main, list(map(str, arguments)), env=environment, catch_exceptions=False)

    def export(self, name, first="2026-06-01"):
        path = self.folder / f"{name}-{first}.jsonl"
        assert self.run("export", name, "--from", first, "--to", "2026-07-31", "-o", path).exit_code == 0
        return path

    def check(self, document, *evidence, options=("--json",)):
        (self.folder / "corp.json").write_text(json.dumps(document), encoding="utf-8-sig")
        files = [f"--evidence={each}" for each in evidence or self.evidence]
        key = f"--public-key={self.folder / 'key.pub'}"
        return self.run("verify", self.folder / "corp.json", key, "--processes=1", *files, *options, offline=True)

    def faults(self, document, *evidence):
        return faults_of(self.check(document, *evidence))

    def faults_in_database(self, *options):
        return faults_of(self.run("verify", "--json", "--processes=1", *options))


def faults_of(result):
    faults = [f"{fault['property']}: {fault['detail']}" for fault in json.loads(result.stdout)["faults"]]
    assert result.exit_code == bool(faults)
    return faults


@pytest.fixture
def auditor(casino, environment, tmp_path):
    two_properties(casino)
    budget = {"basis": "budget", "month": "2026-07", "currency": "HKD", "figures": {"win": "4000"}}
    casino.post("/v1/properties/macau/comparatives", budget, "finance")
    rate(casino, "2026-06", "0.13")
    rate(casino, "2026-07", "0.125")
    for name in ("lv", "macau"):
        casino.lock("2026-07", property=name)
    lock(casino, "2026-06")
    lock(casino, "2026-07")
    return Auditor(casino, environment, tmp_path)


def test_a_groups_report_is_worked_out_again_from_its_properties_evidence(auditor):
    july = report(auditor.casino, "2026-07")
    found = json.loads(auditor.check(july).stdout)
    assert (found["ok"], found["unchecked"]) == (True, ["2025-07"])
    # 500 + (2,000.10 x 0.125 = 250.01) - (800.04 x 0.125 = 100.01)
    assert found["revenue"][0]["contribution"] == "650.00"
    assert "650.00" in auditor.check(july, options=["--seal", july["seal"]["digest"]]).stdout
    assert auditor.check(july, options=["--seal", "0" * 16]).exit_code == 1
    whole = [auditor.export(name, "2025-07-01") for name in ("lv", "macau")]
    assert json.loads(auditor.check(july, *whole).stdout)["unchecked"] == []
    assert auditor.faults(report(auditor.casino, "2026-06")) == []
    assert auditor.faults_in_database("--seal", july["seal"]["digest"]) == []


def test_an_edited_report_or_the_wrong_evidence_is_named(auditor):
    july, (lv, macau) = report(auditor.casino, "2026-07"), auditor.evidence

    def edited(section, index, **cells):
        rows = [row | cells if place == index else row for place, row in enumerate(july[section])]
        return july | {section: rows}

    assert auditor.faults(edited("properties", 1, gaming_tax="1.00")) == [
        'corp: in properties, macau: gaming_tax is "1.00" and should be "100.01"'
    ]
    assert "budget: win is" in auditor.faults(edited("comparison", 3, win="1.00"))[0]
    assert "has 0 rows" in auditor.faults(july | {"bridge": None})[0]
    assert "signature" in auditor.faults(july | {"sealed_text": july["sealed_text"].replace("0.125", "0.126")})[0]
    june_lock = {name: report(auditor.casino, "2026-06")[name] for name in ("seal", "sealed_text")}
    assert auditor.faults(july | june_lock) == ["corp: the lock of 2026-06 does not cover 2026-07"]
    assert "not locked" in auditor.faults(report(auditor.casino, "2026-Q3"))[0]
    assert "not a group's report" in auditor.faults(auditor.casino.report("2026-07"))[0]

    assert auditor.faults(july, lv) == ["corp: it needs one evidence file of macau, and was given 0"]
    assert "must take in 2026-07-01" in auditor.faults(july, lv, auditor.export("macau", "2026-07-02"))[0]
    macau.write_text(macau.read_text().replace('"2000.10"', '"2000.11"'))
    assert auditor.faults(july)[0].startswith("macau")


def test_a_changed_rate_is_located_in_the_database_and_from_the_report(auditor, owner):
    owner.execute("ALTER TABLE group_rates DISABLE TRIGGER append_only")
    owner.execute(
        """UPDATE group_rates SET setting = jsonb_set(setting, '{value,average}', '"0.2"') WHERE number = 2"""
    )
    changed = 'has changed since the lock of 2026-07 sealed it: {}average is "0.2" and should be "0.125"'
    assert auditor.faults_in_database() == [f"corp: setting 2 (rate HKD, 2026-07) {changed.format('value.')}"]
    assert auditor.faults(report(auditor.casino, "2026-07")) == [
        f"corp: the rate of HKD for 2026-07 {changed.format('')}"
    ]


def test_a_changed_group_or_a_lost_lock_is_found(auditor, owner):
    digest = report(auditor.casino, "2026-07")["seal"]["digest"]
    for table in ("groups", "group_locks"):
        owner.execute(f"ALTER TABLE {table} DISABLE TRIGGER append_only")
    owner.execute("UPDATE groups SET definition = definition #- '{properties,0}'")
    assert "the group has changed since the lock of 2026-06 sealed it: properties" in auditor.faults_in_database()[0]
    owner.execute("DELETE FROM group_locks WHERE number = 1")
    assert auditor.faults_in_database() == ["corp: the group's lock 2 does not follow the one before it"]
    owner.execute("DELETE FROM group_locks")
    assert "no genuine seal" in auditor.faults_in_database("--seal", digest)[0]
