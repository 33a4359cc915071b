from concurrent.futures import ThreadPoolExecutor

from tests.casino import PLAYER_WINS, wager
from tests.faults.production import call, eventually
from tests.faults.standby import with_standby


def test_not_even_a_replay_is_acknowledged_until_the_standby_has_the_entry(production):
    """A commit whose wait is cut short stands on the primary alone, where a retry finds it."""

    def hand():
        body = {**PLAYER_WINS, "wagers": [wager("player", 10)]}
        return call("POST", api.port, "/v1/tables/BAC-1/hands", production.key, {"Idempotency-Key": "once"}, json=body)

    with with_standby(production) as pair, ThreadPoolExecutor() as pool:
        api = production.serve()
        production.open_property("BAC-1")
        production.post("/v1/tables/BAC-1/hands", **PLAYER_WINS, wagers=[])
        pair.standby.stop()
        first = pool.submit(hand)
        pair.terminate(*eventually(pair.awaiting_the_standby))
        assert first.result().status_code == 503

        retry = pool.submit(hand)
        eventually(lambda: retry.done() or pair.awaiting_the_standby())
        assert not retry.done()
        pair.standby.start()
        replayed = eventually(lambda: (answer := hand()).status_code == 201 and answer)
        assert "Idempotent-Replayed" in replayed.headers

        pair.fail_over()
        eventually(api.is_ready)
        assert production.every("/v1/tables/BAC-1/entries")[-1]["hash"] == replayed.json()["hash"]
