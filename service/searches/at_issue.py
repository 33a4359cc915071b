"""The sum that each flag of an exception is about. It is a size, so errors in opposite directions never cancel."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import cast

from service.books.accounts import Account
from service.books.book import Setup
from service.books.cage.kinds.settlements import TripSettlement
from service.books.entry import Body, Entry
from service.books.flags import Flag
from service.books.format import chain
from service.books.format.documents import Document
from service.books.kinds.voids import Void
from service.books.table.kinds.banked_hands import BankedHand
from service.books.table.kinds.closers import Closer
from service.books.table.kinds.commission import TabSettlement
from service.books.table.kinds.counts import Count
from service.books.table.kinds.hands import Hand
from service.books.table.kinds.misdeals import Misdeal
from service.books.table.kinds.openers import Opener
from service.books.table.kinds.rounds import Round
from service.books.table.stakes import coupons_by_holder
from service.books.table.wager_changes import added, removed
from service.games.exposure import beyond_differential
from service.games.rules import BankRules, HouseRules, Rules
from service.money import Amount
from service.reports.days.summing import read_rules
from service.store.books import Cutoff
from service.store.database import Session

_OF_LIMITS = frozenset({Flag.OVER_MAX, Flag.UNDER_MIN, Flag.OVER_DIFFERENTIAL})


def sums_at_issue(
    session: Session, setups: Mapping[str, Setup], texts: Sequence[tuple[str, str]], asked: Flag | None
) -> list[Document]:
    """For each table and text: each flag's sum, and as `at_issue` the `asked` flag's or else the largest."""
    entries = [chain.read(text, setups[table]) for table, text in texts]
    limited = {(each.table, each.rules_version) for each in entries if _OF_LIMITS & {*each.flags}}
    rules = read_rules(session, [Cutoff(setup, 0, "") for setup in setups.values()], limited) if limited else {}
    carried = _open_tabs(session, [each for each in entries if Flag.COMMISSION_CARRIED in each.flags])

    def of_flag(flag: Flag, entry: Entry) -> Amount | None:
        match flag:
            case Flag.COMMISSION_CARRIED:
                return carried[entry.table, entry.seq]
            case Flag.OPENER_MISMATCH:
                return _from_last_closer(session, setups[entry.table], entry)
            case Flag.ROUND_ABANDONED:
                return sum(each.amount for each in entry.abandoned or ())
            case Flag.MARKER_OVERPAID:
                return _beyond_markers(session, entry)
        return _in_entry(flag, entry, rules.get(entry.table, {}).get(entry.rules_version))

    documents = []
    for entry in entries:
        setup = setups[entry.table]
        sums = {flag: found for flag in entry.flags if (found := of_flag(flag, entry)) is not None}
        shown = {flag.value: setup.currency.format(amount) for flag, amount in sums.items()}
        chief = asked or max(sums, key=sums.__getitem__, default=None)
        documents.append({"at_issue": shown.get(chief or ""), "at_issue_by_flag": shown})
    return documents


def _in_entry(flag: Flag, entry: Entry, rules: Rules | None) -> Amount | None:
    """For a flag whose sum takes no other entry to tell."""
    match flag, entry.body:
        case Flag.MISPAY, Hand(wagers=wagers):
            return sum(abs(wager.paid - wager.payout) for wager in wagers if wager.paid is not None)
        case Flag.MISPAY, Misdeal(wagers=dead):
            return sum(abs(wager.paid or 0) for wager in dead)
        case _, Hand() | BankedHand() | Round() as hand if flag in _OF_LIMITS:
            return _outside_limits(flag, hand, rules)
        case Flag.PAST_POSTED | Flag.PINCHED, Hand(changes=changes):
            return (added if flag is Flag.PAST_POSTED else removed)(changes or ())
        case Flag.EXTRA_COUPON, Hand(wagers=wagers):
            return sum(sum(stakes) - max(stakes) for stakes in coupons_by_holder(wagers).values())
        case Flag.OVERCOLLECTED, TabSettlement(amount=amount, balance=balance):
            return min(amount, -balance)
        case Flag.OVER_SHORT, _:
            return sum(abs(line.amount) for line in entry.postings if line.account is Account.OVER_SHORT)
        case Flag.TURNOVER_MISMATCH, TripSettlement(turnover=turnover, volume=volume):
            return abs(turnover - volume)
        case Flag.ENTRIES_MOVED, _ if entry.move:
            return abs(entry.move.activity.tray)
    return _whole_sum(entry.body)


def _whole_sum(body: Body) -> Amount | None:
    """For a flag that casts doubt on the entry as a whole."""
    match body:
        case Void():
            return _whole_sum(body.original)
        case Hand() | BankedHand() | Misdeal() | Round():
            return sum(wager.amount or 0 for wager in body.wagers)
        case Opener() | Closer() | Count():
            return sum(transfer.amount for transfer in body.transfers())
    return (amount := body.particulars().amount) and abs(amount)


def _outside_limits(flag: Flag, hand: Hand | BankedHand | Round, rules: Rules | None) -> Amount:
    if flag is Flag.OVER_MAX:
        return sum(max(stake - most, 0) for stake, _, most in _limited(hand, rules) if most is not None)
    if flag is Flag.UNDER_MIN:
        return sum(stake for stake, least, _ in _limited(hand, rules) if stake < (least or 0))
    return beyond_differential(cast(Hand | Round, hand).wagers, cast(HouseRules, rules))


def _limited(hand: Hand | BankedHand | Round, rules: Rules | None) -> list[tuple[Amount, Amount | None, Amount | None]]:
    """Each stake with its minimum and maximum. Banco has neither."""
    if isinstance(hand, Hand | Round):
        return [(wager.amount, *cast(HouseRules, rules).limits(wager.bet)) for wager in hand.wagers]
    banked = cast(BankRules, rules)
    return [(wager.amount, banked.min_bet, banked.max_bet) for wager in hand.wagers if not wager.banco]


def _from_last_closer(session: Session, setup: Setup, opener: Entry) -> Amount | None:
    text = session.value("closer_before", table=opener.table, seq=opener.seq, at=opener.at)
    if text is None:
        return None
    return abs(cast(Opener, opener.body).opener - cast(Closer, chain.read(text, setup).body).closer)


def _beyond_markers(session: Session, entry: Entry) -> Amount:
    owed = session.value("markers_after", table=entry.table, patron=entry.body.particulars().patron, seq=entry.seq)
    return min(_whole_sum(entry.body) or 0, -int(owed))


def _open_tabs(session: Session, shoes: Sequence[Entry]) -> dict[tuple[str, int], Amount]:
    """What was open on tabs at each of these shuffles, owed or overpaid."""
    seqs: dict[str, list[int]] = defaultdict(list)
    for shoe in sorted(shoes, key=lambda entry: entry.seq):
        seqs[shoe.table].append(shoe.seq)
    found = {}
    for table, shuffles in seqs.items():
        changes = defaultdict(list)
        for row in session.rows(
            "tabs_between_shuffles", table=table, seqs=shuffles, first=shuffles[0], last=shuffles[-1]
        ):
            changes[row.shuffle].append(row)
        tabs: Counter[tuple[str | None, int | None]] = Counter()
        for index, seq in enumerate(shuffles):
            tabs.update({(row.patron, row.seat): row.amount for row in changes[index]})
            found[table, seq] = sum(map(abs, tabs.values()))
    return found
