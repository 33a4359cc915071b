"""A cashier, whose writes race with the workers to bring the tables' markers to the cage."""

from collections import Counter
from decimal import Decimal
from random import Random

from tests.casino import CAGE
from tests.faults.client import Client
from tests.faults.production import eventually
from tests.faults.terminal import PATRONS


class Cashier(Client):
    def __init__(self, production, ports, seed, days):
        production.post("/v1/properties/lv/cages", currency="USD", opens_at=production.day_starts(days).isoformat())
        key = production.post("/v1/keys", name="cashier", roles=["cage"])["key"]
        super().__init__(production, CAGE, ports, key)
        self.random, self.deposits = Random(f"{seed} cage"), Counter()

    def play(self):
        """Seldom, so that the workers bring some of the markers."""
        if self.random.random() < 0.05:
            patron, amount = self.random.choice(PATRONS), self.random.randint(1, 500)
            entry = self._send("movements", {"type": "deposit", "patron": patron, "amount": amount, "tender": "cash"})
            self.acknowledged.append(entry["hash"])
            self.happened[entry["kind"]] += 1
            self.deposits[patron] += amount

    def assert_cage_has_each_deposit_and_transfer_once(self, terminals):
        sent = [transfer for terminal in terminals for transfer in terminal.transfers]

        def entries(kind):
            return [entry for entry in self.production.every(f"{CAGE}/entries") if entry["kind"] == kind]

        eventually(lambda: len(entries("transfer")) >= len(sent))
        assert sorted(entry["cites"]["hash"] for entry in entries("transfer")) == sorted(cited for cited, _, _ in sent)
        assert [entry["hash"] for entry in entries("cage_movement")] == self.acknowledged
        for patron in PATRONS:
            account = self.production.get(f"{CAGE}/patrons/{patron}")
            owed = sum(amount for _, debtor, amount in sent if debtor == patron)
            balances = [Decimal(account[name]) for name in ("front_money", "markers", "markers_at_tables")]
            assert balances == [self.deposits[patron], owed, 0]
