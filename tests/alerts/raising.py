from service.events.alerts.watching import look_for_alerts
from tests.casino import PLAYER_WINS, wager


def raise_an_alert(casino):
    """At a property of its own, so that no other's figures change."""
    casino.add_property("watched")
    casino.add_table("WATCHED-1", property="watched")
    casino.hand(PLAYER_WINS, wager("player", 60000), table="WATCHED-1")
    look_for_alerts(casino.database, "watched")
