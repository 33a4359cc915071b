"""A book's earlier entries, which only a correction reaches for."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from service.books.accounts import Account, AccountHolder
from service.books.entry import Entry
from service.money import Amount


@dataclass(frozen=True, slots=True)
class TabLine:
    """One entry's change to a tab. A hand's charge has no `action`."""

    seq: int
    amount: Amount
    action: str | None


class Archive:
    """This one holds entries in memory: all that it is given, or only those in `kept`."""

    def __init__(self, kept: Container[int] | None = None, earlier: Iterable[Entry] = ()) -> None:
        self._kept = kept
        self._entries = {entry.seq: entry for entry in earlier}
        self._voided_by: dict[int, int] = {}

    def add(self, entry: Entry) -> None:
        if self._kept is None or entry.seq in self._kept:
            self._entries[entry.seq] = entry
        if entry.voids is not None:
            self._voided_by[entry.voids] = entry.seq

    def entry(self, seq: int) -> Entry | None:
        return self._entries.get(seq)

    def voided_by(self, seq: int) -> int | None:
        return self._voided_by.get(seq)

    def tab_history(self, holder: AccountHolder) -> list[TabLine] | None:
        """A tab's lines in order, without voids and what they voided. None if some may not have been kept."""
        if self._kept is not None:
            return None
        return [
            TabLine(entry.seq, posting.amount, entry.body.particulars().action)
            for entry in self._entries.values()
            for posting in entry.postings
            if (posting.account, posting.holder) == (Account.TAB, holder)
            and entry.voids is None
            and entry.seq not in self._voided_by
        ]
