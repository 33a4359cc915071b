"""Following one book's journal: its numbering, its chain, and whether each entry follows from its own inputs."""

from dataclasses import replace

import msgspec

from service.audit.checks.faults import Check, Faults, difference, reason
from service.books.archive import Archive
from service.books.book import GENESIS, Book
from service.books.entry import Entry, Link
from service.books.format import chain
from service.books.replay import Replay
from service.refusals import Refusal


class Walk:
    """It starts at entry 1, or after `start`. Entries up to `decides_after` are taken at their word.

    A stored text may be anything at all, so whatever goes wrong with one is a fault in it. Once an entry is missing
    or unreadable the book's state is `lost`, and only the chain is checked from there on.
    """

    def __init__(self, faults: Faults, start: Book | None, archive: Archive, *, decides_after: int = 0) -> None:
        self.seq, self.hash = (start.head.seq, start.head.hash) if start else (0, GENESIS)
        self.lost = False
        self._faults, self._archive, self._decides_after = faults, archive, decides_after
        self._replay = Replay(replace(start, archive=archive)) if start else None
        self._follows_on = True

    @property
    def book(self) -> Book | None:
        """The book as the entries so far leave it, unless that is not known."""
        return None if self.lost or self._replay is None else self._replay.book

    def follow(self, seq: int, text: str) -> Link | None:
        """Take the text that is stored as entry `seq`. It comes back read, unless the state is lost."""
        if seq != self.seq + 1:
            missing = f"entries {self.seq + 1} to {seq - 1} are" if seq > self.seq + 2 else "this entry is"
            self._lose(Check.CHAIN, self.seq + 1, f"{missing} missing from the journal")
        previous, text_hash = self.hash if self._follows_on else None, chain.digest(text)
        self.seq, self.hash, self._follows_on = seq, text_hash, True
        try:
            return self._take(text, previous)
        except Exception as error:
            self._lose(Check.ENTRY, seq, f"its text cannot be read as an entry: {reason(error)}")
            return None

    def _take(self, text: str, previous: str | None) -> Link | None:
        if self.lost:
            heading = msgspec.json.decode(text)
            self._in_place(heading["seq"], heading["previous"], previous)
            return None
        if self._replay is None:
            self._replay = Replay(replace(chain.book_opened_by(text), archive=self._archive))
        entry = chain.read(text, self._replay.book.setup)
        if not self._in_place(entry.seq, entry.previous, previous):
            return None
        if self.seq > self._decides_after:
            entry = self._decide_again(self._replay, entry, text)
        link = Link(entry, text, self.hash)
        self._replay.advance(link)
        return link

    def _in_place(self, own_seq: int, own_previous: str, previous: str | None) -> bool:
        if own_seq != self.seq:
            self._lose(Check.CHAIN, self.seq, f"the text of entry {own_seq} stands in its place")
            return False
        if previous not in (None, own_previous):
            if self.seq == 1:
                self._faults.add(Check.CHAIN, 1, "it claims to follow another entry")
            else:
                detail = f"its text is not the one that entry {self.seq} was chained to"
                self._faults.add(Check.CHAIN, self.seq - 1, detail)
        return True

    def _decide_again(self, replay: Replay, entry: Entry, text: str) -> Entry:
        """Returns the entry to go on from: the likelier to be the true one, so that later entries still fit."""
        try:
            expected = replay.expected(entry)
        except Refusal as refusal:
            self._faults.add(Check.ENTRY, self.seq, f"it could not have been recorded: {refusal}")
            return entry
        if expected == entry:
            return entry
        # Another `previous` is a fault of the chain, and has been told.
        written = chain.link(replace(expected, previous=entry.previous), replay.book.setup.currency).text
        if differs := difference(msgspec.json.decode(text), msgspec.json.decode(written)):
            self._faults.add(Check.ENTRY, self.seq, f"decided again, {differs}")
        return expected if expected.body == entry.body or expected.postings == entry.postings else entry

    def _lose(self, check: Check, seq: int, detail: str) -> None:
        self._faults.add(check, seq, detail)
        self.lost, self._follows_on = True, False
