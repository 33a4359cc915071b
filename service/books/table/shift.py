"""What a table remembers of a shift, and the counted figures that follow from it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from datetime import date, datetime
from operator import add, sub
from typing import Self

from service.books.accounts import Account, Posting, Transfer
from service.books.figures import Additive, Counted
from service.money import Amount


@dataclass(frozen=True, slots=True)
class Movements(Additive):
    """The sum of each type of movement."""

    buy_in: Amount = 0
    fill: Amount = 0
    credit: Amount = 0
    marker: Amount = 0
    marker_chips: Amount = 0
    marker_cash: Amount = 0
    marker_transfer: Amount = 0
    mispay_recovery: Amount = 0


@dataclass(frozen=True, slots=True)
class Rolling(Additive):
    """The house's win on rolling wagers, and the rolling chips that have come into the tray less those that left."""

    win: Amount = 0
    chips: Amount = 0


@dataclass(frozen=True, slots=True)
class Activity:
    """What some play adds to the fields of these names in a shift. It goes with that play to another."""

    movements: Movements
    tray: Amount
    drop_box: Amount
    cagnotte_box: Amount
    rolling: Rolling | None = None


@dataclass(frozen=True, slots=True)
class Move:
    """Play that comes `into` a shift from outside any, or that goes out. `latest_at` is the time of the last."""

    into: bool
    latest_at: datetime
    activity: Activity


@dataclass(frozen=True, slots=True, kw_only=True)
class Shift:
    """`tray`, `drop_box` and `cagnotte_box` are those accounts' balances before anything goes to over/short.

    So each is what should be there until it is counted, and what is missing afterwards.
    `booked_day` is the gaming day, or the day of opening if the gaming day was already locked.
    `rolling` is None while it is all zero, so a shift in cash chips alone stores nothing of it.
    """

    number: int
    starts_at: datetime
    gaming_day: date
    booked_day: date
    first_seq: int
    last_seq: int
    latest_play_at: datetime | None = None
    name: str | None = None
    ends_at: datetime | None = None
    opener: Amount = 0
    closer: Amount | None = None
    cash: Amount | None = None
    cagnotte: Amount | None = None
    movements: Movements = field(default_factory=Movements)
    tray: Amount = 0
    drop_box: Amount = 0
    cagnotte_box: Amount = 0
    rolling: Rolling | None = None
    rolling_opener: Amount | None = None
    rolling_closer: Amount | None = None

    @classmethod
    def opened(cls, number: int, at: datetime, gaming_day: date, booked_day: date, seq: int) -> Self:
        return cls(
            number=number, starts_at=at, gaming_day=gaming_day, booked_day=booked_day, first_seq=seq, last_seq=seq
        )

    def holds(self, moment: datetime) -> bool:
        return self.starts_at <= moment and (self.ends_at is None or moment < self.ends_at)

    def posted(self, postings: Iterable[Posting]) -> Self:
        change = {posting.account: posting.amount for posting in postings}
        return replace(
            self,
            tray=self.tray + change.get(Account.TRAY, 0),
            drop_box=self.drop_box + change.get(Account.DROP_BOX, 0),
            cagnotte_box=self.cagnotte_box + change.get(Account.CAGNOTTE_BOX, 0),
        )

    def rolled(self, change: Rolling | None, sign: int) -> Self:
        if not change:
            return self
        return replace(self, rolling=((self.rolling or Rolling()) + (change if sign > 0 else -change)) or None)

    def activity(self) -> Activity:
        return Activity(*(getattr(self, each.name) for each in fields(Activity)))

    def moved(self, move: Move | None) -> Self:
        if move is None:
            return self
        change = add if move.into else sub
        names = [each.name for each in fields(Activity) if each.name != "rolling"]
        sums = {name: change(getattr(self, name), getattr(move.activity, name)) for name in names}
        return replace(self, **sums).rolled(move.activity.rolling, 1 if move.into else -1)

    def counting_transfers(self) -> tuple[Transfer, ...]:
        """What its closer, its count and its over/short have posted on its day."""
        return (
            Transfer(Account.CAGE, Account.TRAY, self.closer or 0),
            Transfer(Account.CAGE, Account.DROP_BOX, self.cash or 0),
            Transfer(Account.CAGE, Account.CAGNOTTE_BOX, self.cagnotte or 0),
            *(Transfer(Account.OVER_SHORT, account, shortage) for account, shortage in self.shortages().items()),
        )

    def shortages(self) -> dict[Account, Amount]:
        """What each account lacked when it was counted. One that is not counted yet lacks nothing."""
        return {
            Account.TRAY: 0 if self.closer is None else self.tray,
            Account.DROP_BOX: 0 if self.cash is None else self.drop_box,
            Account.CAGNOTTE_BOX: 0 if self.cash is None else self.cagnotte_box,
        }

    def rolling_shortage(self) -> Amount | None:
        """The rolling chips that the tray lacked at its closer, if both ends of the shift say how many it held."""
        if self.rolling_opener is None or self.rolling_closer is None:
            return None
        return self.rolling_opener + (self.rolling.chips if self.rolling else 0) - self.rolling_closer

    def counted(self) -> Counted:
        moved = self.movements
        known = Counted(opener=self.opener, closer=self.closer or 0, fills=moved.fill, credits=moved.credit)
        if self.closer is None or self.cash is None:
            return replace(known, uncounted_shifts=1)
        drop = self.cash + moved.marker - moved.marker_cash
        return replace(
            known,
            drop=drop,
            counted_win=self.closer - self.opener + moved.credit - moved.fill + drop - moved.marker_chips,
            over_short=-sum(self.shortages().values()),
            cagnotte_counted=self.cagnotte or 0,
            counted_rolling_win=self.rolling.win if self.rolling else 0,
        )


def to_over_short(before: Shift, after: Shift) -> tuple[Transfer, ...]:
    """A count stands, so whatever changes a counted account moves on to over/short."""
    earlier = before.shortages()
    return tuple(
        Transfer(Account.OVER_SHORT, account, shortage - earlier[account])
        for account, shortage in after.shortages().items()
        if shortage != earlier[account]
    )
