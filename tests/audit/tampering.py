"""Small, varied books, and what their owner can do to them."""

import hashlib
import json
from itertools import count

import pytest
from click.testing import CliRunner

from service.audit.database.verification import verify_database
from service.cli.main import main
from service.seals.signing import key_file, trusted_keys
from service.settings import Settings
from service.store.database import Database
from service.store.migrations import migrate
from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, TIE, Casino, at, wager

NEXT_NIGHT, LAST_CLOSED = "2026-07-05", "2026-07-06"

# Entries of BAC-1, in the order in which `play` records them.
OPENER, FIRST_HAND, SECOND_HAND, LOCK, LAST_SEALED, LAST = 2, 4, 5, 11, 17, 18


def play(casino):
    """A locked June, a counted shift, a revised day, a void of an earlier day's hand, a bank, and an unsealed hand."""
    casino.add_property()
    casino.add_table("BAC-1", commission={"method": "tab"})
    casino.add_table("CDF-1", "chemin_de_fer", "EUR")
    june = "2026-06-30"
    casino.record("shifts", "supervisor", opener="10000", at=at("18:00", june))
    casino.record("shoes", burn="7H", at=at("18:30", june))
    casino.hand(BANKER_WINS, wager("banker", "500"), wager("player", "100", '张伟 "'), at=at("19:00", june))
    casino.hand(PLAYER_WINS, wager("banker", "200", "P2"), at=at("19:05", june))
    casino.record("commission", action="collect", patron="P1", amount="10", at=at("19:10", june))
    casino.record("movements", type="buy_in", amount="1000", at=at("19:15", june))
    casino.record("misdeals", reason="A card fell", at=at("19:20", june))
    casino.record("shifts/1/close", "supervisor", closer="8800", at=at("20:00", june))
    casino.record("shifts/1/count", "finance", cash="1000", at=at("20:30", june))
    casino.close_days(june)
    casino.lock("2026-06")
    mistaken = casino.hand(TIE, wager("tie", "25", "P3"), at=at("21:00"))
    casino.record("shoes", carry=True, at=at("20:00", NEXT_NIGHT))
    casino.hand(BANKER_WINS, wager("banker", "40", "P2"), at=at("21:00", NEXT_NIGHT))
    casino.record("bank", table="CDF-1", action="open", patron="P1", seat=1, amount="1000", at=at("20:00"))
    for day in (NIGHT, NEXT_NIGHT):
        casino.hand(BANKER_WINS, {"patron": "P2", "seat": 2, "amount": "300"}, table="CDF-1", at=at("21:00", day))
    casino.close_days(LAST_CLOSED)
    casino.void(mistaken, replacement={**BANKER_WINS, "wagers": [wager("banker", "60", "P3")]})
    casino.hand(PLAYER_WINS, wager("player", "75"), at=at("22:00", NEXT_NIGHT))
    casino.close_days(LAST_CLOSED)
    assert casino.hand(BANKER_WINS, wager("banker", "20"), at=at("21:00", "2026-07-07"))["seq"] == LAST


@pytest.fixture(scope="session")
def template(servers, signing_key_file):
    """Stands in for the empty template, so that a test that imports it gets a copy of the played books."""
    if not hasattr(servers, "played"):
        servers.played = "played"
        servers.create_database("played")
        migrate(servers.owner_url("played"), servers.service_role)
        with Database(servers.service_url("played")) as database:
            play(Casino(database))
    return servers.played


@pytest.fixture
def books(database, owner, environment):
    return Books(database, owner, environment)


