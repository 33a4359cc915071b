"""A punto banco hand, however a terminal reported it, checked against the drawing rules."""

from dataclasses import dataclass
from enum import StrEnum

from service.games.cards import Card, total
from service.games.drawing import ENDINGS, NATURAL, Ending, Outcome, banker_draws, compare, player_draws
from service.refusals import Invalid

Cards = tuple[Card, ...]


class Turn(StrEnum):
    PLAYER = "player"
    BANKER = "banker"


@dataclass(frozen=True, slots=True)
class Side:
    """One hand. `cards` is empty when the terminal did not see them."""

    cards: tuple[Card, ...]
    total: int
    count: int

    @classmethod
    def of(cls, cards: Cards) -> "Side":
        return cls(cards, total(cards), len(cards))


@dataclass(frozen=True, slots=True)
class SideTotal:
    """One hand, from a terminal that sees no cards."""

    total: int
    count: int


GivenSide = Cards | SideTotal | None
"""One side of a hand as a terminal gives it: its cards, its total, or nothing."""


def as_given_side(side: Side | None) -> GivenSide:
    return None if side is None else side.cards or SideTotal(side.total, side.count)


@dataclass(frozen=True, slots=True)
class Deal:
    """A finished hand. All but `outcome` are None when nothing else was reported."""

    outcome: Outcome
    player: Side | None
    banker: Side | None
    natural: bool | None

    @property
    def cards(self) -> Cards:
        """Every card that was seen, in dealing order."""
        if self.player is None or self.banker is None:
            return ()
        player, banker = self.player.cards, self.banker.cards
        return player[:1] + banker[:1] + player[1:2] + banker[1:2] + player[2:] + banker[2:]

    @property
    def ending(self) -> Ending | None:
        return _ending(self.player, self.banker) if self.player and self.banker else None


@dataclass(frozen=True, slots=True)
class Progress:
    """A hand being dealt: who gets the next card or, when nobody does, the outcome."""

    next: Turn | None
    player: Side
    banker: Side
    outcome: Outcome | None
    natural: bool


def resolve(player: GivenSide, banker: GivenSide, cards: Cards | None, outcome: Outcome | None) -> Deal:
    """Check a hand given as two hands, as `cards` in dealing order, or as its `outcome` alone."""
    if cards is not None:
        if player is not None or banker is not None:
            detail = "Give the cards either as `cards` in dealing order or as `player` and `banker`, not both."
            raise Invalid("ambiguous_hand", detail, "/cards")
        return judge(*_from_order(cards), outcome)
    if player is not None or banker is not None:
        return judge(*_from_hands(player, banker), outcome)
    if outcome is None:
        detail = "Give `player` and `banker`, or `cards` in dealing order, or at least the `outcome`."
        raise Invalid("missing_hand", detail, "/player")
    return Deal(outcome, None, None, None)


def progress(cards: Cards) -> Progress:
    """Deal these cards in order, and say where that leaves the hand."""
    player, banker = cards[0:4:2], cards[1:4:2]
    for index, card in enumerate(cards[4:], 4):
        turn = _turn(player, banker)
        if turn is None:
            detail = f"The hand ends after {index} cards, so {card} is extra: {_why_over(player, banker)}."
            raise Invalid("drawing_rules", detail, f"/cards/{index}")
        player, banker = ((*player, card), banker) if turn is Turn.PLAYER else (player, (*banker, card))
    turn, sides = _turn(player, banker), (Side.of(player), Side.of(banker))
    ending = _ending(*sides)
    return Progress(turn, *sides, None if turn else ending.outcome, ending.natural)


def _ending(player: Side, banker: Side) -> Ending:
    return Ending(player.total, banker.total, player.count, banker.count)


def judge(player: Side, banker: Side, claimed: Outcome | None) -> Deal:
    """Compare two finished hands, and check the outcome that the terminal claimed."""
    outcome = compare(player.total, banker.total)
    if claimed is not None and claimed != outcome:
        raise Invalid(
            "outcome_mismatch",
            f"Player has {player.total} and Banker {banker.total}, so the outcome is {outcome}, "
            f"not {claimed}. Correct the hands or the outcome.",
            "/outcome",
        )
    return Deal(outcome, player, banker, _ending(player, banker).natural)


