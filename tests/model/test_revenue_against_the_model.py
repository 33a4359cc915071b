"""Seeded years of play, credit and taxes, against the plain model."""

from collections import Counter, defaultdict
from datetime import date
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from service.audit.database.export import Export, write_evidence
from service.audit.database.verification import verify_database
from service.audit.evidence.verification import verify_file
from service.floor.cages import catch_up_with_day
from service.seals.signing import read_signing_key, trusted_keys
from service.store.books import list_cages
from tests.casino import BANKER_WINS, PLAYER_WINS, TIE
from tests.model.plain_books import hand_fact
from tests.model.plain_cage import PlainTrip
from tests.model.plain_revenue import PlainRevenue, gross, name_of, number_of, random_tax

PROPERTY = "/v1/properties/lv"
CARDS = {"banker": BANKER_WINS, "player": PLAYER_WINS, "tie": TIE}
METHODS = {"BAC-1": "tab", "BAC-2": "deduct"}
GROSS_ACCOUNTS = ("gaming_win", "commission", "commission_forgiven", "cagnotte", "mispays", "over_short")
COSTS = ("programme_commission", "rebates", "discounts", "comps", "bad_debt", "gaming_tax")
TERMS = {
    "commission": "0.0125",
    "basis": "volume",
    "rebate": [{"from": "100", "rate": "0.05"}, {"from": "1500", "rate": "0.08"}],
}


def last_day(month):
    return date.fromordinal(date.fromisoformat(f"{name_of(month + 1)}-01").toordinal() - 1)


