"""Any sort of book in memory, with a clock and people. Tests speak to it in the API's words, with no server.

A person's name is their role, and may go on after a space: "supervisor" and "supervisor 2" are two people.
"""

from collections import Counter
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import fields
from datetime import date, datetime, timedelta

import pytest

from service.api.requests.kinds import nested_request
from service.audit.checks.faults import Faults
from service.audit.checks.walk import Walk
from service.books.actors import Actor, Role
from service.books.archive import Archive
from service.books.cage.floor import Floor
from service.books.cage.following import accrue, bring_markers
from service.books.calendar import Period
from service.books.clerk import Clerk, Origin
from service.books.format import chain
from service.books.format.fingerprints import fingerprint
from service.books.kinds.locks import LockBook
from service.books.kinds.voids import VoidEntry
from service.books.register import Register
from service.books.table.tabs import Tabs
from service.books.timeline import Timeline
from service.floor.entries import answer, shown
from service.refusals import Refusal
from tests.casino import at

END_OF_THE_NIGHT = at("05:00", "2026-07-05")
OPENS_ON = date(2025, 1, 1)
TICK = timedelta(seconds=1)


@contextmanager
def refused(code, pointer=None, **facts):
    """What is done inside is refused with this code, and with the pointer and facts if they are given."""
    with pytest.raises(Refusal) as caught:
        yield caught
    refusal = caught.value
    assert refusal.code == code, refusal.detail
    assert pointer in (None, refusal.pointer), refusal.pointer
    assert {name: refusal.facts.get(name) for name in facts} == facts, refusal.facts


def person(name):
    return Actor(name, frozenset({Role(name.split()[0])}))


def postings(entry):
    """An entry's lines by account, or by account and holder where one is kept for each."""
    lines = {_account(line): line["amount"] for line in entry["postings"]}
    assert len(lines) == len(entry["postings"]), "an account has several lines"
    return lines


def _account(line):
    holder = line.get("patron") or line.get("seat") or line.get("trip")
    return (line["account"], holder) if holder else line["account"]


class Ledger:
    """The clock starts an hour before the gaming day of 4 July 2026 ends, and each request takes a second."""

    def __init__(self, empty_book, opening, now=END_OF_THE_NIGHT):
        self.book, self._empty_book = deepcopy(empty_book), empty_book
        self.now = datetime.fromisoformat(now)
        self.links, self.rows = [], []
        self.record(opening, "admin")

    def wait_until(self, moment):
        moment = datetime.fromisoformat(moment)
        assert moment >= self.book.head.recorded_at, "the clock never goes back"
        self.now = moment

    def record(self, request, by="terminal"):
        """Record any `Request`, all of it or none, and return its entry as the API shows it."""
        actor, clerk = person(by), Clerk(self.book, self.now, OPENS_ON)
        actor.require(request.roles_needed())
        origin = Origin(f"key-{len(self.links) + 1}", fingerprint(request)) if self.links else Origin(None, None)
        try:
            bring_markers(clerk)
            made = clerk.record(actor, request, origin)
            accrue(clerk)
        except Refusal:
            if clerk.links:  # A sequel was refused, where the service rolls its transaction back.
                self.book = deepcopy(self._empty_book)
                for link in self.links:
                    self.book.apply(link)
            raise
        self.keep(clerk)
        return answer([link.text for link in made])

    def keep(self, clerk):
        self.links += clerk.links
        self.rows.append(clerk.rows)
        for register in self.book.registers().values():
            register.take_changed()
        self.now += TICK

    def enter(self, kind, /, by="terminal", path=None, **body):
        """Record an entry of this kind from the body of its route. `path` has the fields that the URL would give."""
        return self.record(nested_request(kind, body, "", path or {}), by)

    def void(self, entry, by="supervisor 2", replacement=None):
        if replacement is not None:
            replacement = nested_request(entry["kind"], replacement, "/replacement", entry)
        return self.record(VoidEntry(seq=entry["seq"], reason="A mistake", replacement=replacement), by)

    def replace(self, entry, by="supervisor 2", **body):
        """Void an entry with a replacement, and return the replacement."""
        return self.void(entry, by, body)["replacement"]

    def lock(self, month):
        """Only the lock's entry. Whether a period is ready to be locked is for the reports to say."""
        return self.record(LockBook(period=month, through=Period.month(month).last), "finance")

    def journal(self):
        return [shown(link.text, self.book.archive.voided_by(link.entry.seq)) for link in self.links]

    def balances(self, booked_on=None):
        """The accounts that are not zero, named as by `postings`: in all, or by what was booked on one day."""
        currency, totals = self.book.setup.currency, Counter()
        for entry in self.journal():
            for line in entry["postings"]:
                if booked_on in (None, line.get("booked_day", entry["booked_day"])):
                    totals[_account(line)] += currency.read(line["amount"])
        return {account: currency.format(total) for account, total in totals.items() if total}

    def verify(self):
        """The stored texts alone lead to the same entries, to the byte, and to the same book."""
        faults, setup = Faults(), self.book.setup
        walk = Walk(faults, None, Archive())
        for seq, link in enumerate(self.links, start=1):
            walk.follow(seq, link.text)
            assert chain.link(chain.read(link.text, setup), setup.currency).text == link.text
        assert not faults, [str(fault) for fault in faults.listed()]
        assert _memory(walk.book) == _memory(self.book), "the book is not as its journal leaves it"
        assert sum(map(setup.currency.read, self.balances().values())) == 0, "the accounts do not balance"


def _memory(book):
    records = {name: each.held() for name, each in {**book.timelines(), **book.registers()}.items()}
    held = {each.name: getattr(book, each.name) for each in fields(book)}
    held = {name: each.open() if isinstance(each, Tabs) else each for name, each in held.items()}
    return records, {
        name: each for name, each in held.items() if not isinstance(each, Archive | Timeline | Register | Floor)
    }
