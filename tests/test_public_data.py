"""Hand logs and worked examples from outside the project, against the figures that came with them."""

import json
from collections import Counter
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from tests.events.feed import number
from tests.imports.forms import SAME_HANDS, SAME_TOTALS, rows_of
from tests.imports.logs import Importer, totals

SHARED = Path(__file__).resolve().parents[2] / "shared"
EXAMPLE_TOTALS = {"hands": 16, "wagers": 32, "handle": "26770.00", "win": "-16146.62", "rejected": []}


def read(name):
    if not (SHARED / name).is_file():
        pytest.skip(f"there is no {name} beside the project")
    return (SHARED / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("form", SAME_TOTALS)
def test_the_example_log_gives_its_totals_in_every_form(tmp_path, form):
    result = Importer(tmp_path)(SAME_TOTALS[form](rows_of(read("examples/hands.csv"))), "--dry-run")
    assert totals(result) == EXAMPLE_TOTALS
    assert result["outcomes"] == {"banker": 9, "player": 4, "tie": 3}


def test_the_example_log_is_booked_once_whatever_forms_it_comes_in(tmp_path, environment, casino):
    clean, load = read("examples/hands.csv"), Importer(tmp_path, environment, ["--table", "BAC-1"])
    assert load(clean)["added"] == 16
    assert {load(save(rows_of(clean)))["added"] for save in SAME_HANDS.values()} == {0}
    days = [casino.totals(day) for day in ("2026-07-14", "2026-07-15")]
    assert sum(day["hands"] for day in days) == 16
    assert sum(int(day["win"].replace(".", "")) for day in days) == -1614662


def test_each_example_of_a_kind_of_log_gives_its_figures(tmp_path):
    for name, expected in json.loads(read("examples/logs/expected.json")).items():
        log, total = (SHARED / "examples/logs" / name).read_bytes(), Importer(tmp_path, options=["--dry-run"])
        expected.pop("may_ask", None)
        if needs := expected.pop("needs", []):
            assert needs[0] in total(log, status=1)["rejected"][0]["detail"], name
        result = total(log, *needs)
        assert {figure: result[figure] for figure in expected} == expected, name


def assert_holds(answer, expected):
    if isinstance(expected, dict):
        assert set(expected.get("flags", [])) <= set(answer.get("flags", []))
        for name in expected.keys() - {"flags"}:
            assert_holds(answer[name], expected[name])
    elif isinstance(expected, list):
        for given, wanted in zip(answer, expected, strict=True):
            assert_holds(given, wanted)
    else:
        assert answer == expected


@pytest.mark.parametrize("example", ["night", "shift", "mistakes", "round", "trip", "trip revenue"])
def test_a_worked_example_gives_its_figures(api, example):
    named = {}
    for step in [step for name in example.split() for step in json.loads(read(f"examples/{name}.json"))]:
        api.key(step["as"], [step["as"].partition(":")[0]])
        if "post" in step:
            answer = api.post(step["post"].format(**named), step["body"], step["as"], step["status"])
            named[step.get("name", "")] = answer.get("seq")
        else:
            api.close_days("2026-09-30")
            number(api)
            path, _, query = step["get"].partition("?")
            answer = api.get(path, step["as"], 409 if "code" in step["expect"] else 200, **dict(parse_qsl(query)))
        assert_holds(answer, step["expect"])


def test_a_live_dealer_feed_has_its_unsound_hands_found(tmp_path):
    """The rows come from github.com/jackchang1025/baccarat (Apache-2.0)."""
    columns = ["--map", "cards=result", "--map", "outcome=transformationResult"]
    result = Importer(tmp_path)(read("data/live_hands.csv"), "--dry-run", *columns, status=1)
    assert (result["hands"], result["outcomes"]) == (293, {"banker": 136, "player": 132, "tie": 25})
    assert Counter(row["code"] for row in result["rejected"]) == {"drawing_rules": 6, "outcome_mismatch": 16}
