"""What a banker can do between hands."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from service.games.banked import rotation
from service.games.banked.state import (
    LEFT_SEATS,
    RIGHT_SEATS,
    Bank,
    BankFlag,
    BankState,
    Transition,
    Vacancy,
    raised,
    same_person,
)
from service.games.rules import BankRules, Game
from service.money import Amount
from service.refusals import Conflict, Invalid


class BankAction(StrEnum):
    OPEN = "open"
    RAISE = "raise"
    PASS = "pass"
    TAKE = "take"
    ACCEPT = "accept"
    RETIRE = "retire"


@dataclass(frozen=True, slots=True)
class BankOrder:
    """For `raise`, `amount` is what is added. Naming the banker is optional once a bank is open."""

    action: BankAction
    patron: str | None = None
    seat: int | None = None
    amount: Amount | None = None
    bids: tuple[Bank, ...] = ()


@dataclass(frozen=True, slots=True)
class BankMove:
    """Who acted; the `amount` that they put up, added or took away; and the `bank` afterwards."""

    action: BankAction
    patron: str | None
    seat: int | None
    amount: Amount
    bids: tuple[Bank, ...]
    bank: Bank | None


_Moved = tuple[BankState, Bank, tuple[BankFlag, ...]]
"""The new state, who moved how much, and the flags."""


def act(state: BankState, request: BankOrder, rules: BankRules) -> Transition[BankMove]:
    actions = _ACTIONS[rules.game]
    if request.action not in actions:
        detail = f"{rules.game} has no `{request.action}`. Its actions are {', '.join(actions)}."
        raise Invalid("unknown_action", detail, "/action")
    if request.bids and (rules.game, request.action) != (Game.BACCARAT_BANQUE, BankAction.OPEN):
        raise Invalid("unexpected_bids", "Only the `open` of a baccarat banque carries bids.", "/bids")
    after, moved, flags = actions[request.action](state, request, rules)
    record = BankMove(request.action, moved.patron, moved.seat, moved.amount, request.bids, after.bank)
    return Transition(after, record, flags)


def _open_in_turn(state: BankState, request: BankOrder, rules: BankRules) -> _Moved:
    _check_vacant(state)
    seat = _seat(request)
    bank = Bank(request.patron, seat, _amount(request.amount))
    skipped = rotation.passed_by(state, seat)
    again = state.last_bank is not None and same_person(state.last_bank, bank)
    present = replace(state, seats=tuple(each for each in state.seats if each not in skipped))
    flags = raised(out_of_turn=bool(skipped) or again, under_min=_short(bank, rules))
    return rotation.seated(present.started(bank), seat), bank, flags


def _open_by_auction(state: BankState, request: BankOrder, rules: BankRules) -> _Moved:
    _check_vacant(state)
    bank = _highest_bid(request) if request.bids else _named(request, _amount(request.amount))
    return _start_banque(state, bank), bank, raised(under_min=_short(bank, rules))


def _take_passed(state: BankState, request: BankOrder, _rules: BankRules) -> _Moved:
    offer, seat = _on_offer(state, request), _seat(request)
    bank = Bank(request.patron, seat, offer.amount)
    return rotation.seated(state.started(bank), seat), bank, raised(out_of_turn=same_person(offer, bank))


def _succeed(state: BankState, request: BankOrder, _rules: BankRules) -> _Moved:
    offer = _on_offer(state, request)
    bank = _named(request, offer.amount)
    return _start_banque(state, bank), bank, raised(out_of_turn=same_person(offer, bank))


def _raise(state: BankState, request: BankOrder, rules: BankRules) -> _Moved:
    broken = state.last_bank if state.vacancy is Vacancy.BROKEN else None
    before = _own(broken or state.open_bank(), request)
    added = _amount(request.amount)
    bank = replace(before, amount=before.amount + added)
    after = state.started(bank) if broken else replace(state, bank=bank)
    return after, replace(before, amount=added), raised(under_min=bool(broken) and _short(bank, rules))


def _pass(state: BankState, request: BankOrder, _rules: BankRules) -> _Moved:
    bank = _whole_bank(state, request)
    return state.ended(bank, Vacancy.PASSED), bank, ()


def _retire(state: BankState, request: BankOrder, _rules: BankRules) -> _Moved:
    bank = _whole_bank(state, request)
    return state.ended(bank, Vacancy.RETIRED), bank, raised(out_of_turn=not state.hands)


def _accept(state: BankState, request: BankOrder, _rules: BankRules) -> _Moved:
    bank = _own(state.open_bank(), request)
    if request.amount is not None:
        raise Invalid("unexpected_amount", "`accept` has no amount. Add to the bank with `raise`.", "/amount")
    return replace(state, unlimited=True), replace(bank, amount=0), ()


def _start_banque(state: BankState, bank: Bank) -> BankState:
    return replace(
        state.started(bank),
        banco_runs=(),
        right_holder=state.right_holder or RIGHT_SEATS[0],
        left_holder=state.left_holder or LEFT_SEATS[0],
    )


def _highest_bid(request: BankOrder) -> Bank:
    """Between equal bids, the first listed."""
    for index, bid in enumerate(request.bids):
        _named(bid, _amount(bid.amount, f"/bids/{index}"), f"/bids/{index}")
    best = max(request.bids, key=lambda bid: bid.amount)
    if _is_another(request, best) or request.amount not in (None, best.amount):
        detail = f"The highest bid is from {_name(best)}. Open the bank as that bid has it, or send only `bids`."
        raise Invalid("bid_mismatch", detail, "/bids")
    return Bank(best.patron or request.patron, best.seat or request.seat, best.amount)


def _on_offer(state: BankState, request: BankOrder) -> Bank:
    _check_vacant(state)
    offer = state.last_bank
    if offer is None or not offer.amount or state.vacancy not in (Vacancy.PASSED, Vacancy.RETIRED):
        raise Conflict("no_bank_offered", "No bank is on offer. Start a new one with `open`.")
    _check_same_amount(offer, request)
    return offer


def _whole_bank(state: BankState, request: BankOrder) -> Bank:
    bank = _own(state.open_bank(), request)
    _check_same_amount(bank, request)
    return bank


def _check_same_amount(bank: Bank, request: BankOrder) -> None:
    if request.amount not in (None, bank.amount):
        detail = f"`{request.action}` is for the whole bank as it stands. Leave the amount out."
        raise Conflict("bank_amount_mismatch", detail, "/amount")


def _check_vacant(state: BankState) -> None:
    if state.bank is not None:
        raise Conflict("bank_open", f"The bank is held by {_name(state.bank)}, who must first give it up.")


def _own(bank: Bank, request: BankOrder) -> Bank:
    if _is_another(request, bank):
        raise Conflict("not_the_banker", f"Only the banker, {_name(bank)}, may {request.action}.")
    return bank


def _is_another(request: BankOrder, bank: Bank) -> bool:
    return (request.patron, request.seat) != (None, None) and not same_person(request, bank)


def _named(who: BankOrder | Bank, amount: Amount, pointer: str = "") -> Bank:
    if who.patron is None and who.seat is None:
        raise Invalid("missing_banker", "Name the banker by `patron`, `seat` or both.", f"{pointer}/patron")
    return Bank(who.patron, who.seat, amount)


def _seat(request: BankOrder) -> int:
    if request.seat is None:
        raise Invalid("missing_seat", "Give the banker's `seat`: the bank goes round by seat.", "/seat")
    return request.seat


def _amount(amount: Amount | None, pointer: str = "") -> Amount:
    if amount is None or amount <= 0:
        raise Invalid("missing_amount", "Give the `amount` put up, above zero.", f"{pointer}/amount")
    return amount


def _short(bank: Bank, rules: BankRules) -> bool:
    return bank.amount < (rules.min_bank or 0)


def _name(bank: Bank) -> str:
    return f"seat {bank.seat}" if bank.patron is None else f"patron {bank.patron}"


_ACTIONS: dict[Game, dict[BankAction, Callable[[BankState, BankOrder, BankRules], _Moved]]] = {
    Game.CHEMIN_DE_FER: {
        BankAction.OPEN: _open_in_turn,
        BankAction.RAISE: _raise,
        BankAction.PASS: _pass,
        BankAction.TAKE: _take_passed,
    },
    Game.BACCARAT_BANQUE: {
        BankAction.OPEN: _open_by_auction,
        BankAction.RAISE: _raise,
        BankAction.ACCEPT: _accept,
        BankAction.RETIRE: _retire,
        BankAction.TAKE: _succeed,
    },
}
