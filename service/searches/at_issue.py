"""The sum that each flag of an exception is about. It is a size, so errors in opposite directions never cancel."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from service.books.accounts import Account
from service.books.entry import Body, Entry
from service.books.flags import Flag
from service.books.format import chain
from service.books.format.documents import Document
from service.books.kinds.voids import Void
from service.books.table.kinds.banked_hands import BankedHand
from service.books.table.kinds.commission import TabSettlement
from service.books.table.kinds.hands import Hand
from service.books.table.kinds.misdeals import Misdeal
from service.books.table.kinds.shifts import Closer, Count, Opener
from service.books.table.state import TableSetup
from service.games.rules import BankRules, HouseRules, Rules
from service.money import Amount
from service.reports.days.summing import read_rules
from service.store.books import Cutoff
from service.store.database import Session


@dataclass(frozen=True, slots=True)
class _Surroundings:
    """What an entry does not say itself. Each is looked up only for an entry whose flags need it."""

    rules: Rules | None
    last_closer: Amount | None
    open_tabs: Amount | None


def sums_at_issue(
    session: Session, setups: Mapping[str, TableSetup], texts: Sequence[tuple[str, str]], asked: Flag | None
) -> list[Document]:
    """For each text, given after its table: each flag's sum, and as `at_issue` the `asked` flag's or else the largest."""
    entries = [chain.read(text, setups[table]) for table, text in texts]
    limited = {(each.table, each.rules_version) for each in entries if {Flag.OVER_MAX, Flag.UNDER_MIN} & {*each.flags}}
    rules = read_rules(session, [Cutoff(setup, 0, "") for setup in setups.values()], limited) if limited else {}
    carried = _open_tabs(session, [each for each in entries if Flag.COMMISSION_CARRIED in each.flags])
    documents = []
    for entry in entries:
        setup = setups[entry.table]
        around = _Surroundings(
            rules.get(entry.table, {}).get(entry.rules_version),
            _last_closer(session, setup, entry) if Flag.OPENER_MISMATCH in entry.flags else None,
            carried.get((entry.table, entry.seq)),
        )
        sums = {flag: found for flag in entry.flags if (found := _of_flag(flag, entry, around)) is not None}
        shown = {flag.value: setup.currency.format(amount) for flag, amount in sums.items()}
        chief = asked or max(sums, key=sums.__getitem__, default=None)
        documents.append({"at_issue": shown.get(chief or ""), "at_issue_by_flag": shown})
    return documents


def _of_flag(flag: Flag, entry: Entry, around: _Surroundings) -> Amount | None:
    match flag, entry.body:
        case Flag.MISPAY, Hand(wagers=wagers):
            return sum(abs(wager.paid - wager.payout) for wager in wagers if wager.paid is not None)
        case Flag.MISPAY, Misdeal(wagers=dead):
            return sum(abs(wager.paid or 0) for wager in dead)
        case Flag.OVER_MAX, Hand() | BankedHand() as hand:
            return sum(max(stake - most, 0) for stake, _, most in _limited(hand, around.rules) if most is not None)
        case Flag.UNDER_MIN, Hand() | BankedHand() as hand:
            return sum(stake for stake, least, _ in _limited(hand, around.rules) if stake < (least or 0))
        case Flag.OVERCOLLECTED, TabSettlement(amount=amount, balance=balance):
            return min(amount, -balance)
        case Flag.OVER_SHORT, _:
            return sum(abs(line.amount) for line in entry.postings if line.account is Account.OVER_SHORT)
        case Flag.OPENER_MISMATCH, Opener(opener=opener):
            return None if around.last_closer is None else abs(opener - around.last_closer)
        case Flag.COMMISSION_CARRIED, _:
            return around.open_tabs
    return _whole_sum(entry.body)


def _whole_sum(body: Body) -> Amount | None:
    """For a flag that casts doubt on the entry as a whole."""
    match body:
        case Void():
            return _whole_sum(body.original)
        case Hand() | BankedHand() | Misdeal():
            return sum(wager.amount or 0 for wager in body.wagers)
        case Opener() | Closer() | Count():
            return sum(transfer.amount for transfer in body.transfers())
    return body.particulars().amount


def _limited(hand: Hand | BankedHand, rules: Rules | None) -> list[tuple[Amount, Amount | None, Amount | None]]:
    """Each stake with its minimum and maximum. Banco has neither."""
    if isinstance(hand, Hand):
        return [(wager.amount, *cast(HouseRules, rules).limits(wager.bet)) for wager in hand.wagers]
    banked = cast(BankRules, rules)
    return [(wager.amount, banked.min_bet, banked.max_bet) for wager in hand.wagers if not wager.banco]


def _last_closer(session: Session, setup: TableSetup, opener: Entry) -> Amount | None:
    text = session.value("closer_before", table=opener.table, seq=opener.seq, shift=opener.shift)
    return None if text is None else cast(Closer, chain.read(text, setup).body).closer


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
