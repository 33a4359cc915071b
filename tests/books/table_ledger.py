"""A table in memory. Each action is taken by the role that usually takes it, unless `by` names someone else."""

from datetime import date, time

from service.api.requests.parsing import load
from service.api.requests.rules import RulesChanges
from service.audit.checks.sums import Sums
from service.books.calendar import Calendar
from service.books.format.documents import to_document
from service.books.table.kinds.opening import Opening, OpenTable
from service.books.table.state import Table, TableSetup
from service.games.rules import Game, amend, default_rules
from service.money import Currency
from service.reports.figures import BET_FIGURES, Figures, cells
from service.reports.sheets import row_document
from tests.books.ledger import END_OF_THE_NIGHT, Ledger
from tests.casino import NIGHT

LAS_VEGAS = Calendar("America/Los_Angeles", time(6), 1)


class TableLedger(Ledger):
    def __init__(self, game="punto_banco", currency="USD", now=END_OF_THE_NIGHT, **rules):
        game, currency = Game(game), Currency.named(currency)
        rules = amend(default_rules(game, currency), load(RulesChanges(), rules), currency)
        setup = TableSetup(table="BAC-1", property="lv", currency=currency, calendar=LAS_VEGAS, pit=None, game=game)
        opening = Opening("lv", None, game, currency.code, currency.digits, LAS_VEGAS, rules, None)
        super().__init__(Table(setup), OpenTable(opening=opening), now)

    def hand(self, cards, *wagers, **more):
        return self.enter("hand", **cards, wagers=list(wagers), **more)

    def round(self, round_id, *wagers, **more):
        return self.enter("round", round=round_id, wagers=list(wagers), **more)

    def deal(self, cards, round_id, **more):
        """A hand that settles the wagers of its round."""
        return self.enter("hand", **cards, round=round_id, **more)

    def open_round(self):
        return self.book.open_round and self.book.open_round.round

    def reassign(self, hand, patron, wager=0, by="supervisor", **more):
        path = {"seq": hand["seq"]}
        return self.enter("reassignment", by, path, wager=wager, patron=patron, reason="Wrong card", **more)

    def misdeal(self, *wagers, reason="A card was exposed", **more):
        return self.enter("misdeal", reason=reason, wagers=list(wagers), **more)

    def shuffle(self, **more):
        return self.enter("shoe", **more)

    def move(self, movement, amount, by="supervisor", patron="P1", **more):
        return self.enter("movement", by, type=movement, amount=amount, patron=patron, **more)

    def settle(self, action, amount=None, by="supervisor", patron="P1", reason="Because", **more):
        return self.enter("commission", by, action=action, amount=amount, patron=patron, reason=reason, **more)

    def bank(self, action, **more):
        return self.enter("bank", action=action, **more)

    def change_rules(self, by="admin", at=None, **rules):
        return self.enter("rules", by, at=at, rules=rules)

    def open_shift(self, opener, by="supervisor", **more):
        return self.enter("opener", by, opener=opener, **more)

    def close_shift(self, closer, by="supervisor", shift=None, **more):
        """Of the latest shift, unless another is named."""
        return self.enter("closer", by, {"shift": shift or self.book.shifts.count}, closer=closer, **more)

    def count_box(self, cash, by="finance", shift=None, **more):
        """Of the latest shift, unless another is named."""
        return self.enter("count", by, {"shift": shift or self.book.shifts.count}, cash=cash, **more)

    def tabs(self):
        currency = self.book.setup.currency
        return {tab.patron or tab.seat: currency.format(tab.balance) for tab in self.book.tabs.open()}

    def held_bank(self):
        """The bank as the last hand or bank entry left it, if a patron holds one."""
        position = self.book.head.bank
        return position and to_document(position.state, self.book.setup.currency).get("bank")

    def figures(self, day=NIGHT, *, prior_period=False):
        """A day's figures as its report has them, or only the part of them that belongs to locked days."""
        found = self._day(day)
        figures = found and (found.prior_period if prior_period else found.figures)
        return row_document(cells((figures or Figures()).at(self.book.setup.game), self.book.setup.currency))

    def bets(self, day=NIGHT):
        currency, found = self.book.setup.currency, self._day(day)
        bets = found.bets if found else {}
        return {bet: row_document(cells(figures, currency, BET_FIGURES)) for bet, figures in bets.items()}

    def patrons(self, day=NIGHT):
        """The house's win from each."""
        found = self._day(day)
        return {patron: self.book.setup.currency.format(win) for patron, win in found.patrons.items()} if found else {}

    def _day(self, day):
        sums = Sums()
        for rows in self.rows:
            sums.add(rows)
        return sums.books(self.book, date.fromisoformat(day))
