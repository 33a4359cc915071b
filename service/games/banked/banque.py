"""A hand of baccarat banque."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from service.games.banked import hands
from service.games.banked.hands import BankHand, BankStake, BankWager, DealtHand, Holder, Tableau
from service.games.banked.state import (
    LEFT_SEATS,
    RIGHT_SEATS,
    BancoRun,
    Bank,
    BankState,
    Transition,
    Vacancy,
    raised,
)
from service.games.drawing import Outcome, compare
from service.games.punto import Side, read_side
from service.games.rules import BankRules
from service.money import Amount
from service.refusals import Invalid

MAX_BANCO_LOSSES = 3

# Banco is offered, and winners are paid, to seat 1, 6, 2, 7 and so on, and then to those standing.
_ROTATION = (*(seat for facing in zip(RIGHT_SEATS, LEFT_SEATS, strict=True) for seat in facing), None)

_Stakes = Mapping[int, BankStake]
"""Stakes by their index in the request, in the order of rotation."""


def play(state: BankState, request: DealtHand, rules: BankRules) -> Transition[BankHand]:
    bank = state.open_bank()
    right, left, banker = _sides(request)
    hands.check_stakes(request.stakes, bank, rules)
    outcomes = _outcome(right, banker), _outcome(left, banker)
    wagers = _settle(state, bank, _in_rotation(request.stakes), outcomes)
    change, cagnotte = hands.split_win(wagers, rules, unlimited=state.unlimited)
    after = _after(state, replace(bank, amount=max(bank.amount + change, 0)), outcomes, wagers)
    hand = BankHand(
        bank_before=bank,
        bank=after.bank,
        wagers=wagers,
        holders=(
            _holder(state.right_holder, Tableau.RIGHT, wagers),
            _holder(state.left_holder, Tableau.LEFT, wagers),
        ),
        bank_change=change,
        cagnotte=cagnotte,
        natural=any(map(hands.is_natural, (right, left, banker))),
        banker=banker,
        right=right,
        left=left,
        right_outcome=outcomes[0],
        left_outcome=outcomes[1],
        top_up=max(-change - bank.amount, 0),
    )
    flags = raised(
        false_draw=hands.is_false_draw(right, banker) or hands.is_false_draw(left, banker),
        out_of_turn=any(wager.banco and wager.action and _spent(state, wager) for wager in wagers),
        no_cards=not (right.cards and left.cards and banker.cards),
    )
    return Transition(after, hand, flags + hands.limit_flags(request.stakes, rules))


def _sides(request: DealtHand) -> tuple[Side, Side, Side]:
    if request.player is not None or request.outcome is not None:
        detail = "In banque each tableau has its own hand and outcome. Give only `right`, `left` and `banker`."
        raise Invalid("unexpected_hand", detail, "/outcome" if request.player is None else "/player")
    right, left = read_side("right", request.right), read_side("left", request.left)
    banker = read_side("banker", request.banker)
    hands.check_naturals({"right": right, "left": left}, banker)
    return right, left, banker


def _outcome(tableau: Side, banker: Side) -> Outcome:
    # A natural stands against the banker's first two cards, and a banker who drew had less than 8.
    if hands.is_natural(tableau) and banker.count == 3:
        return Outcome.PLAYER
    return compare(tableau.total, banker.total)


def _in_rotation(stakes: Sequence[BankStake]) -> _Stakes:
    for index, stake in enumerate(stakes):
        if stake.seat not in _ROTATION:
            detail = "Seats are 1 to 5 on the right and 6 to 10 on the left. A standing punter has none."
            raise Invalid("unknown_seat", detail, f"/wagers/{index}/seat")
    return dict(sorted(enumerate(stakes), key=lambda item: _ROTATION.index(item[1].seat)))


def _settle(state: BankState, bank: Bank, stakes: _Stakes, outcomes: tuple[Outcome, Outcome]) -> tuple[BankWager, ...]:
    banco = _banco(state, bank, stakes)
    amounts = {index: stake.amount or banco.get(index, bank.amount) for index, stake in stakes.items()}
    actions = _actions(state, bank, stakes, amounts, banco)
    won = {index: _riding_on(Outcome.PLAYER, stakes[index], action, outcomes) for index, action in actions.items()}
    lost = {index: _riding_on(Outcome.BANKER, stakes[index], action, outcomes) for index, action in actions.items()}
    paid = won if state.unlimited else hands.cover(won, bank.amount + sum(lost.values()))
    return tuple(
        # What a short bank could not pay did not play.
        hands.settled(stakes[i], amounts[i], actions[i] - won[i] + paid[i], paid[i] - lost[i])
        for i in sorted(stakes)
    )


def _banco(state: BankState, bank: Bank, stakes: _Stakes) -> dict[int, Amount]:
    """The seated callers who get the bank, with their shares of it."""
    callers = {index: stake for index, stake in stakes.items() if stake.banco and stake.seat is not None}
    entitled = {index: stake for index, stake in callers.items() if not _spent(state, stake)} or callers
    firsts = [
        on_side[0]
        for seats in (RIGHT_SEATS, LEFT_SEATS)
        if (on_side := [index for index, stake in entitled.items() if stake.seat in seats])
    ]
    if len(firsts) == 2:
        return dict(zip(firsts, _halves(bank.amount), strict=True))
    return dict.fromkeys(firsts, bank.amount)


def _actions(
    state: BankState, bank: Bank, stakes: _Stakes, amounts: Mapping[int, Amount], banco: Mapping[int, Amount]
) -> dict[int, Amount]:
    if banco:
        # Banco takes the whole of a limited bank. An unlimited one still takes every ordinary stake.
        beside = {i: (stake.amount or 0) if state.unlimited else 0 for i, stake in stakes.items()}
        return {**beside, **banco}
    if state.unlimited:
        return dict(amounts)
    seated = {index: amounts[index] for index, stake in stakes.items() if stake.seat is not None}
    standing = {index: amount for index, amount in amounts.items() if index not in seated}
    return seated | hands.cover(standing, bank.amount - sum(seated.values()))


def _riding_on(outcome: Outcome, stake: BankStake, action: Amount, outcomes: tuple[Outcome, Outcome]) -> Amount:
    """The part of the action that lay on a tableau with this outcome."""
    if stake.bet is Tableau.CHEVAL:
        parts = _halves(action)
    else:
        parts = (action, 0) if stake.bet is Tableau.RIGHT else (0, action)
    return sum(part for part, ended in zip(parts, outcomes, strict=True) if ended is outcome)


def _halves(amount: Amount) -> tuple[Amount, Amount]:
    """Right and left, with any odd unit on the right."""
    return amount - amount // 2, amount // 2


def _spent(state: BankState, punter: BankStake | BankWager) -> bool:
    return state.banco_losses(punter) >= MAX_BANCO_LOSSES


def _holder(seat: int | None, tableau: Tableau, wagers: Sequence[BankWager]) -> Holder:
    return Holder(next((wager.patron for wager in wagers if wager.seat == seat), None), seat, tableau)


def _after(state: BankState, funds: Bank, outcomes: tuple[Outcome, Outcome], wagers: Sequence[BankWager]) -> BankState:
    # A tie leaves a run as it was, and so does a call that was turned down for being one too many.
    runs = (
        BancoRun(wager.patron, wager.seat, state.banco_losses(wager) + (wager.net < 0))
        for wager in wagers
        if wager.banco and wager.net <= 0 and (wager.action or _spent(state, wager))
    )
    state = replace(
        state,
        banco_runs=tuple(run for run in runs if run.losses),
        right_holder=_next_holder(state.right_holder, RIGHT_SEATS, outcomes[0]),
        left_holder=_next_holder(state.left_holder, LEFT_SEATS, outcomes[1]),
    )
    if not funds.amount and not state.unlimited:
        return state.ended(funds, Vacancy.BROKEN)
    return replace(state, bank=funds, hands=state.hands + 1)


def _next_holder(seat: int | None, seats: range, outcome: Outcome) -> int:
    return seats[(seats.index(seat or seats[0]) + (outcome is Outcome.BANKER)) % len(seats)]
