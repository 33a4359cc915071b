"""What a release's fixture holds beside its journals: finance's settings, a group, people, alerts and the feed."""

import pytest

from service.embedded.machine.ports import LOOPBACK
from service.events.alerts.watching import look_for_alerts
from service.events.webhooks.delivering import deliver
from tests.casino import BANKER_WINS, wager
from tests.compatibility.golden_play import play
from tests.events.feed import number
from tests.events.receivers import receiving

MONTHS = ("2026-07", "2026-08", "2026-09")
RATES = {"JPY": "0.0068", "EUR": "1.09", "COP": "0.00025"}


def play_with_the_office(casino):
    play(casino, before_the_locks=_settings)
    _group(casino)
    _people(casino)
    _alerts(casino)
    _feed(casino)


def _settings(casino):
    brackets = [{"up_to": "500", "rate": "0.035"}, {"rate": "0.0675"}]
    settings = {
        "taxes": {"id": "state", "from": MONTHS[0], "period": "month", "brackets": brackets},
        "other-revenue": {"month": MONTHS[0], "amount": "90000"},
        "comparatives": {"month": MONTHS[0], "basis": "budget", "figures": {"win": "9000", "net_revenue": "8500"}},
    }
    for route, body in settings.items():
        casino.post(f"/v1/properties/lv/{route}", {"currency": "USD", **body}, "finance")
    for route, alias, status in (("aliases", "P7", 201), ("aliases", "P6", 201), ("aliases/undo", "P6", 200)):
        casino.post(f"/v1/patrons/P3/{route}", {"alias": alias, "reason": "Known"}, "boss", status)


def _group(casino):
    casino.post("/v1/groups", {"id": "corp", "currency": "USD", "properties": ["lv"]}, "admin")
    for month in MONTHS:
        for currency, rate in RATES.items():
            body = {"month": month, "currency": currency, "average": rate, "closing": f"{rate}1"}
            casino.post("/v1/groups/corp/rates", body, "finance")
    casino.post("/v1/groups/corp/reports/quarterly/2026-Q3/lock", None, "finance")


def _people(casino):
    casino.add_person("controller", "finance", properties=["lv"])
    casino.sign_in("controller")
    casino.sign_in("nobody", status=401)
    casino.key("lost", ["terminal"], ["BAC-1"])
    assert casino.send("DELETE", "/v1/keys/lost", "admin").status_code == 200


def _alerts(casino):
    casino.patch("/v1/properties/lv/alert-thresholds", ahead={"USD": "500"})
    look_for_alerts(casino.database, "lv")
    casino.hand(BANKER_WINS, wager("banker", 1000, "P8"), table="LIVE-1")
    first, *_ = look_for_alerts(casino.database, "lv")
    casino.post(f"/v1/alerts/{first.id}/acknowledge", {"note": "Seen"}, "supervisor", 200)


def _feed(casino):
    number(casino)
    with receiving() as receiver, pytest.MonkeyPatch.context() as patch:
        patch.setenv("PITBOOK_WEBHOOK_HOSTS", LOOPBACK)
        webhook = casino.post("/v1/webhooks", {"url": receiver.url, "types": ["entry.recorded"]}, "admin")
        casino.record("movements", table="LIVE-1", type="buy_in", amount=100)
        number(casino)
        deliver(casino.database, webhook["id"])
