import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families
from structlog.testing import capture_logs

from service.api.serving import admission, watching
from service.refusals import Unavailable
from tests.casino import TIE, at


def scrape(casino):
    families = text_string_to_metric_families(casino.get("/metrics").text)
    return {
        (sample.name, *sorted(sample.labels.values())): sample.value for family in families for sample in family.samples
    }


def test_metrics_count_hands_and_refusals_and_show_an_overdue_day(casino):
    before = scrape(casino)
    for _ in range(2):
        casino.hand(TIE, at=at(), key="once")
    casino.hand(TIE, outcome="banker", status=422)
    after = scrape(casino)
    grown = {name: value - before.get(name, 0) for name, value in after.items()}
    assert grown["pitbook_hands_total",] == 1
    assert grown["pitbook_refusals_total", "422", "outcome_mismatch"] == 1
    assert grown["pitbook_request_seconds_count", "POST /v1/tables/<id:table>/hands"] == 3
    assert before["pitbook_oldest_overdue_day_seconds", "lv"] == 0
    assert after["pitbook_oldest_overdue_day_seconds", "lv"] == pytest.approx(time.time() - 1783256400, abs=60)


def test_metrics_need_a_key(api):
    assert [api.send("GET", "/metrics", by).status_code for by in (None, "terminal", "admin")] == [401, 403, 200]


def test_a_request_keeps_the_id_that_it_came_with_and_no_log_line_has_a_key(casino, monkeypatch):
    key = casino.key("auditor")
    with capture_logs() as lines:
        monkeypatch.setattr(watching, "_log", watching.structlog.get_logger())
        kept = casino.send("GET", "/v1/tables", "auditor", headers={"X-Request-Id": "Root=1-67/89"})
        careless = casino.send("GET", f"/v1/tables/{key[:64]}?key={key}", "auditor", headers={"X-Request-Id": key[:64]})
    assert kept.headers["X-Request-Id"] == "Root=1-67/89"
    assert [line["status"] for line in lines] == [200, 422]
    assert "pb_" not in str(lines) + careless.headers["X-Request-Id"]


def test_past_the_bound_a_request_gets_503_but_health_and_metrics_still_answer(casino):
    gate = casino.app.extensions["pitbook.admission"]
    for _ in range(admission.MOST_IN_HAND):
        gate.enter()
    try:
        refused = casino.send("POST", "/v1/tables/BAC-1/hands", "terminal", json=TIE)
        assert {casino.send("GET", path, "admin").status_code for path in ("/healthz", "/readyz", "/metrics")} == {200}
    finally:
        for _ in range(admission.MOST_IN_HAND):
            gate.leave()
    assert (refused.status_code, refused.json["code"], refused.headers["Retry-After"]) == (503, "overloaded", "1")
    assert casino.hand(TIE)["seq"] == 2


def test_a_crowd_at_a_stuck_table_takes_no_connection_from_another(casino, owner):
    casino.add_table("BAC-2")
    casino.key("terminal")
    waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    with ThreadPoolExecutor(20) as pool, owner.transaction():
        owner.execute("SELECT FROM tables WHERE id = 'BAC-1' FOR UPDATE")
        crowd = [pool.submit(casino.send, "POST", "/v1/tables/BAC-1/hands", "terminal", json=TIE) for _ in range(20)]
        while not all(each.done() for each in crowd):
            casino.hand(TIE, table="BAC-2")
            owner.execute("SELECT pg_stat_clear_snapshot()")
            assert owner.execute(waiting).rowcount <= 2
            time.sleep(0.2)
    assert {(each.result().status_code, each.result().json["code"]) for each in crowd} == {(503, "busy")}
    assert casino.hand(TIE)["seq"] == 2


def test_a_turn_is_given_back_when_the_write_fails():
    gate = admission.Admission()
    with gate.turn_at("T"):
        for _ in range(100):
            with pytest.raises(Unavailable, match="from the write"), gate.turn_at("T"):
                raise Unavailable("busy", "from the write")
