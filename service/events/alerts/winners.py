"""Patrons who are far ahead today, or whose luck chance hardly explains."""

from collections.abc import Sequence

from service.events.alerts.alert import MOST_LINKS, AlertKind, Concern, Finding, counted, roughly, tables_of, worded
from service.events.alerts.look import Look
from service.events.alerts.patron_days import DayTally, PatronDay, PatronDays, PatronHand
from service.money import Currency


def look_at_winners(look: Look, days: PatronDays) -> None:
    """A patron who gives the money back is not cleared, or each swing would raise the alert again. A void can clear."""
    currencies = {setup.currency.code: setup.currency for setup in look.tables.values()}
    for day, tally in (days.every() if look.thresholds_changed else days.changed).items():
        _ahead(look, days, day, tally, currencies[day.currency])
        _lucky(look, days, day, tally, currencies[day.currency])


def _ahead(look: Look, days: PatronDays, day: PatronDay, tally: DayTally, currency: Currency) -> None:
    concern, limit = _concern(AlertKind.PATRON_AHEAD, day), look.thresholds.ahead_in(currency)
    if limit is None:
        return
    if tally.highest_net <= limit:
        look.clear(concern)
    elif tally.net > limit and look.is_new(concern):
        hands = days.hands_of(day.patron)[day]
        fact = (
            f"{day.patron} is ahead by {worded(tally.net, currency)} after {counted(len(hands), 'hand')} on {day.day}. "
            f"The threshold is {worded(limit, currency)}."
        )
        look.note(concern, _finding(concern.kind, day, currency, hands, fact))


def _lucky(look: Look, days: PatronDays, day: PatronDay, tally: DayTally, currency: Currency) -> None:
    concern, limit, luck = _concern(AlertKind.PATRON_LUCKY, day), look.thresholds.luck_odds, tally.luck
    if limit is None:
        return
    if luck.odds < limit:
        look.clear(concern)
    elif look.is_new(concern):
        run = days.hands_of(day.patron)[day][luck.best.start : luck.best.end]
        fact = (
            f"{day.patron} won {sum(hand.net > 0 for hand in run):,} in a run of {counted(len(run), 'hand')} on "
            f"{day.day}, for a net {worded(sum(hand.net for hand in run), currency)}. "
            f"Chance starts such a run at most once in {roughly(luck.odds)} hands."
        )
        look.note(concern, _finding(concern.kind, day, currency, run, fact, luck.odds))


def _concern(kind: AlertKind, day: PatronDay) -> Concern:
    return Concern(kind, day.patron, f"{day.day} {day.currency}")


def _finding(
    kind: AlertKind, day: PatronDay, currency: Currency, hands: Sequence[PatronHand], fact: str, odds: int | None = None
) -> Finding:
    entries = tuple(hand.entry for hand in hands)
    return Finding(
        kind=kind,
        fact=fact,
        gaming_day=day.day,
        tables=tables_of(entries),
        entries=entries[-MOST_LINKS:],
        currency=currency.code,
        amount=currency.major(sum(hand.net for hand in hands)),
        patron=day.patron,
        odds=odds,
    )
