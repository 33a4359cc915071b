"""A request reads as little of a long journal as of a short one, whatever the planner believes of it.

The work is counted in rows and blocks, by PostgreSQL itself, and not in time.
"""

from collections import Counter
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from itertools import product

import pytest

from service.store.database import Database
from tests.casino import BANKER_WINS, CAGE, PLAYER_WINS, Casino, at, wager

SHOES, HANDS_A_SHOE = 60, 25
HANDS = SHOES * HANDS_A_SHOE
MOST_READ = HANDS // 2
"""Of any one relation. A plan that walks a book's rows reads at least twice as many."""

START = datetime.fromisoformat(at("07:00", "2026-07-01"))
TABLE = "/v1/tables/BAC-1"

_READ = """
SELECT relname, seq_tup_read FROM pg_stat_user_tables
UNION ALL SELECT indexrelname, idx_tup_read FROM pg_stat_user_indexes
UNION ALL SELECT indexrelname || ' blocks', (idx_blks_read + idx_blks_hit) / 4 FROM pg_statio_user_indexes
"""


def minute(number):
    return (START + timedelta(minutes=number)).isoformat()


@pytest.fixture
def casino(servers, database_name):
    """On one connection, so that its counts are all there are, and the plans that it has kept are used again."""
    with Database(servers.service_url(database_name), pool_size=1) as database:
        casino = Casino(database)
        casino.add_property()
        casino.add_cage()
        casino.key("boss", ["supervisor"])
        yield casino


def deal(casino, table, shoes, hands_a_shoe=HANDS_A_SHOE):
    """A shift to a shoe, three a day. Each hand has a round, and opens a tab for a patron of its own."""
    for shoe in range(shoes):
        first = shoe * 480
        events = [("shifts", {"opener": 1000, "at": minute(first)}), ("shoes", {"carry": True, "at": minute(first)})]
        for hand in range(hands_a_shoe):
            name, when = f"{table}-{shoe}-{hand}", {"at": minute(first + hand)}
            events += [
                ("rounds", {"round": name, "wagers": [wager("banker", 100, name)], **when}),
                ("hands", {"round": name, "outcome": "banker", **when}),
                ("movements", {"type": "marker", "amount": 5, "patron": name, **when}),
            ]
        casino.record("shifts", "supervisor", table=table, **events.pop(0)[1])
        batch = [{"key": f"{shoe}-{n}", "type": kind, "body": body} for n, (kind, body) in enumerate(events)]
        casino.record("batch", "supervisor", table=table, events=batch)
        casino.record(f"shifts/{shoe + 1}/close", "supervisor", table=table, closer=1000, at=minute(first + 60))


def read_so_far(casino):
    with casino.database.session() as session:
        session.connection.execute("SELECT pg_stat_force_next_flush()")
        return Counter(dict(session.connection.execute(_READ)))


def never_analysed(casino, owner):
    pass


def analysed_while_empty(casino, owner):
    owner.execute("VACUUM ANALYZE")


def analysed_when_the_tables_were_new(casino, owner):
    for number in range(20):
        casino.add_table(f"NEW-{number}")
        casino.hand(PLAYER_WINS, wager("player", 5), table=f"NEW-{number}")
    owner.execute("VACUUM ANALYZE")


def analysed_before_this_table_played(casino, owner):
    casino.add_table("OLD", commission={"method": "tab"})
    deal(casino, "OLD", 4)
    owner.execute("VACUUM ANALYZE")


@pytest.mark.parametrize(
    "history",
    [never_analysed, analysed_while_empty, analysed_when_the_tables_were_new, analysed_before_this_table_played],
)
def test_no_request_walks_a_book_that_has_outgrown_its_statistics(casino, owner, history):
    history(casino, owner)
    casino.add_table("BAC-1", commission={"method": "tab"})
    deal(casino, "BAC-1", SHOES)
    too_much = {}

    @contextmanager
    def watching(what):
        before = read_so_far(casino)
        yield
        if beyond := {name: read for name, read in (read_so_far(casino) - before).items() if read > MOST_READ}:
            too_much[what] = beyond

    late, end = minute(30 * 480 + 30), SHOES * 480
    supervised = partial(casino.record, by="supervisor")
    with watching("a round and its hand"):
        casino.record("rounds", round="now", wagers=[wager("banker", 100, "BAC-1-3-3")], at=minute(end))
        hand = casino.record("hands", round="now", **BANKER_WINS, at=minute(end), key="again")
    with watching("a retry"):
        casino.record("hands", round="now", **BANKER_WINS, at=minute(end), key="again")
    with watching("a late hand"):
        late_hand = casino.hand(BANKER_WINS, wager("banker", 100), wager("banker", 100, None, seat=3), at=late)
    with watching("a reassignment"):
        supervised(f"entries/{hand['seq']}/reassign", wager=0, patron="P9", reason="Wrong card")
    with watching("voids"):
        casino.void(hand, "boss")
        casino.void(late_hand, "boss")
    with watching("a collection and its refund"):
        casino.record("commission", action="collect", patron="BAC-1-5-5", amount=6)
        casino.record("commission", action="refund", patron="BAC-1-5-5")
    with watching("a collection from a patron who has no tab"):
        casino.record("commission", action="collect", patron="P7", status=409)
    with watching("a shuffle"):
        casino.record("shoes", status=409)
        casino.record("shoes", carry=True)
    with watching("a forgotten shift"):
        casino.hand(PLAYER_WINS, at=minute(70))
        supervised("shifts", at=minute(65), until=minute(80), opener=1000, move_entries=True, reason="Forgotten")
    with watching("a marker on its way to the cage"):
        supervised("movements", type="marker_transfer", amount=5, patron="BAC-1-7-7")
        casino.move_at_cage("deposit", 100, "cash")
    with watching("a trip"):
        casino.at_cage("trips", id="T1", patrons=["BAC-1-8-8"], terms={"commission": "0.01"}, at=minute(0))
        casino.at_cage("trips/T1/settle", tender="cash")
    owner.execute("VACUUM ANALYZE tabs")  # A read takes no lock, and may scan the open tabs until they are analysed.
    for path in ("entries", "shoes", "shifts"):
        with watching(f"a page of {path}"):
            casino.get(f"{TABLE}/{path}", limit=2)
    for path in ("entries/900", "shoes/30", "shoes/30/roads", "shoes/30/odds", "shifts/30"):
        with watching(path):
            casino.get(f"{TABLE}/{path}", "supervisor")
    with watching("a patron's account"):
        casino.get(f"{CAGE}/patrons/BAC-1-7-7")
    assert not too_much, "\n".join(f"{what}: {read}" for what, read in too_much.items())


def test_a_page_of_a_patrons_or_a_shoes_hands_reads_little_more_than_those(casino, owner):
    casino.add_table("BAC-1")
    for first in range(0, 2 * HANDS, 500):
        hand = {"outcome": "tie", "wagers": [wager("player", 5)]}
        bodies = [hand | {"at": minute(number)} for number in range(first, first + 500)]
        casino.record("batch", events=[{"key": body["at"], "type": "hands", "body": body} for body in bodies])
    owner.execute("VACUUM ANALYZE")
    for filters, descending in product(({"patron": "P1"}, {"shoe": 1}), ("false", "true")):
        before = read_so_far(casino)
        assert len(casino.get("/v1/hands", limit=20, descending=descending, **filters)["items"]) == 20
        ((relation, most),) = (read_so_far(casino) - before).most_common(1)
        assert most < MOST_READ, (filters, descending, relation)
