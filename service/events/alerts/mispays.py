"""Mispays that keep favouring one patron under one dealer."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from service.events.alerts.alert import (
    MOST_LINKS,
    AlertKind,
    Concern,
    EntryLink,
    Finding,
    counted,
    roughly,
    tables_of,
    worded,
)
from service.events.alerts.favour import FEWEST, Payouts
from service.events.alerts.look import REMEMBERED, Look
from service.money import Currency
from service.store.spellings import patron_ids, spellings_of


def look_at_mispays(look: Look) -> None:
    """A dealer's past is read for a new mispay, a corrected one or a change of aliases. Only the last two can clear."""
    limit, oldest = look.thresholds.mispay_odds, look.first - REMEMBERED
    if limit is None or not (look.unseen or look.regrouped):
        return
    corrected: dict[tuple[str, Currency], dict[str, bool]] = defaultdict(lambda: defaultdict(bool))
    for row in look.session.rows("unseen_mispays", **look.unseen_entries(), oldest=oldest):
        corrected[row.dealer, look.tables[row.table_id].currency][row.patron] |= row.corrected
    if look.regrouped:
        asked = {"patrons": list(look.regrouped), "tables": list(look.tables), "oldest": oldest}
        for row in look.session.rows("dealers_who_mispaid", **asked):
            corrected[row.dealer, look.tables[row.table_id].currency] |= dict.fromkeys(look.regrouped, True)
    for (dealer, currency), patrons in corrected.items():
        tables = [name for name, setup in look.tables.items() if setup.currency == currency]
        within = {"dealers": spellings_of(look.session, dealer), "tables": tables, "oldest": oldest}
        mispays = look.session.rows("dealers_mispays", **within)
        for patron, by_correction in patrons.items():
            concern = Concern(AlertKind.REPEATED_MISPAYS, patron, f"{currency.code} {dealer}")
            finding = _examine(look, patron, dealer, currency, mispays, within)
            if finding is None or (finding.odds or 0) < limit:
                if by_correction:
                    look.clear(concern)
            elif finding.gaming_day >= look.first:
                look.note(concern, finding)


def _examine(
    look: Look, patron: str, dealer: str, currency: Currency, mispays: Sequence[Any], within: dict[str, Any]
) -> Finding | None:
    own = [row for row in mispays if row.patron == patron]
    overpaid = [row for row in own if currency.read(row.excess) > 0]
    if len(overpaid) < FEWEST:
        return None
    hands = look.session.rows("hands_with_dealer", **within, patrons=patron_ids(look.session, patron))
    played, wagers = {(hand.table_id, hand.seq) for hand in hands}, sum(hand.own for hand in hands)
    beside = [row for row in mispays if row.patron != patron and (row.table_id, row.seq) in played]
    payouts = Payouts(
        wagers=wagers,
        overpaid=len(overpaid),
        underpaid=len(own) - len(overpaid),
        others_wagers=sum(hand.everyones for hand in hands) - wagers,
        others_overpaid=sum(currency.read(row.excess) > 0 for row in beside),
    )
    odds = payouts.odds(look.thresholds.usual_mispay_one_in)
    excess = sum(currency.read(row.excess) for row in overpaid)
    entries = tuple(dict.fromkeys(EntryLink(row.table_id, row.seq) for row in own))
    fact = (
        f"With {dealer} dealing, {patron} was overpaid on {payouts.overpaid:,} of {counted(wagers, 'wager')}, by "
        f"{worded(excess, currency)} in all, and paid short on {payouts.underpaid:,}. The first was on "
        f"{overpaid[0].gaming_day}. Ordinary slips do that about once in {roughly(odds)} times."
    )
    return Finding(
        kind=AlertKind.REPEATED_MISPAYS,
        fact=fact,
        gaming_day=overpaid[-1].gaming_day,
        tables=tables_of(EntryLink(*hand) for hand in played),
        entries=entries[-MOST_LINKS:],
        currency=currency.code,
        amount=currency.major(excess),
        patron=patron,
        dealer=dealer,
        odds=odds,
    )
