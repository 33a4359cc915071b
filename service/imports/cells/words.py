"""Winners, bets and types of stake as logs write them."""

from functools import lru_cache

from service.games.bets import Bet
from service.games.drawing import Outcome
from service.games.stakes import StakeType, unless_cash
from service.imports.faults import quoted
from service.imports.files.lines import squeezed
from service.refusals import Invalid

_HANDS = {
    Outcome.BANKER: "b banker bank banco banque 庄 莊 庄家 莊家",
    Outcome.PLAYER: "p player punto ponte 闲 閒 閑 闲家 閒家 閑家",
    Outcome.TIE: "t tie draw égalité egalite empate 和 和局",
}
_OUTCOMES = {
    name + ending: outcome
    for outcome, names in _HANDS.items()
    for name in names.split()
    for ending in ("", "win", "wins", "won", "赢", "贏", "胜", "勝")
}
_BETS = {
    **{name: Bet(outcome) for name, outcome in _OUTCOMES.items()},
    **{squeezed(bet): bet for bet in Bet},
    **dict.fromkeys(("闲对", "閒對", "ppair"), Bet.PLAYER_PAIR),
    **dict.fromkeys(("庄对", "莊對", "bpair"), Bet.BANKER_PAIR),
}
_STAKES = {
    StakeType.CASH: "cash live regular normal standard negotiable nonrolling 现金 現金 现金码 現金碼",
    StakeType.ROLLING: "rolling roll dead nonnegotiable nonneg nn nnc junket 泥码 泥碼 转码 轉碼",
    StakeType.PROMO: "promo promotion promotional freechip playtilllose playuntillost 推广码 推廣碼",
    StakeType.COUPON: "coupon voucher freebet matchplay matchplaycoupon freebetcoupon 优惠券 優惠券",
}
_STAKE_TYPES = {
    name + ending: stake_type
    for stake_type, names in _STAKES.items()
    for name in names.split()
    for ending in ("", "s", "chip", "chips")
}


@lru_cache(maxsize=256)
def read_outcome(text: str) -> Outcome:
    if outcome := _OUTCOMES.get(squeezed(text)):
        return outcome
    raise Invalid("bad_outcome", f"{quoted(text)} is not an outcome. Write banker, player or tie.")


@lru_cache(maxsize=256)
def read_bet(text: str) -> Bet:
    if bet := _BETS.get(squeezed(text).removesuffix("bet")):
        return bet
    raise Invalid("bad_bet", f"{quoted(text)} is not a bet. Write one of {', '.join(Bet)}.")


@lru_cache(maxsize=256)
def read_stake_type(text: str) -> StakeType | None:
    """None for cash chips, and for a dash that stands for an empty cell."""
    if not text.strip("-–— "):
        return None
    if stake_type := _STAKE_TYPES.get(squeezed(text)):
        return unless_cash(stake_type)
    raise Invalid(
        "bad_stake_type",
        f"{quoted(text)} is not a type of stake. Write cash, rolling, promo or coupon. If the column means something "
        "else, leave it out with --map stake_type=.",
    )
