"""Winners, bets, types of stake and statuses as logs write them."""

import re
from functools import lru_cache

from service.games.bets import Bet
from service.games.drawing import Outcome
from service.games.stakes import StakeType, unless_cash
from service.imports.faults import quoted
from service.imports.files.lines import plain, squeezed
from service.imports.vocabulary import meanings, words
from service.refusals import Invalid

_ENDINGS = words("outcomes")["endings"]
_PADDING = frozenset(words("outcomes")["padding"] + _ENDINGS)
_OUTCOMES = {name + ending: Outcome(side) for name, side in meanings("sides").items() for ending in ("", *_ENDINGS)}
BET_NAMES = {
    **{name: Bet(bet) for name, bet in (meanings("sides") | meanings("bets")).items()},
    **{squeezed(bet): bet for bet in Bet},
}
_BETS = {name: Bet(outcome) for name, outcome in _OUTCOMES.items()} | BET_NAMES
_STAKE_TYPES = {
    name + ending: StakeType(stake_type)
    for name, stake_type in meanings("stake_types").items()
    for ending in ("", "s", "chip", "chips")
}
_STATUSES = meanings("statuses")


def is_blank(text: str) -> bool:
    """A dash stands for an empty cell."""
    return not text.strip("-–— ")


@lru_cache(maxsize=256)
def outcome_in(text: str) -> Outcome | None:
    """A side's name, alone or as the only one in a sentence like "It's a tie!"."""
    if outcome := _OUTCOMES.get(squeezed(text)):
        return outcome
    said = [
        word for word in re.findall(r"[^\W\d_]+", re.sub("['’]", "", plain(text).casefold())) if word not in _PADDING
    ]
    return _OUTCOMES.get(said[0]) if len(said) == 1 else None


def read_outcome(text: str) -> Outcome:
    if outcome := outcome_in(text):
        return outcome
    raise Invalid(
        "bad_outcome",
        f"{quoted(text)} is not an outcome. Write banker, player or tie. If the column means something else, "
        "leave it out with --map outcome=.",
    )


@lru_cache(maxsize=256)
def bet_in(text: str) -> Bet | None:
    return _BETS.get(squeezed(text).removesuffix("bet"))


def read_bet(text: str) -> Bet:
    if bet := bet_in(text):
        return bet
    raise Invalid("bad_bet", f"{quoted(text)} is not a bet. Write one of {', '.join(Bet)}.")


@lru_cache(maxsize=256)
def read_stake_type(text: str) -> StakeType | None:
    """None for cash chips."""
    if is_blank(text):
        return None
    if stake_type := _STAKE_TYPES.get(squeezed(text)):
        return unless_cash(stake_type)
    raise Invalid(
        "bad_stake_type",
        f"{quoted(text)} is not a type of stake. Write cash, rolling, promo or coupon. If the column means something "
        "else, leave it out with --map stake_type=.",
    )


@lru_cache(maxsize=1024)
def says_void(text: str) -> bool:
    return _STATUSES.get(squeezed(text)) == "void"


def is_yes(text: str) -> bool:
    return _STATUSES.get(squeezed(text)) == "yes"


@lru_cache(maxsize=256)
def is_no(text: str) -> bool:
    return _STATUSES.get(squeezed(text)) == "no"


@lru_cache(maxsize=256)
def read_void(text: str, field: str) -> bool:
    """Whether a status voids its row. Only the field `voided` asks a question that yes or no can answer."""
    known = {"void": True, "stands": False} | ({"yes": True, "no": False} if field == "voided" else {})
    status = "stands" if is_blank(text) else _STATUSES.get(squeezed(text))
    if status not in known:
        raise Invalid(
            "bad_status",
            f"The status {quoted(text)} does not say whether this row counts. Write settled or void. If the column "
            f"means something else, leave it out with --map {field}=.",
        )
    return known[status]
