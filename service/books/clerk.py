"""Turns requests into entries: their days, postings and flags, and their place in the chain."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from service.books.accounts import Posting, Transfer, net
from service.books.actors import Actor
from service.books.book import Book
from service.books.calendar import TZDATA
from service.books.cleaning import with_clean_ids
from service.books.entry import Draft, Entry, Link, ShiftChange, ShiftEffect
from service.books.flags import raised
from service.books.format import chain
from service.books.format.versions import added_after
from service.books.projections import Projection
from service.books.requests import Context, Request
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
    """Records requests on a book in memory, and gathers what must then be stored."""

    book: Book
    now: datetime
    opens_on: date
    links: list[Link] = field(default_factory=list)
    rows: Projection = field(default_factory=Projection)

    def record(self, actor: Actor, request: Request, origin: Origin) -> list[Link]:
        """Record a request and its sequels. If the request itself is refused, the book is as it was."""
        context = Context(book=self.book, actor=actor, now=self.now, opens_on=self.opens_on)
        links = [self._enter(context, request, origin)]
        entry = links[0].entry
        if entry.voids is not None:
            context = replace(context, void=entry)
        for part, sequel in enumerate(request.sequels(self.book, entry), start=1):
            try:
                links.append(self._enter(context, sequel, replace(origin, part=part)))
            except Refusal as refusal:
                raise refusal.within("/replacement" if context.void else "") from None
        return links

    def take_recorded(self) -> tuple[list[Link], Projection]:
        """The entries recorded since the last call, and their rows, for storing."""
        recorded, self.links, self.rows = (self.links, self.rows), [], Projection()
        return recorded

    def _enter(self, context: Context[Book], request: Request, origin: Origin) -> Link:
        draft = with_clean_ids(request, self.book).decide(context)
        link = chain.link(compose(context, draft, origin), self.book.setup.currency)
        self.book.apply(link)
        self.rows.add(self.book, link.entry)
        self.links.append(link)
        return link


def compose(context: Context[Book], draft: Draft, origin: Origin) -> Entry:
    """The entry that a draft makes as the book's next."""
    book, calendar, lacking = context.book, context.book.setup.calendar, added_after(context.format)
    if draft.body.kind in lacking.kinds or (lacking.movements and draft.body.particulars().action in lacking.movements):
        raise Invalid("not_in_format", f"Format {context.format} has no such entry.")
    day_of_at = calendar.gaming_day(draft.at)
    gaming_day = draft.gaming_day or day_of_at
    booked_day = book.booked_day(gaming_day, context.now)
    effect = book.shift_effect(draft, gaming_day, context.now)
    flags = draft.flags | book.standing_flags(draft)
    flags |= raised(
        late=context.now > calendar.end_of(day_of_at) + LATE_AFTER,
        prior_period=booked_day != gaming_day
        or any(each and each.prior_period for each in (effect.change, effect.withdrawal)),
        entries_moved=draft.moved,
        over_short=effect.leaves_difference and draft.voids is None,
    )
    return Entry(
        format=context.format,
        previous=book.head.hash,
        table=book.setup.table,
        seq=book.head.seq + 1,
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
        flags=tuple(sorted(flags.difference(lacking.flags))),
        rules_version=draft.rules_version or book.rules_version_at(draft.at),
        body=draft.body,
        postings=_postings(draft, booked_day, effect),
        voids=draft.voids,
        amends=draft.amends,
        replaces=context.void.voids if context.void else None,
        shift_change=_under(effect.change, context.format),
        shift_withdrawal=_under(effect.withdrawal, context.format),
        moved=draft.moved,
        move=draft.move,
        recalls=draft.recalls,
        abandoned=draft.abandoned,
    )


def _under(change: ShiftChange | None, format_number: int) -> ShiftChange | None:
    return change and replace(change, figures=change.figures.under(format_number))


def _postings(draft: Draft, booked_day: date, effect: ShiftEffect) -> tuple[Posting, ...]:
    transfers = draft.body.transfers()
    if sum(abs(transfer.amount) for transfer in (*transfers, *effect.over_short)) > MAX_ENTRY_TOTAL:
        raise Invalid("entry_too_large", "One entry may move at most 10^18 smallest units. Check the amounts.")
    if effect.withdrawal and effect.withdrawal.booked_day != booked_day:
        taken_off = net(map(Transfer.reversed, effect.carried), effect.withdrawal.booked_day)
        return net([*transfers, *effect.over_short, *effect.carried]) + taken_off
    if effect.change is None or effect.change.booked_day == booked_day:
        return net([*transfers, *effect.over_short])
    # Over/short is reported on the shift's day, so the ledger must have it on that day too.
    return net(transfers) + net(effect.over_short, effect.change.booked_day)