class Year:
    """Does each thing twice: over the API, and to the model."""

    def __init__(self, api, seed, year_starts):
        self.api, self.random, self.model = api, Random(seed), PlainRevenue(year_starts)
        self.months = range(first := number_of(f"2025-{year_starts:02}"), first + 12)
        self.name = name_of(self.months[-1])[:4]
        self.locked, self.voidable, self.happened = first - 1, [], Counter()
        self.by_table, self.as_locked = defaultdict(Counter), {}
        self.rolled, self.settled = defaultdict(Counter), {}
        api.add_property(timezone="UTC", fiscal_year_starts=year_starts)
        for table, method in METHODS.items():
            rules = {"commission": {"method": method}}
            body = {"id": table, "property": "lv", "pit": "main", "game": "punto_banco", "currency": "USD"}
            api.post("/v1/tables", body | {"rules": rules}, "admin")
        api.add_table("CDF-1", "chemin_de_fer", "USD")
        opening = self.moment(first, 1)
        api.add_cage(opens_at=opening)
        api.key("treasurer", ["finance"])
        api.at_cage("limits", "finance", at=opening, patron="P2", limit="9000000")
        api.move_at_cage("marker", "50000", "brought_forward", "P2", at=opening)
        api.record("bank", table="CDF-1", action="open", patron="P1", seat=1, amount="1000", at=opening)
        banked = api.hand(BANKER_WINS, {"patron": "P3", "seat": 2, "amount": "400"}, table="CDF-1", at=opening)
        self.book(first, "CDF-1", Counter(cagnotte=Decimal(banked["cagnotte"])))
        self.tax(random_tax(self.random, "gst", first))
        self.tax(random_tax(self.random, "levy", first + 1, ["gst"], period="month", losses="carry", play="all"))
        self.tax(random_tax(self.random, "state", first - 2, ["gst", "levy"], period="half_year"))

    def moment(self, month, day=None, hour=12):
        return f"{name_of(month)}-{day or self.random.randint(2, 26):02}T{hour}:00:00Z"

    def amount(self):
        return Decimal(self.random.randint(100, 150_000)) / 100

    def tax(self, body):
        is_open = number_of(body["from"]) > self.locked or not self.as_locked
        self.api.post(f"{PROPERTY}/taxes", body, "finance", 201 if is_open else 409)
        if is_open:
            self.model.enter(body)

    def book(self, month, table, figures):
        """What comes for a locked month is booked today, long after this year."""
        self.rolled[month].update({name: figures[name] for name in ("rolling_volume", "rolling_win")})
        self.happened["prior_period" if month <= self.locked else "booked"] += 1
        if month > self.locked:
            self.model.figures[month].update(figures)
            self.by_table[month, table].update(figures)

    def record(self, entry, month, figures):
        self.book(month, entry["table"], figures)
        self.voidable.append((entry, month, figures))

    def hand(self, month):
        table, outcome = self.random.choice(list(METHODS)), self.random.choice([*CARDS, "banker", "player"])
        stake_type = self.random.choice(["cash", "cash", "rolling", "rolling", "promo"])
        wager = {"patron": "V1" if stake_type == "rolling" else "P1", "bet": self.random.choice(["banker", "player"])}
        wager |= {"amount": str(self.random.randint(1, 2000)), "stake_type": stake_type}
        if stake_type == "cash" and wager["bet"] == outcome and self.random.random() < 0.4:
            wager["paid"] = str(self.amount())
        fact = hand_fact(outcome, [wager], METHODS[table])
        fact.figures["uncollected_commission"] = fact.tabs.total()
        self.record(self.api.hand(CARDS[outcome], wager, table=table, at=self.moment(month)), month, fact.figures)

    def at_cage(self, month):
        amount, at = self.amount(), self.moment(month)
        finance = {"by": "treasurer", "reason": "Agreed"}
        movement, tender, more, figures = self.random.choice(
            [
                ("marker", "chips", {}, {"unpaid_markers": amount}),
                ("marker_payment", "cash", {}, {"unpaid_markers": -amount}),
                ("comp", "cash", finance, {"comps": amount}),
                ("discount", "markers", finance, {"discounts": amount, "unpaid_markers": -amount}),
                ("write_off", None, finance, {"bad_debt": amount, "unpaid_markers": -amount}),
            ]
        )
        self.record(self.api.move_at_cage(movement, str(amount), tender, "P2", at=at, **more), month, Counter(figures))

    def table_marker(self, month):
        """It is unpaid from its issue, and no less so once it is at the cage."""
        marker = {"table": "BAC-2", "patron": "P2", "amount": str(amount := self.amount())}
        self.api.record("movements", "supervisor", type="marker", at=self.moment(month), **marker)
        self.api.record("movements", "supervisor", type="marker_transfer", at=self.moment(month + 1), **marker)
        self.book(month, "BAC-2", Counter(unpaid_markers=amount))

    def trip_of(self, month):
        """V1 makes one trip in each quarter. These are its months."""
        first = month - (month - self.months[0]) % 3
        return range(first, first + 3)

    def cost_of_play(self, months):
        volume, win = (sum(self.rolled[month][name] for month in months) for name in ("rolling_volume", "rolling_win"))
        return PlainTrip(["V1"], None, TERMS).cost(volume, win)

    def accrue(self, through):
        """An open month bears what its trip has cost by its end, less what it had cost before."""
        for month in range(self.locked + 1, through + 1):
            first = self.trip_of(month)[0]
            before = self.cost_of_play(range(first, month))
            after = self.settled.get(month) or self.cost_of_play(range(first, month + 1))
            self.model.figures[month]["programme_commission"] = after["commission"] - before["commission"]
            self.model.figures[month]["rebates"] = after["rebate"] - before["rebate"]

    def void(self, month):
        if self.voidable:
            entry, month, figures = self.voidable.pop(self.random.randrange(len(self.voidable)))
            self.api.void(entry, "supervisor" if entry["table"] in METHODS else "finance")
            self.book(month, entry["table"], Counter({name: -amount for name, amount in figures.items()}))
            self.happened["void"] += 1

    def other_revenue(self, month):
        amount = self.amount() * self.random.choice([-1, 1, 2])
        body = {"month": name_of(month), "currency": "USD", "amount": str(amount)}
        self.api.post(f"{PROPERTY}/other-revenue", body, "finance", 201 if month > self.locked else 409)
        if month > self.locked:
            self.model.other[month] = amount

    def short_shift(self, month):
        short = self.amount()
        shift = self.api.record("shifts", "supervisor", opener="5000", at=self.moment(month, 27))["shift"]
        self.api.record(f"shifts/{shift}/close", "supervisor", closer=str(5000 - short), at=self.moment(month, 27, 20))
        self.api.record(f"shifts/{shift}/count", "finance", cash="0")
        self.book(month, "BAC-1", Counter(over_short=-short))

    def live_through(self, month):
        trip = self.trip_of(month)
        if month == trip[0]:
            self.api.at_cage("trips", at=self.moment(month, 1), id=f"T{trip[0]}", patrons=["V1"], terms=TERMS)
        for _ in range(9):
            late = self.random.random() < 0.3
            moves = {self.hand: 6, self.at_cage: 2, self.table_marker: 0.5, self.void: 1, self.other_revenue: 1}
            (move,) = self.random.choices(list(moves), list(moves.values()))
            move(self.random.randint(self.months[0], month) if late else month)
        if month % 3 == 0:
            self.short_shift(month)
        if month == self.months[6]:
            self.tax(random_tax(self.random, "state", month, ["levy"]))
            self.tax(random_tax(self.random, "state", self.months[0], period="month"))
        if month == trip[-1]:
            self.close_quarter(trip)

    def close_quarter(self, months):
        """Its trip is settled first: one that was left open would be accrued for up to today, at every closing."""
        self.api.at_cage(f"trips/T{months[0]}/settle", at=self.moment(months[-1], 28), tender="cash")
        self.settled[months[-1]] = self.cost_of_play(months)
        self.accrue(months[-1])
        with self.api.database.session() as session:
            (cage,), now = list_cages(session), session.now()
        catch_up_with_day(self.api.database, cage.setup, cage.setup.calendar.gaming_day(now))  # As tonight's will.
        self.api.close_days(str(last_day(months[-1])))
        for month in {self.months[1], self.months[3], self.months[8]}.intersection(months):
            self.api.lock(name_of(month))
            self.locked, self.as_locked[name_of(month)] = month, self.api.report(name_of(month))

    def periods(self):
        yield from ((name_of(month), [month]) for month in self.months)
        yield from ((f"{self.name}-Q{index + 1}", self.months[3 * index : 3 * index + 3]) for index in range(4))
        yield self.name, self.months

    def check(self, report, months):
        row, taxes = self.model.lines(months)
        (revenue,) = report["revenue"]
        assert {name: Fraction(revenue[name]) for name in row} == row
        assert {each["tax"]: (Fraction(each["base"]), Fraction(each["amount"])) for each in report["taxes"]} == taxes

    def check_ledger(self, months, by):
        days = {"from_": f"{name_of(months[0])}-01", "to": last_day(months[-1])}
        accounts, balances, centres = Counter(), Counter(), Counter()
        for line in self.api.get(f"{PROPERTY}/general-ledger", **days, by_=by)["items"]:
            amount = Fraction(line["debit"]) - Fraction(line["credit"])
            accounts[line["account"]] += amount
            balances[line["day"], line.get(by)] += amount
            centres[line.get(by)] -= amount * (line["account"] in GROSS_ACCOUNTS)
        row, _ = self.model.lines(months)
        assert not any(balances.values())
        assert {name: accounts[name] for name in COSTS} == {name: row[name] for name in COSTS}
        expected = Counter()
        for (month, table), figures in self.by_table.items():
            expected[self.centre(table, month, by)] += Fraction(gross(figures)) * (month in months)
        assert centres == expected

    def centre(self, table, month, by):
        pit = "salon" if table == "BAC-2" and month >= self.months[10] else "main"
        if table in METHODS:
            return {"table": table, "pit": pit, "game": "punto_banco"}.get(by)
        return {"table": table, "game": "chemin_de_fer"}.get(by)


