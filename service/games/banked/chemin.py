"""A hand of chemin de fer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from service.games.banked import hands, rotation
from service.games.banked.hands import BankHand, BankStake, BankWager, DealtHand, Holder
from service.games.banked.state import BancoRun, Bank, BankState, Transition, Vacancy, raised
from service.games.drawing import Outcome
from service.games.punto import Deal, judge, read_side
from service.games.rules import BankRules
from service.money import Amount
from service.refusals import Invalid

_PUNTERS_SIGN = {Outcome.PLAYER: 1, Outcome.TIE: 0, Outcome.BANKER: -1}


def play(state: BankState, request: DealtHand, rules: BankRules) -> Transition[BankHand]:
    bank, stakes = state.open_bank(), request.stakes
    deal = _deal(request)
    hands.check_stakes(stakes, bank, rules)
    actions = _actions(state, bank, stakes)
    sign = _PUNTERS_SIGN[deal.outcome]
    wagers = tuple(
        hands.settled(stake, stake.amount or bank.amount, actions.get(index, 0), sign * actions.get(index, 0))
        for index, stake in enumerate(stakes)
    )
    change, cagnotte = hands.split_win(wagers, rules)
    funds = replace(bank, amount=bank.amount + change)
    after = _after(state, funds, deal.outcome, wagers)
    hand = BankHand(
        bank_before=bank,
        bank=after.bank,
        wagers=wagers,
        holders=_holders(stakes, actions),
        bank_change=change,
        cagnotte=cagnotte,
        natural=deal.natural,
        banker=deal.banker,
        player=deal.player,
        outcome=deal.outcome,
        withdrawn=0 if after.bank else funds.amount,
    )
    flags = raised(
        false_draw=bool(deal.player and deal.banker and hands.is_false_draw(deal.player, deal.banker)),
        no_cards=not (deal.player and deal.player.cards and deal.banker and deal.banker.cards),
    )
    return Transition(after, hand, flags + hands.limit_flags(stakes, rules))


def _deal(request: DealtHand) -> Deal:
    if request.right is not None or request.left is not None:
        detail = "Chemin de fer has no tableaux. Give `player` and `banker`."
        raise Invalid("unexpected_hand", detail, "/left" if request.right is None else "/right")
    if request.player is None and request.banker is None and request.outcome is not None:
        return Deal(request.outcome, None, None, None)
    player, banker = read_side("player", request.player), read_side("banker", request.banker)
    hands.check_naturals({"player": player}, banker)
    return judge(player, banker, request.outcome)


def _actions(state: BankState, bank: Bank, stakes: Sequence[BankStake]) -> dict[int, Amount]:
    """The action of the stakes that may have any, by index, in the order of cover."""
    order = sorted(range(len(stakes)), key=lambda index: rotation.place(stakes[index].seat, bank.seat or 0))
    if callers := [index for index in order if stakes[index].banco]:
        return {next((index for index in callers if state.banco_losses(stakes[index])), callers[0]): bank.amount}
    return hands.cover({index: stakes[index].amount or 0 for index in order}, bank.amount)


def _holders(stakes: Sequence[BankStake], actions: Mapping[int, Amount]) -> tuple[Holder, ...]:
    """The punter with the most in action; between equals, the first in order."""
    at_stake: dict[Holder, Amount] = {}
    for index, action in actions.items():
        punter = Holder(stakes[index].patron, stakes[index].seat, None)
        at_stake[punter] = at_stake.get(punter, 0) + action
    return (max(at_stake, key=at_stake.__getitem__),) if at_stake else ()


def _after(state: BankState, funds: Bank, outcome: Outcome, wagers: Sequence[BankWager]) -> BankState:
    state = rotation.seated(state, funds.seat or 0, (wager.seat for wager in wagers))
    if outcome is not Outcome.TIE:
        losers = (wager for wager in wagers if wager.banco and wager.net < 0)
        runs = tuple(BancoRun(loser.patron, loser.seat, state.banco_losses(loser) + 1) for loser in losers)
        state = replace(state, banco_runs=runs)
    if outcome is Outcome.PLAYER:
        return state.ended(funds, Vacancy.LOST)
    return replace(state, bank=funds, hands=state.hands + 1)
