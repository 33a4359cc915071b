"""Commission that is still owed. A table that never collects may have very many tabs, so few are read at a time."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from service.books.accounts import AccountHolder
from service.money import Amount
from service.names import spelling_among


class TabAction(StrEnum):
    COLLECT = "collect"
    REFUND = "refund"
    WAIVE = "waive"
    WRITE_OFF = "write_off"

    @property
    def forgives(self) -> bool:
        return self in (TabAction.WAIVE, TabAction.WRITE_OFF)

    @property
    def sign(self) -> int:
        """1 if this lowers what the patron owes, and -1 if it raises it."""
        return -1 if self is TabAction.REFUND else 1


@dataclass(frozen=True, slots=True)
class Tab:
    patron: str | None
    seat: int | None
    balance: Amount

    @property
    def holder(self) -> AccountHolder:
        return AccountHolder(self.patron, self.seat)


class TabShelf(Protocol):
    """The open tabs as they are stored."""

    def balance(self, holder: AccountHolder) -> Amount: ...
    def first(self, limit: int | None) -> list[Tab]: ...
    def spellings_of(self, patron: str) -> list[str]: ...


class Tabs:
    """Without a shelf, `held` is every open tab."""

    def __init__(self, held: Iterable[Tab] = (), shelf: TabShelf | None = None) -> None:
        self._held = {tab.holder: tab.balance for tab in held}
        self._shelf = shelf

    def any_open(self) -> bool:
        return any(self._held.values()) or bool(self.open(1))

    def open(self, limit: int | None = None) -> list[Tab]:
        """The first that are not zero: patrons by id, then seats."""
        stored = self._shelf.first(limit and limit + len(self._held)) if self._shelf else []
        balances = {tab.holder: tab.balance for tab in stored} | self._held
        tabs = [Tab(holder.patron, holder.seat, balance) for holder, balance in balances.items() if balance]
        return sorted(tabs, key=lambda tab: (tab.patron is None, tab.patron or "", tab.seat or 0))[:limit]

    def balance(self, holder: AccountHolder) -> Amount:
        if self._shelf and holder not in self._held:
            self._held[holder] = self._shelf.balance(holder)
        return self._held.get(holder, 0)

    def post(self, holder: AccountHolder, amount: Amount) -> None:
        self._held[holder] = self.balance(holder) + amount
        if not self._held[holder] and not self._shelf:  # With a shelf, the zero hides what is stored.
            del self._held[holder]

    def spelling_of(self, sent: str) -> str | None:
        """The id under which this patron has an open tab."""
        known = [sent, *self._shelf.spellings_of(sent)] if self._shelf else [each.patron for each in self._held]
        return spelling_among({each for each in known if each and self.balance(AccountHolder(each, None))}, sent)