@pytest.mark.parametrize(("seed", "year_starts"), [(1, 1), (2, 5)])
def test_a_years_revenue_and_tax_are_the_models_and_tie_out(api, signing_key_file, tmp_path, seed, year_starts):
    year = Year(api, seed, year_starts)
    api.patch("/v1/tables/BAC-2", pit="salon", from_=f"{name_of(year.months[10])}-01")
    for month in year.months:
        year.live_through(month)
    for name, months in year.periods():
        year.check(api.report(name), months)
        for by in (None, "pit", "table", "game"):
            year.check_ledger(months, by)
    assert {name: api.report(name) for name in year.as_locked} == year.as_locked
    assert all(year.happened[what] for what in ("void", "prior_period"))
    rebates = [year.model.figures[month]["rebates"] for month in year.months]
    assert min(rebates) < 0 < max(rebates)

    api.lock(year.name)
    keys, path, half = trusted_keys(signing_key_file), tmp_path / "evidence.jsonl", year.months[7:]
    assert not verify_database(api.database, keys, processes=1).faults
    with path.open("wb") as file:
        asked = Export("lv", date.fromisoformat(f"{name_of(half[0])}-01"), last_day(half[-1]))
        write_evidence(api.database, read_signing_key(signing_key_file), asked, file)
    found = verify_file(path, keys, processes=1)
    assert not found.verdict.faults
    year.check({sheet.name: sheet.documents() for sheet in found.revenue.sheets()}, half)
