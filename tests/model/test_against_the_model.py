"""Random play against the real database, compared with the plain model on every figure."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from decimal import Decimal
from random import Random

import pytest

from service.audit.database.verification import verify_database
from service.seals.signing import trusted_keys
from tests.model.plain_books import (
    Fact,
    PlainShift,
    PlainTable,
    assert_agrees,
    deal,
    hand_fact,
    movement_fact,
    tab_fact,
)

DAY = timedelta(days=1)
STEPS = 130
TABLES = {
    "USD-1": ("USD", "0.01", {"method": "tab", "step": Decimal("0.01"), "rounding": "nearest"}),
    "USD-2": ("USD", "0.01", {"method": "deduct", "step": Decimal("0.25"), "rounding": "up"}),
    "JPY-1": ("JPY", "1", {"method": "pay", "step": Decimal(10), "rounding": "down"}),
}
HOLDERS = ({"patron": "P1"}, {"patron": "张伟", "seat": 2}, {"seat": 2})
MOVEMENTS = ("buy_in", "fill", "credit", "marker", "marker_chips", "marker_cash", "marker_transfer", "mispay_recovery")


@dataclass
class Voidable:
    table: str
    seq: int
    kind: str
    at: datetime
    fact: Fact
    voided: bool = False


class Floor:
    """Does each thing twice: over the API, and to the model. Time moves on over the four days round a month's end."""

    def __init__(self, api, seed):
        self.api, self.random = api, Random(seed)
        # The gaming day turns twelve hours from now, so "today" stays the same day throughout.
        turn = datetime.now(UTC) - timedelta(hours=12)
        self.today, self.day_starts = turn.date(), time(turn.hour, tzinfo=UTC)
        self.month_end = (self.today - 4 * DAY).replace(day=1) - DAY
        self.days = [self.month_end + DAY * offset for offset in (-1, 0, 1, 2)]
        self.start = self.clock = datetime.combine(self.days[0], self.day_starts)
        self.models = {table: PlainTable(unit) for table, (_, unit, _) in TABLES.items()}
        self.voidable, self.counts, self.sent, self.locked = [], [], [], None
        self.happened = Counter()
        api.add_property(timezone="UTC", day_starts_at=f"{turn:%H}:00")
        api.key("boss", ["supervisor", "finance"])
        for table, (currency, _, commission) in TABLES.items():
            api.add_table(table, currency=currency, commission={**commission, "step": str(commission["step"])})

    def step(self):
        self.clock += timedelta(days=4) / (STEPS + 1)
        self.turn_to(self.random.choice(list(TABLES)))
        moves = {self.hand: 9, self.tab: 4, self.movement: 3, self.void: 4, self.retry: 1, self.shift: 5}
        moves |= {self.recount: 1.5, self.misdeal: 0.5, self.shoe: 0.5, self.close_days: 1}
        self.random.choices(list(moves), list(moves.values()))[0]()
        if not self.locked and self.day_of(self.clock) > self.month_end and self.random.random() < 0.15:
            self.lock()

    def turn_to(self, table):
        self.table, self.model = table, self.models[table]

    def day_of(self, moment):
        return (moment - timedelta(hours=self.day_starts.hour)).date()

    def booked(self, day):
        return self.today if self.locked and day <= self.month_end else day

    def moment(self):
        """Now or, for a late entry, any time so far."""
        late = self.random.random() < 0.35
        return self.start + (self.clock - self.start) * self.random.random() if late else self.clock

    def amount(self, most=40_000):
        return self.random.randint(1, most) * self.model.unit

    def rolling_part(self, total):
        """Mostly some of the chips, and at times unsaid."""
        if self.random.random() < 0.2:
            return {}
        return {"rolling": self.random.randint(0, int(total / self.model.unit)) * self.model.unit}

    def send(self, route, body, by="supervisor", status=201):
        key = f"k{len(self.sent)}"
        body = {name: str(value) if isinstance(value, Decimal | datetime) else value for name, value in body.items()}
        answer = self.api.post(f"/v1/tables/{self.table}/{route}", body, by, status, key)
        if status == 201:
            self.sent.append((self.table, route, body, by, key, answer))
        self.happened[answer.get("kind") or answer["code"]] += 1
        self.happened.update(answer.get("flags", []))
        return answer

    def changing(self, shift, change):
        """Book whatever `change` does to the shift's counted figures."""
        before = shift.figures()
        change()
        after = shift.figures()
        after.subtract(before)
        self.model.book(Fact(after), shift.day, self.booked(shift.booked_day))

    def book(self, fact, at):
        self.model.book(fact, self.day_of(at), self.booked(self.day_of(at)))
        if shift := self.model.shift_at(at):
            self.changing(shift, lambda: shift.sums.update(fact.figures))

    def recorded(self, entry, at, fact):
        self.book(fact, at)
        self.voidable.append(Voidable(self.table, entry["seq"], entry["kind"], at, fact))
        assert (entry["gaming_day"], entry["booked_day"]) == (str(self.day_of(at)), str(self.booked(self.day_of(at))))

    def new_hand(self):
        player, banker, outcome = deal([self.random.randrange(10) for _ in range(6)])
        wagers = [self.wager() for _ in range(self.random.randint(0, 4))]
        body = {"player": player, "banker": banker, "wagers": wagers}
        return body, hand_fact(outcome, wagers, **TABLES[self.table][2])

    def wager(self):
        wager = {"bet": self.random.choice(["banker", "banker", "player", "tie"]), "amount": str(self.amount())}
        if self.random.random() < 0.4:
            wager["commission_method"] = self.random.choice(["tab", "tab", "pay", "deduct"])
        if self.random.random() < 0.1:
            wager["paid"] = str(self.amount() - self.amount())
        if self.random.random() < 0.5:
            wager["stake_type"] = self.random.choice(["cash", "rolling", "rolling", "promo", "coupon"])
        return wager | self.random.choice(HOLDERS)

    def hand(self):
        at, (body, fact) = self.moment(), self.new_hand()
        entry = self.send("hands", {"at": at, **body})
        assert Decimal(entry["win"]) == fact.figures["win"]
        self.recorded(entry, at, fact)

    def misdeal(self):
        at, paid = self.moment(), self.amount()
        entry = self.send("misdeals", {"at": at, "reason": "Exposed", "wagers": [{"seat": 1, "paid": str(paid)}]})
        self.recorded(entry, at, Fact(Counter(mispaid=paid)))

    def shoe(self):
        self.send("shoes", {"at": self.clock}, status=409 if self.model.tabs() else 201)

    def tab(self):
        at, who = self.moment(), self.random.choice(HOLDERS)
        action = self.random.choice(["collect", "refund", "waive", "write_off"])
        holder = who.get("patron") or who["seat"]
        due = self.model.tabs().get(holder, 0) * (-1 if action == "refund" else 1)
        amount = due if due > 0 and self.random.random() < 0.5 else self.amount(500)
        body = {"at": at, "action": action, "amount": amount, "reason": "Because", **who}
        if amount > due and action != "collect":
            assert self.send("commission", body, status=409)["code"] == "exceeds_balance"
        else:
            self.recorded(self.send("commission", body), at, tab_fact(action, holder, amount))

    def movement(self):
        at, kind, amount = self.moment(), self.random.choice(MOVEMENTS), self.amount()
        rolling = self.rolling_part(amount) if kind in ("fill", "credit", "mispay_recovery") else {}
        entry = self.send("movements", {"at": at, "type": kind, "amount": amount, "patron": "P1", **rolling})
        self.recorded(entry, at, movement_fact(kind, amount, **rolling))

    def void(self):
        if not (own := [each for each in self.voidable if each.table == self.table]):
            return
        target, body = self.random.choice(own), {"reason": "Wrong"}
        route, replacement = f"entries/{target.seq}/void", None
        if target.voided:
            assert self.send(route, body, "boss", 409)["code"] == "already_voided"
            return
        if target.kind == "hand" and self.may_have_been_forgiven(target):
            return  # Whether that is refused has tests of its own.
        if target.kind == "hand" and self.random.random() < 0.5:
            body["replacement"], replacement = self.new_hand()
        if self.sent_by(target) == "boss":
            assert self.send(route, body, "boss", 403)["code"] == "second_person_required"
            return
        entry = self.send(route, body, "boss")
        target.voided, reversal = True, target.fact.negated()
        reversal.figures["voids"] += 1
        self.book(reversal, target.at)
        if replacement:
            self.recorded(entry["replacement"], target.at, replacement)

    def sent_by(self, target):
        return self.api.get(f"/v1/tables/{target.table}/entries/{target.seq}")["actor"]

    def may_have_been_forgiven(self, hand):
        later = [each for each in self.voidable if each.table == hand.table and each.seq > hand.seq and not each.voided]
        waived = {holder for each in later if each.fact.figures["commission_forgiven"] for holder in each.fact.tabs}
        return any(hand.fact.tabs[holder] for holder in waived)

    def retry(self):
        if self.sent:
            table, route, body, by, key, first = self.random.choice(self.sent)
            assert self.api.post(f"/v1/tables/{table}/{route}", body, by, key=key) == first
            self.happened["retry"] += 1

    def shift(self):
        shifts = self.model.shifts
        uncounted = [shift for shift in shifts if shift.closed and shift.cash is None]
        if uncounted and self.random.random() < 0.5:
            self.count(uncounted[0])
        elif shifts and not shifts[-1].closed:
            self.close(shifts[-1])
        else:
            day = self.day_of(self.clock) - DAY * (self.random.random() < 0.2 and self.clock > self.start + DAY)
            shift = PlainShift(day, self.booked(day), self.clock, self.amount(10**6))
            rolling = self.rolling_part(shift.opener)
            entry = self.send("shifts", {"at": self.clock, "opener": shift.opener, "gaming_day": str(day), **rolling})
            shift.rolling["opener"] = rolling.get("rolling")
            shifts.append(shift)
            self.model.book(Fact(shift.figures()), day, shift.booked_day)
            self.counts.append((self.table, shift, "opener", entry["seq"]))

    def close(self, shift):
        self.clock += timedelta(microseconds=1)
        closer = max(shift.expected_tray() + self.random.choice([0, 0, -100, 25]), 0) + 0 * self.model.unit
        body = {"at": self.clock, "closer": closer, **self.rolling_part(closer)}
        entry = self.send(f"shifts/{self.model.shifts.index(shift) + 1}/close", body)
        shift.rolling["closer"] = body.get("rolling")
        assert ("over_short" in entry["flags"]) == (closer != shift.expected_tray())
        shift.closed, shift.closer = self.clock, closer
        self.counts.append((self.table, shift, "closer", entry["seq"]))

    def count(self, shift):
        cash = shift.sums["buy_in"] + shift.sums["marker_cash"] + self.random.choice([0, 0, 5]) + 0 * self.model.unit
        route = f"shifts/{self.model.shifts.index(shift) + 1}/count"
        entry = self.send(route, {"at": self.clock, "cash": cash}, "finance")
        self.changing(shift, lambda: setattr(shift, "cash", cash))
        self.counts.append((self.table, shift, "cash", entry["seq"]))

    def recount(self):
        if own := [each for each in self.counts if each[0] == self.table]:
            _, shift, name, seq = chosen = self.random.choice(own)
            self.counts.remove(chosen)
            amount = self.amount(10**6)
            right = {name: amount} | ({} if name == "cash" else self.rolling_part(amount))
            replacement = {field: str(value) for field, value in right.items()}
            self.send(f"entries/{seq}/void", {"reason": "Miscounted", "replacement": replacement}, "boss")
            shift.rolling[name] = right.get("rolling")
            self.changing(shift, lambda: setattr(shift, name, amount))
            self.model.book(Fact(Counter(voids=1)), shift.day, self.booked(shift.day))
            self.happened["recount"] += 1

    def close_days(self):
        self.api.close_days(str(self.days[-1]))
        self.check_day(self.random.choice(self.days))

    def lock(self):
        month = f"{self.month_end:%Y-%m}"
        for table in TABLES:
            self.turn_to(table)
            for shift in self.model.shifts:
                if shift.day <= self.month_end and shift.cash is None:
                    assert self.api.lock(month, 409)["code"] == "period_not_ready"
                    if not shift.closed:
                        self.close(shift)
                    self.count(shift)
        self.api.close_days(str(self.month_end))
        self.api.lock(month)
        self.locked = [self.api.report(period) for period in (month, str(self.month_end))]

    def check_report(self, report, first, last):
        rows = {row["table"]: row for row in report["tables"]}
        for table, model in self.models.items():
            assert_agrees(rows.get(table), model.figures(first, last))
        for section in ("totals", "prior_period"):
            rows = {row["currency"]: row for row in report[section]}
            for currency in ("USD", "JPY"):
                expected = Counter()
                for table in (table for table in TABLES if TABLES[table][0] == currency):
                    expected.update(self.models[table].figures(first, last, section == "prior_period"))
                assert_agrees(rows.get(currency), dict(expected))

    def check_day(self, day):
        report = self.api.report(str(day))
        assert not report["stale"]
        self.check_report(report, day, day)
        lines = self.api.get("/v1/properties/lv/trial-balance", from_=day, to=day)["items"]
        for table, model in self.models.items():
            self.check_accounts([line for line in lines if line["table"] == table], model, day)

    def check_accounts(self, lines, model, day):
        figures = model.figures(day, day)
        moved = Counter({line["account"]: Decimal(line["debit"]) - Decimal(line["credit"]) for line in lines})
        assert moved.total() == 0
        assert -moved["gaming_win"] == figures["gross_win"]
        assert -moved["commission"] == figures["commission_charged"]
        assert moved["commission_forgiven"] == figures["commission_forgiven"]
        assert moved["mispays"] == figures["mispaid"]
        owed = sum(Decimal(line["closing"]) for line in lines if line["account"] == "tab")
        assert owed == figures["commission_outstanding"]
        if all(shift.cash is not None for shift in model.shifts):
            assert -moved["over_short"] == figures["over_short"]

    def check_everything(self):
        for table in TABLES:
            self.turn_to(table)
            assert {holder: Decimal(owed) for holder, owed in self.api.tabs(self.table).items()} == self.model.tabs()
            for number, shift in enumerate(self.model.shifts, start=1):
                if shift.closed and shift.cash is None:
                    self.count(shift)
                self.check_shift(number, shift)
        self.api.close_days()
        for day in (*self.days, self.today - DAY, self.today):
            self.check_day(day)
        for day in (self.month_end, self.month_end + DAY):
            for period in (f"{day:%Y-%m}", f"{day.year}-Q{(day.month + 2) // 3}"):
                report = self.api.report(period)
                first, last = (datetime.fromisoformat(report[end]).date() for end in ("first_day", "last_day"))
                assert report["missing_days"] == []
                self.check_report(report, first, min(last, self.today - DAY))
        if self.locked:
            assert [self.api.report(report["period"]) for report in self.locked] == self.locked

    def check_shift(self, number, shift):
        if shift.cash is not None:
            page = self.api.get(f"/v1/tables/{self.table}/shifts/{number}")
            names = ("counted_win", "gross_win", "commission_collected", "mispaid", "over_short")
            counted, gross, collected, mispaid, over_short = (Decimal(page[name]) for name in names)
            assert counted == shift.figures()["counted_win"] == gross + collected - mispaid + over_short
            assert Decimal(page["non_rolling_win"]) == shift.figures()["non_rolling_win"]
            rolling = page["rolling_tray"] and {name: Decimal(chips) for name, chips in page["rolling_tray"].items()}
            assert rolling == shift.rolling_tray()


@pytest.mark.parametrize("seed", range(6))
def test_random_play_gives_the_models_figures_and_verifies(api, signing_key_file, seed):
    floor = Floor(api, seed)
    for _ in range(STEPS):
        floor.step()
    floor.check_everything()
    assert not verify_database(api.database, trusted_keys(signing_key_file), processes=1).faults
    assert all(floor.happened[what] for what in ("hand", "commission", "void", "retry", "count", "prior_period"))
