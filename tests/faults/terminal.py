"""A table's terminal. It keeps the plain model's books beside it."""

from datetime import timedelta
from decimal import Decimal
from random import Random

from tests.faults.client import Client
from tests.model.plain_books import Fact, PlainTable, assert_agrees, deal, hand_fact, tab_fact

PATRONS = ("P1", "P2", "张伟")


class Terminal(Client):
    """It plays in the last `days` ended days, so that the workers always have something to revise."""

    def __init__(self, production, table, ports, seed, days):
        key = production.post("/v1/keys", name=table, roles=["terminal"], tables=[table])["key"]
        super().__init__(production, f"/v1/tables/{table}", ports, key)
        self.table, self.days = table, days
        self.random, self.model = Random(f"{seed} {table}"), PlainTable("0.01")
        self.transfers, self._standing = [], []

    def play(self):
        self.random.choices([self.hand, self.batch, self.collect, self.replace, self.marker], [6, 1, 1, 1, 2])[0]()

    def hand(self):
        body, *booking = self._new_hand(self._moment())
        self._book_hand(self._send("hands", body), *booking)

    def batch(self):
        hands = [self._new_hand(self._moment()) for _ in range(self.random.randint(2, 6))]
        events = [{"key": next(self._keys), "type": "hands", "body": body} for body, _, _ in hands]
        for entry, (_, *booking) in zip(self._send("batch", {"events": events})["items"], hands, strict=True):
            self._book_hand(entry, *booking)

    def collect(self):
        at, patron, amount = self._moment(), self.random.choice(PATRONS), self._amount()
        body = {"at": at.isoformat(), "action": "collect", "patron": patron, "amount": str(amount)}
        self._book(self._send("commission", body), at, tab_fact("collect", patron, amount))

    def marker(self):
        """It is signed, and sent to the cage."""
        at, patron, amount = self._moment(), self.random.choice(PATRONS), self._amount()
        for movement in ("marker", "marker_transfer"):
            body = {"at": at.isoformat(), "type": movement, "patron": patron, "amount": str(amount)}
            self._book(entry := self._send("movements", body, self.production.key), at, Fact())
        self.transfers.append((entry["hash"], patron, amount))

    def replace(self):
        """A void and its replacement are two entries, which must be written together or not at all."""
        if self._standing:
            seq, at, fact = self._standing.pop(self.random.randrange(len(self._standing)))
            body, _, new_fact = self._new_hand(at)
            void = self._send(f"entries/{seq}/void", {"reason": "Wrong", "replacement": body}, self.production.key)
            reversal = fact.negated()
            reversal.figures["voids"] += 1
            self._book(void, at, reversal)
            self._book(void["replacement"], at, new_fact)

    def assert_journal_is_what_was_acknowledged(self):
        journal = self.production.every(f"/v1/tables/{self.table}/entries")
        assert [entry["seq"] for entry in journal] == list(range(1, len(journal) + 1))
        assert [entry["hash"] for entry in journal[1:] if entry["kind"] != "shoe"] == self.acknowledged

    def _moment(self):
        start = self.production.day_starts(self.random.randint(1, self.days))
        return start + timedelta(seconds=self.random.randrange(24 * 3600))

    def _amount(self):
        return self.random.randint(1, 50_000) * self.model.unit

    def _new_hand(self, at):
        player, banker, outcome = deal([self.random.randrange(10) for _ in range(6)])
        wagers = [
            {"patron": patron, "bet": self.random.choice(["banker", "player", "tie"]), "amount": str(self._amount())}
            for patron in PATRONS
        ]
        body = {"at": at.isoformat(), "player": player, "banker": banker, "wagers": wagers}
        return body, at, hand_fact(outcome, wagers, "tab")

    def _book_hand(self, entry, at, fact):
        assert Decimal(entry["win"]) == fact.figures["win"]
        self._standing.append((entry["seq"], at, fact))
        self._book(entry, at, fact)

    def _book(self, entry, at, fact):
        day = (at - timedelta(hours=self.production.today_starts.hour)).date()
        self.model.book(fact, day, day)
        self.happened[entry["kind"]] += 1
        self.acknowledged.append(entry["hash"])


def assert_books_are_the_terminals(production, terminals):
    """Each acknowledged entry is there once, nothing else is, and each day is closed with the model's figures."""
    for terminal in terminals:
        terminal.assert_journal_is_what_was_acknowledged()
    for days_ago in range(terminals[0].days, 0, -1):
        day = production.day_starts(days_ago).date()
        rows = {row["table"]: row for row in production.closed_report(days_ago)["tables"]}
        for terminal in terminals:
            assert_agrees(rows.get(terminal.table), terminal.model.figures(day, day))
    verdict = production.verify()
    assert verdict["entries"] > sum(len(terminal.acknowledged) for terminal in terminals)
    assert verdict["reports"] == verdict["seals"] >= terminals[0].days
