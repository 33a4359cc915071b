"""Turns requests into entries: their days, postings and flags, and their place in the chain."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from service.books.accounts import Posting, Transfer, net
from service.books.actors import Actor
from service.books.calendar import TZDATA
from service.books.entry import FORMAT, Entry, Link, ShiftChange
from service.books.figures import Counted
from service.books.flags import raised
from service.books.format import chain
from service.books.projections import Projection
from service.books.requests import Context, Draft, Request
from service.books.table.shift import Shift, to_over_short
from service.books.table.state import Table, entered
from service.money import MAX_ENTRY_TOTAL
from service.refusals import Invalid, Refusal

LATE_AFTER = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Origin:
    """Which request an entry came from, and which edition of the time zones drew its days."""

    key: str | None
    fingerprint: str | None
    part: int = 0
    tzdata: str = TZDATA


@dataclass(slots=True)
class Clerk:
    """Records requests on a table in memory, and gathers what must then be stored."""

    table: Table
    now: datetime
    opens_on: date
    links: list[Link] = field(default_factory=list)
    rows: Projection = field(default_factory=Projection)

    def record(self, actor: Actor, request: Request, origin: Origin) -> list[Link]:
        """Record a request and its sequels. If the request itself is refused, the table is as it was."""
        context = Context(table=self.table, actor=actor, now=self.now, opens_on=self.opens_on)
        links = [self._enter(context, request, origin)]
        entry = links[0].entry
        if entry.voids is not None:
            context = replace(context, void=entry)
        for part, sequel in enumerate(request.sequels(self.table, entry), start=1):
            try:
                links.append(self._enter(context, sequel, replace(origin, part=part)))
            except Refusal as refusal:
                raise refusal.within("/replacement" if context.void else "") from None
        return links

    def take_recorded(self) -> tuple[list[Link], Projection]:
        """The entries recorded since the last call, and their rows, for storing."""
        recorded, self.links, self.rows = (self.links, self.rows), [], Projection()
        return recorded

    def _enter(self, context: Context, request: Request, origin: Origin) -> Link:
        link = chain.link(compose(context, request.decide(context), origin), self.table.setup.currency)
        self.table.apply(link)
        self.rows.add(self.table, link.entry)
        self.links.append(link)
        return link


def compose(context: Context, draft: Draft, origin: Origin) -> Entry:
    """The entry that a draft makes as the table's next."""
    table, calendar = context.table, context.table.setup.calendar
    day_of_at = calendar.gaming_day(draft.at)
    gaming_day = draft.gaming_day or day_of_at
    booked_day = _booked(table, gaming_day, context.now)
    effect = _on_shift(context, draft, gaming_day, booked_day)
    flags = draft.flags | raised(
        late=context.now > calendar.end_of(day_of_at) + LATE_AFTER,
        prior_period=booked_day != gaming_day or (effect.change and effect.change.prior_period),
        over_short=effect.leaves_difference and draft.voids is None,
    )
    return Entry(
        format=FORMAT,
        previous=table.head.hash,
        table=table.setup.table,
        seq=table.head.seq + 1,
        at=draft.at,
        recorded_at=context.now,
        gaming_day=gaming_day,
        booked_day=booked_day,
        tzdata=origin.tzdata,
        shoe=draft.shoe,
        shift=draft.shift,
        actor=context.actor.name,
        key=origin.key,
        part=origin.part,
        fingerprint=origin.fingerprint,
        flags=tuple(sorted(flags)),
        rules_version=draft.rules_version or table.rules_at(draft.at).number,
        body=draft.body,
        postings=_postings(draft, booked_day, effect),
        voids=draft.voids,
        replaces=context.void.voids if context.void else None,
        shift_change=effect.change,
    )


def _booked(table: Table, day: date, now: datetime) -> date:
    return table.setup.calendar.gaming_day(now) if table.is_locked(day) else day


@dataclass(frozen=True, slots=True)
class _ShiftEffect:
    """What an entry does to its shift's counted figures, and what it sends to over/short."""

    change: ShiftChange | None = None
    over_short: tuple[Transfer, ...] = ()
    leaves_difference: bool = False


def _on_shift(context: Context, draft: Draft, gaming_day: date, booked_day: date) -> _ShiftEffect:
    if draft.shift is None:
        return _ShiftEffect()
    known = context.table.shifts.find(draft.shift)
    before = known or Shift.opened(draft.shift, draft.at, gaming_day, booked_day, seq=0)
    after = entered(before, draft.body)
    change = after.counted() - (known.counted() if known else Counted())
    over_short = to_over_short(before, after)
    if not change and not over_short:
        return _ShiftEffect()
    day = _booked(context.table, before.booked_day, context.now)
    differs = bool(over_short) and any(after.shortages().values())
    return _ShiftEffect(ShiftChange(day, day != before.gaming_day, change), over_short, differs)


def _postings(draft: Draft, booked_day: date, effect: _ShiftEffect) -> tuple[Posting, ...]:
    transfers = draft.body.transfers()
    if sum(abs(transfer.amount) for transfer in (*transfers, *effect.over_short)) > MAX_ENTRY_TOTAL:
        raise Invalid("entry_too_large", "One entry may move at most 10^18 smallest units. Check the amounts.")
    if effect.change is None or effect.change.booked_day == booked_day:
        return net([*transfers, *effect.over_short])
    # Over/short is reported on the shift's day, so the ledger must have it on that day too.
    return net(transfers) + net(effect.over_short, effect.change.booked_day)
