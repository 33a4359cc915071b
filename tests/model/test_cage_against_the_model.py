"""Random trips, credit and play over two months' ends, arriving in any order, compared with the plain model."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from decimal import Decimal
from random import Random

import pytest

from service.audit.database.verification import verify_database
from service.floor.cages import catch_up_with_day
from service.seals.signing import trusted_keys
from service.store.books import list_cages
from tests.casino import CAGE, CAGE_ID
from tests.model.plain_books import deal, hand_fact
from tests.model.plain_cage import Line, PlainCage, PlainTrip, Played

DAY = timedelta(days=1)
STEPS = 150
PATRONS = ("V1", "V2", "张伟")
TABLES = ("VIP-1", "VIP-2")
TENDERS = {
    "deposit": ("cash", "bank", "markers"),
    "withdrawal": ("cash", "chips"),
    "marker": ("chips", "front_money"),
    "marker_payment": ("cash", "front_money"),
    "rolling_out": ("chips", "chips", "front_money", "markers"),
    "rolling_in": ("chips", "front_money", "markers"),
    "discount": ("markers",),
    "comp": ("cash", "front_money"),
    "write_off": ("markers",),
    "recovery": ("bank",),
}
COSTS = {"programme_commission": "commission", "rebates": "rebate"}


class Room:
    """Does each thing twice: over the API, and to the model."""

    def __init__(self, api, seed):
        self.api, self.random, self.model = api, Random(seed), PlainCage()
        # The gaming day turns twelve hours from now, so "today" stays the same day throughout.
        turn = datetime.now(UTC) - timedelta(hours=12)
        self.today, self.day_starts = turn.date(), time(turn.hour, tzinfo=UTC)
        third = (self.today - 10 * DAY).replace(day=1)
        second = (third - DAY).replace(day=1)
        self.edges = [second - 5 * DAY, second, third, third + 5 * DAY]
        self.start = self.clock = self.start_of(self.edges[0])
        self.hands, self.movements, self.transfers, self.locked = [], [], [], []
        self.happened = Counter()
        api.add_property(timezone="UTC", day_starts_at=f"{turn:%H}:00", opens_on=str(self.edges[0]))
        api.key("boss", ["supervisor", "finance"])
        api.key("controller", ["finance"])
        api.add_cage(opens_at=str(self.start))
        for table in TABLES:
            api.add_table(table)

    def step(self):
        self.clock += (self.edges[-1] - self.edges[0]) / (STEPS + 1)
        moves = {self.hand: 10, self.void_hand: 2, self.reassign: 1, self.movement: 8, self.void_movement: 1}
        moves |= {self.limit: 1, self.table_marker: 1.5, self.void_transfer: 0.5, self.trip: 3, self.settle: 0.7}
        moves |= {self.close_days: 0.5, self.lock: 0.7}
        self.random.choices(list(moves), list(moves.values()))[0]()

    def start_of(self, day):
        return datetime.combine(day, self.day_starts)

    def day_of(self, moment):
        return (moment - timedelta(hours=self.day_starts.hour)).date()

    def moment(self):
        """Now or, for a late entry, any time so far."""
        late = self.random.random() < 0.4
        return self.start + (self.clock - self.start) * self.random.random() if late else self.clock

    def amount(self, most=500_000):
        return self.random.randint(1, most) * Decimal("0.01")

    def line(self, kind, patron, amount, tender, at):
        line = Line(kind, patron, amount, tender, at, self.day_of(at), self.booked(self.day_of(at)))
        return replace(line, lends=line.accounts().get("markers", 0) > 0)

    def booked(self, day):
        return self.today if day < self.edges[len(self.locked)] else day

    def taken_back(self, line):
        return replace(line, amount=-line.amount, booked_day=self.booked(line.day))

    def send(self, path, body, by, refusal=None):
        body = {name: str(value) if isinstance(value, Decimal | datetime) else value for name, value in body.items()}
        answer = self.api.post(path, body, by, 409 if refusal else 201)
        assert answer.get("code") == refusal
        self.happened.update([refusal or answer["kind"], *answer.get("flags", [])])
        return answer

    def hand(self):
        at, table = self.moment(), self.random.choice(TABLES)
        player, banker, outcome = deal([self.random.randrange(10) for _ in range(6)])
        wagers = [self.wager() for _ in range(self.random.randint(1, 3))]
        body = {"at": at, "player": player, "banker": banker, "wagers": wagers}
        entry, played = self.send(f"/v1/tables/{table}/hands", body, "terminal"), []
        for wager in wagers:
            figures, is_money = hand_fact(outcome, [wager]).figures, wager["stake_type"] in ("cash", "rolling")
            played.append(Played(at, wager["patron"], figures["rolling_volume"], figures["win"] * is_money))
        self.model.played += played
        self.hands.append((f"/v1/tables/{table}/entries/{entry['seq']}", played, []))

    def wager(self):
        return {
            "patron": self.random.choice(PATRONS),
            "bet": self.random.choice(["banker", "player", "tie"]),
            "amount": str(self.amount()),
            "stake_type": self.random.choice(["cash", "rolling", "rolling", "rolling", "promo", "coupon"]),
        }

    def void_hand(self):
        if self.hands:
            path, played, _ = self.hands.pop(self.random.randrange(len(self.hands)))
            self.send(f"{path}/void", {"reason": "Wrong"}, "boss")
            for each in played:
                each.stands = False

    def reassign(self):
        if untouched := [hand for hand in self.hands if not hand[2]]:
            path, played, given = self.random.choice(untouched)
            played[0].patron = self.random.choice([each for each in PATRONS if each != played[0].patron])
            body = {"wager": 0, "patron": played[0].patron, "reason": "Wrong card"}
            given.append(self.send(f"{path}/reassign", body, "supervisor"))

    def movement(self):
        kind, patron = self.random.choice([*TENDERS, "rolling_out", "marker"]), self.random.choice(PATRONS)
        small = kind in ("discount", "write_off", "recovery")
        amount, tender = self.amount(30_000 if small else 500_000), self.random.choice(TENDERS[kind])
        line = self.line(kind, patron, amount, tender, self.moment())
        refusal = self.model.refusal(line) or ("over_credit_limit" if self.model.passes_limit(line) else None)
        body = {"at": line.at, "type": kind, "patron": patron, "amount": amount, "tender": tender, "reason": "Agreed"}
        by = "controller" if kind in ("discount", "comp", "write_off") else "cage"
        entry = self.send(f"{CAGE}/movements", body, by, refusal)
        if not refusal:
            self.model.lines.append(line)
            self.movements.append((entry["seq"], line))

    def void_movement(self):
        if self.movements:
            seq, line = self.movements.pop(self.random.randrange(len(self.movements)))
            refusal = self.model.refusal(reversal := self.taken_back(line))
            self.send(f"{CAGE}/entries/{seq}/void", {"reason": "Wrong"}, "boss", refusal)
            self.model.lines += [] if refusal else [reversal]

    def limit(self):
        patron, limit = self.random.choice(PATRONS), self.amount(3_000_000)
        self.send(f"{CAGE}/limits", {"at": self.clock, "patron": patron, "limit": limit}, "finance")
        self.model.limits[patron] = limit

    def table_marker(self):
        """It is left at the table, or sent to the cage."""
        table, patron = self.random.choice(TABLES), self.random.choice(PATRONS)
        body = {"at": self.moment(), "patron": patron, "amount": self.amount(200_000)}
        self.send(f"/v1/tables/{table}/movements", {**body, "type": "marker"}, "supervisor")
        if self.random.random() < 0.3:
            self.model.at_tables[patron] += body["amount"]
            return
        entry = self.send(f"/v1/tables/{table}/movements", {**body, "type": "marker_transfer"}, "supervisor")
        self.model.lines.append(line := self.line("transfer", patron, body["amount"], "tables", body["at"]))
        self.transfers.append((f"/v1/tables/{table}/entries/{entry['seq']}", line))

    def void_transfer(self):
        if covered := [each for each in self.transfers if not self.model.refusal(self.taken_back(each[1]))]:
            self.transfers.remove(chosen := self.random.choice(covered))
            path, line = chosen
            self.send(f"{path}/void", {"reason": "Wrong"}, "boss")
            self.model.lines.append(self.taken_back(line))
            self.model.at_tables[line.patron] += line.amount

    def trip(self):
        patrons, at = self.random.sample(PATRONS, self.random.choice([1, 1, 2])), self.moment()
        terms = {
            "commission": self.random.choice(["0.0125", "0.011"]),
            "basis": self.random.choice(["turnover", "volume"]),
            "withholding": self.random.choice(["0", "0.05"]),
            "rebate": [{"from": "500", "rate": "0.05"}, {"from": "4000", "rate": "0.075"}],
        }
        others = [trip for trip in self.model.trips.values() if set(trip.patrons) & set(patrons)]
        refusal = "trip_overlap" if any(trip.ends is None or at < trip.ends for trip in others) else None
        name = f"T{len(self.model.trips)}"
        self.send(f"{CAGE}/trips", {"at": at, "id": name, "patrons": patrons, "terms": terms}, "cage", refusal)
        if not refusal:
            self.model.trips[name] = PlainTrip(patrons, at, terms)

    def settle(self, name=None):
        if not self.model.trips:
            return
        trip = self.model.trips[name := name or self.random.choice(list(self.model.trips))]
        figures = self.model.figures(trip)
        nothing_new = trip.ends and all(figures[each] == trip.settled[each] for each in ("commission", "rebate"))
        body, refusal = {"at": self.clock, "tender": "bank"}, "already_settled" if nothing_new else None
        entry = self.send(f"{CAGE}/trips/{name}/settle", body, "cage", refusal)
        if not refusal:
            difference = figures["paid"] - trip.settled["paid"]
            assert {each: Decimal(entry[each]) for each in figures} == figures
            assert Decimal(entry["difference"]) == difference
            assert ("turnover_mismatch" in entry["flags"]) == (figures["turnover"] != figures["volume"])
            self.model.lines.append(self.line("settlement", trip.patrons[0], difference, "bank", self.clock))
            self.happened["settled_again"] += bool(trip.ends)
            trip.ends, trip.settled = trip.ends or self.clock, figures

    def close_days(self):
        self.api.close_days(str(self.day_of(self.clock) - DAY))

    def lock(self):
        month = len(self.locked)
        if month < 2 and self.edges[month + 1] <= self.day_of(self.clock):
            self.api.close_days(str(self.edges[month + 1] - DAY))
            self.api.lock(f"{self.edges[month]:%Y-%m}")
            self.locked.append(self.own_cost(month))
            self.happened["lock"] += 1

    def own_cost(self, month):
        cost = self.model.borne_by(self.start_of(self.edges[month + 1]))
        cost.subtract(self.model.borne_by(self.start_of(self.edges[month])))
        return cost

    def moved(self, first, last):
        lines = self.api.get("/v1/properties/lv/trial-balance", from_=first, to=last)["items"]
        own = [line for line in lines if line["table"] == CAGE_ID]
        return Counter({line["account"]: Decimal(line["debit"]) - Decimal(line["credit"]) for line in own})

    def check_everything(self):
        for name in self.model.trips:
            self.settle(name)
        self.api.close_days()
        with self.api.database.session() as session:
            (cage,) = list_cages(session)
        catch_up_with_day(self.api.database, cage.setup, self.today)  # As tonight's closing will.
        self.check_months()
        for patron in PATRONS:
            self.check_patron(patron)
        for day in (self.edges[2], self.today):
            aged = {row["patron"]: row for row in self.api.get(f"{CAGE}/markers", day=day)["items"]}
            for patron in PATRONS:
                ages = self.model.aged(patron, day)
                if Decimal(aged.get(patron, {}).get("total", 0)) > 0:
                    assert {name: Decimal(aged[patron][name]) for name in ages} == ages
                else:
                    assert ages.total() == 0

    def check_months(self):
        """Each month bears its own play. What a locked one learnt later is booked today."""
        later = Counter()
        for month in range(3):
            first, last = self.edges[month], self.edges[month + 1] - DAY
            moved, cost = self.moved(first, last), self.own_cost(month)
            if month < len(self.locked):
                later.update(cost)
                later.subtract(cost := self.locked[month])
            assert [moved[account] for account in COSTS] == [cost[name] for name in COSTS.values()]
            lines = [line.accounts() for line in self.model.lines if first <= line.booked_day <= last]
            for account in ("cash", "bank", "chips", "front_money", "markers", "rolling_chips", "comps", "bad_debt"):
                assert moved[account] == sum(line.get(account, 0) for line in lines)
        today, ever = self.moved(self.today, self.today), self.moved(self.edges[0], self.today)
        assert [today[account] for account in COSTS] == [later[name] for name in COSTS.values()]
        settled = [trip.settled for trip in self.model.trips.values()]
        assert [ever[account] for account in COSTS] == [sum(each[name] for each in settled) for name in COSTS.values()]
        assert (ever["accrued"], -ever["withholding"]) == (0, sum(each["withheld"] for each in settled))

    def check_patron(self, patron):
        held = {account: self.model.held(patron, account) for account in ("front_money", "markers")}
        account = self.api.get(f"{CAGE}/patrons/{patron}")
        expected = held | {"markers_at_tables": self.model.at_tables[patron], "available": self.model.available(patron)}
        assert {name: Decimal(account[name]) for name in expected} == expected
        closing = self.api.get(f"{CAGE}/patrons/{patron}/statement")["closing"]
        assert {name: Decimal(amount) for name, amount in closing.items()} == held


@pytest.mark.parametrize("seed", range(3))
def test_each_month_bears_its_own_play_and_the_months_add_up_to_the_settlements(api, signing_key_file, seed):
    room = Room(api, seed)
    for _ in range(STEPS):
        room.step()
    room.check_everything()
    assert not verify_database(api.database, trusted_keys(signing_key_file), processes=1).faults
    seen = ("settlement", "settled_again", "void", "lock", "prior_period", "exceeds_balance", "over_credit_limit")
    assert [what for what in seen if not room.happened[what]] == []
