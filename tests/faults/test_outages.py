from tests.casino import PLAYER_WINS, wager
from tests.faults.production import call, eventually


def test_without_redis_hands_are_recorded_and_without_postgres_they_wait_for_it(production):
    api = production.serve()
    production.open_property("BAC-1")

    metrics = call("GET", api.port, "/metrics", production.key).text
    for status, code in ((500, "internal_error"), (503, "database_unavailable")):
        assert f'pitbook_refusals_total{{code="{code}",status="{status}"}} 0.0' in metrics  # So that the first shows.

    def hand(key):
        body = {**PLAYER_WINS, "wagers": [wager("player", 10)]}
        return call("POST", api.port, "/v1/tables/BAC-1/hands", production.key, {"Idempotency-Key": key}, json=body)

    production.servers.redis.kill()
    assert api.is_ready()
    first = hand("first").json()
    processes = api.processes()

    production.servers.postgres.kill()
    for refused in (hand("second"), call("GET", api.port, "/readyz")):
        assert (refused.status_code, refused.json()["code"]) == (503, "database_unavailable")
        assert refused.headers["Retry-After"].isdigit()
    assert call("GET", api.port, "/healthz").status_code == 200

    production.servers.postgres.start()
    eventually(api.is_ready)
    assert hand("first").json() == first
    assert hand("second").json()["seq"] == first["seq"] + 1
    assert api.processes() == processes
    assert production.key not in api.log.read_text()