def _from_order(cards: Cards) -> tuple[Side, Side]:
    if len(cards) < 4:
        raise Invalid("drawing_rules", f"A hand has four to six cards, not {len(cards)}.", "/cards")
    dealt = progress(cards)
    if dealt.next is not None:
        why = _why(dealt.next, dealt.player.cards, dealt.banker.cards)
        raise Invalid("drawing_rules", f"{dealt.next.title()} should have drawn: {why}.", "/cards")
    return dealt.player, dealt.banker


def _from_hands(player: GivenSide, banker: GivenSide) -> tuple[Side, Side]:
    sides = read_side(Turn.PLAYER, player), read_side(Turn.BANKER, banker)
    if isinstance(player, tuple) and isinstance(banker, tuple):
        _check_draws(player, banker)
    elif isinstance(player, SideTotal) and isinstance(banker, SideTotal):
        _check_ending(_ending(*sides))
    else:
        raise Invalid("ambiguous_hand", "Give both hands as cards, or both as a total and a count.", "/banker")
    return sides


def read_side(who: str, hand: GivenSide) -> Side:
    """Check one hand by itself. `who` is its field in the request."""
    if hand is None:
        raise Invalid("missing_hand", f"Give `{who}` too: every hand is needed.", f"/{who}")
    side = Side((), hand.total, hand.count) if isinstance(hand, SideTotal) else Side.of(hand)
    if side.count not in (2, 3):
        raise Invalid("drawing_rules", f"{who.title()} takes two or three cards, not {side.count}.", f"/{who}")
    if not 0 <= side.total <= 9:
        raise Invalid("drawing_rules", f"A total is 0 to 9, not {side.total}.", f"/{who}/total")
    return side


def _turn(player: Cards, banker: Cards) -> Turn | None:
    if len(banker) < 2:
        return Turn.PLAYER if len(player) == len(banker) else Turn.BANKER
    totals = total(player[:2]), total(banker[:2])
    if len(player) == 2 and player_draws(*totals):
        return Turn.PLAYER
    return Turn.BANKER if len(banker) == 2 and banker_draws(*totals, _third(player)) else None


def _third(hand: Cards) -> int | None:
    return hand[2].value if len(hand) == 3 else None


def _check_draws(player: Cards, banker: Cards) -> None:
    totals = total(player[:2]), total(banker[:2])
    for who, hand, draws in (
        (Turn.PLAYER, player, player_draws(*totals)),
        (Turn.BANKER, banker, banker_draws(*totals, _third(player))),
    ):
        if draws != (len(hand) == 3):
            detail = f"{who.title()} should have {'drawn' if draws else 'stood'}: {_why(who, player, banker)}."
            raise Invalid("drawing_rules", detail, f"/{who}")


def _why(who: Turn, player: Cards, banker: Cards) -> str:
    """The rule that decides whether this hand takes a third card."""
    first, second, third = total(player[:2]), total(banker[:2]), _third(player)
    if max(first, second) >= NATURAL:
        return f"{'Player' if first >= second else 'Banker'}'s natural {max(first, second)} ends the hand"
    if who is Turn.PLAYER:
        return f"Player has {first}, and draws on 0 to 5 and stands on 6 or 7"
    verb = "draws" if banker_draws(first, second, third) else "stands"
    when = "Player stands" if third is None else f"Player's third card counts {third}"
    return f"Banker {verb} on {second} when {when}"


def _why_over(player: Cards, banker: Cards) -> str:
    return "Banker has had its third card" if len(banker) == 3 else _why(Turn.BANKER, player, banker)


def _check_ending(ending: Ending) -> None:
    """Refuse totals and counts that no cards could have given."""
    if ending in ENDINGS:
        return
    player, banker, player_cards, banker_cards = ending
    if banker_cards == 2 and banker >= NATURAL:
        who, fault = Turn.PLAYER, f"stood: Banker's natural {banker} ends the hand"
    elif player_cards == 2 and player >= NATURAL:
        who, fault = Turn.BANKER, f"stood: Player's natural {player} ends the hand"
    elif player_cards == 2 and player <= 5:
        who, fault = Turn.PLAYER, f"drawn: Player has {player}, and draws on 0 to 5"
    elif player_cards == 2:
        who, fault = Turn.BANKER, f"drawn: Banker draws on {banker} when Player stands"
    else:
        who, fault = Turn.BANKER, f"drawn: Banker draws on {banker} against any card that takes Player to {player}"
    raise Invalid("drawing_rules", f"{who.title()} should have {fault}.", f"/{who}")
