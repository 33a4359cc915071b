"""The next fixture will be made of this play, so it must keep up with the product."""

import re

from service.books.catalogue import KINDS
from service.books.flags import Flag
from service.games.rules import Game
from tests.casino import CAGE_ID, openapi
from tests.compatibility.golden_office import play_with_the_office
from tests.compatibility.make_golden import TABLES, RecordingCasino


def test_the_play_has_every_kind_flag_game_and_recording_route_and_fills_every_relation(database, owner):
    casino = RecordingCasino(database)
    play_with_the_office(casino)
    journals = [casino.journal(table) for table in TABLES]
    entries = [entry for journal in (*journals, casino.journal(CAGE_ID)) for entry in journal]
    assert {entry["kind"] for entry in entries} == set(KINDS)
    assert {flag for entry in entries for flag in entry["flags"]} == set(Flag)
    assert {journal[0]["game"] for journal in journals} == set(Game)
    written = " ".join(write["request"]["path"] for write in casino.writes) + " "
    routes = [
        path for path, item in openapi()["paths"].items() if re.search("{table}/|{currency}/", path) and "post" in item
    ]
    assert [route for route in routes if not re.search(re.sub("{.*?}", "[^/ ]+", route) + " ", written)] == []

    relations = [name for (name,) in owner.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]
    empty = {name for name in relations if not owner.execute(f"SELECT FROM {name} LIMIT 1").rowcount}
    # The first is filled by an upgrade, the second as the fixture is made, and the others hold a row only for a while.
    assert empty == {"spellings", "verifications", "announcements", "welcome_link"}