class Books:
    def __init__(self, database, owner, environment):
        self.database, self.owner, self.environment = database, owner, environment
        self.casino = Casino(database)
        self.casino._idempotency_keys = count(1000)  # Past those that `play` used.

    def pitbook(self, *arguments, status=0, **settings):
        result = CliRunner().invoke(
            main, list(map(str, arguments)), env=self.environment | settings, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result

    def faults(self, **options):
        keys = trusted_keys(key_file(Settings.from_environment()))
        return verify_database(self.database, keys, **options).faults

    def fault(self, **options):
        faults = self.faults(**options)
        assert len(faults) == 1, faults
        return faults[0]

    def tamper(self, statement, *parameters):
        """The owner may switch off every trigger."""
        guarded = ("journal", "revisions", "locks", "seals", "postings", "finance_settings")
        with self.owner.transaction():
            self.owner.execute("; ".join(f"ALTER TABLE {table} DISABLE TRIGGER USER" for table in guarded))
            assert self.owner.execute(statement, parameters or None).rowcount
            self.owner.execute("; ".join(f"ALTER TABLE {table} ENABLE TRIGGER USER" for table in guarded))

    def text(self, seq):
        return self.owner.execute("SELECT text FROM journal WHERE table_id = 'BAC-1' AND seq = %s", [seq]).fetchone()[0]

    def put(self, seq, text):
        statement = "UPDATE journal SET text = %s, hash = %s WHERE table_id = 'BAC-1' AND seq = %s"
        self.tamper(statement, text, hashlib.sha256(text.encode()).digest(), seq)

    def edit(self, seq, old, new):
        assert old in self.text(seq)
        self.put(seq, self.text(seq).replace(old, new))

    def rechain(self, after):
        """Give every later entry, and the table's head, fresh hashes."""
        for seq in range(after + 1, LAST + 1):
            self.edit(
                seq, json.loads(self.text(seq))["previous"], hashlib.sha256(self.text(seq - 1).encode()).hexdigest()
            )
        head = json.dumps({"hash": hashlib.sha256(self.text(LAST).encode()).hexdigest()})
        self.tamper("UPDATE tables SET head = head || %s::jsonb WHERE id = 'BAC-1'", head)


def place(fault):
    return fault.check, fault.table, fault.seq


_ONE = "table_id = 'BAC-1' AND seq = 4"

DAMAGE = {
    "entries changed": (
        f"UPDATE entries SET amount = amount + 1 WHERE {_ONE}",
        4,
        "amount is 50001 and should be 50000",
    ),
    "entries flagged": (f"UPDATE entries SET flags = '{{mispay}}' WHERE {_ONE}", 4, 'flags[0] is "mispay"'),
    "entries missing": (f"DELETE FROM entries WHERE {_ONE}", 4, "entries is missing"),
    "entries out of range": (f"UPDATE entries SET at = 'infinity' WHERE {_ONE}", 1, "out of range"),
    "postings changed": (f"UPDATE postings SET amount = 7 WHERE {_ONE} AND line = 0", 4, "postings (line 0) differs"),
    "postings' balance": (f"UPDATE postings SET balance = 0.5 WHERE {_ONE} AND account = 'tab'", 4, "balance is 0.5"),
    "wagers changed": (f"UPDATE wagers SET net = 1 WHERE {_ONE} AND line = 1", 4, "net is 1 and should be -10000"),
    "wagers missing": (f"DELETE FROM wagers WHERE {_ONE} AND line = 1", 4, "wagers (line 1) is missing"),
    "wagers moved": ("UPDATE wagers SET patron = 'P9' WHERE table_id = 'BAC-1' AND seq = 5", 5, 'patron is "P9"'),
    "figures changed": (f"UPDATE figures SET gross_win = 0 WHERE {_ONE}", 4, "gross_win is 0 and should be -40000"),
    "counts changed": ("UPDATE counts SET opener = 1 WHERE seq = 2", 2, "opener is 1 and should be 1000000"),
    "balances changed": ("UPDATE balances SET debit = 1 WHERE account = 'drop_box'", None, "debit is 1"),
    "balances missing": ("DELETE FROM balances WHERE account = 'drop_box'", None, "is missing"),
    "balances extra": ("INSERT INTO balances VALUES ('BAC-1', 'cage', '2026-01-01', 1, 0)", None, "should not be"),
    "tabs changed": ("UPDATE tabs SET balance = 1 WHERE patron = 'P2'", None, "balance is 1 and should be 200"),
    "tabs missing": ("DELETE FROM tabs WHERE patron = 'P2'", None, "tabs (patron P2) is missing"),
    "tabs extra": ("INSERT INTO tabs VALUES ('BAC-1', NULL, 3, 100)", None, "tabs (seat 3) should not be there"),
    "shift changed": (
        """UPDATE timelines SET state = state || '{"opener": "1.00"}' WHERE kind = 'shift'""",
        None,
        'state.opener is "1.00" and should be "10000.00"',
    ),
    "shoe missing": ("DELETE FROM timelines WHERE kind = 'shoe' AND number = 2", None, "number 2) is missing"),
    "rules extra": ("INSERT INTO timelines VALUES ('BAC-1', 'rules', 9, now(), '{}')", None, "should not be there"),
    "head changed": ("""UPDATE tables SET head = head || '{"seq": 99}' WHERE id = 'BAC-1'""", None, "head.seq is 99"),
    "setup spoiled": ("UPDATE tables SET setup = '[]' WHERE id = 'BAC-1'", None, "setup is []"),
} | {
    f"{relation} planted at {seq}": (
        f"INSERT INTO {relation} SELECT (jsonb_populate_record(r, '{{\"seq\": {seq}}}')).* FROM {relation} r "
        "WHERE table_id = 'BAC-1' ORDER BY seq LIMIT 1",
        seq,
        "should not be there",
    )
    for relation in ("entries", "postings", "wagers", "figures", "counts")
    for seq in (-1, 500)
}
"""Each is one fault in a projection of BAC-1: the statement, the entry at fault, and what must be said of it."""
