"""What a shoe holds, as exactly as its cards are known."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from service.games.bets import Match
from service.games.cards import DECK, SOME_TEN, Card, copies_per_deck, parse_card
from service.refusals import Conflict, Invalid

LONGEST_HAND = 6
MAX_DECKS = 1000
USUAL_DECKS = 8


@dataclass(frozen=True, slots=True)
class ShoeCards:
    """The copies of each card. `known` is the closest match that can be told between any two of them.

    One card without its suit leaves the count of every suit open, so all are then kept without suits; and one
    "0" does the same to the ranks of the ten-valued cards.
    """

    copies: Mapping[Card, int]
    known: Match

    @property
    def size(self) -> int:
        return sum(self.copies.values())

    @classmethod
    def fresh(cls, decks: int) -> Self:
        if not 1 <= decks <= MAX_DECKS:
            raise Invalid("invalid_decks", f"Give 1 to {MAX_DECKS} decks, not {decks}.", "/decks")
        return cls(dict.fromkeys(DECK, decks), Match.RANK_AND_SUIT)

    @classmethod
    def holding(cls, cards: Iterable[Card]) -> Self:
        """A shoe of just these cards."""
        copies = Counter(cards)
        if copies.total() < LONGEST_HAND:
            detail = f"A hand may take {LONGEST_HAND} cards, so list at least that many, not {copies.total()}."
            raise Invalid("too_few_cards", detail, "/cards")
        known = _known(copies)
        return cls(_blurred(copies, known), known)

    @classmethod
    def after(cls, decks: int, seen: Iterable[Card]) -> Self:
        """A fresh shoe less the cards seen. Those that nobody saw count as still in it."""
        gone = Counter(seen)
        _check_possible(gone, decks)
        known = _known(gone)
        left = _blurred(cls.fresh(decks).copies, known) - _blurred(gone, known)
        if left.total() < LONGEST_HAND:
            detail = f"Only {left.total()} cards are unseen, and a hand may take {LONGEST_HAND}. Start a new shoe."
            raise Conflict("too_few_cards", detail)
        return cls(left, known)


def _known(cards: Mapping[Card, int]) -> Match:
    if any(card.rank == SOME_TEN for card in cards):
        return Match.NOTHING
    return Match.RANK_AND_SUIT if all(card.suit for card in cards) else Match.RANK


def _blurred(copies: Mapping[Card, int], known: Match) -> Counter[Card]:
    if known is Match.RANK_AND_SUIT:
        return Counter(copies)
    blurred: Counter[Card] = Counter()
    for card, count in copies.items():
        blurred[parse_card(card.rank if known is Match.RANK else card.value)] += count
    return blurred


def _check_possible(seen: Mapping[Card, int], decks: int) -> None:
    kinds: Counter[str] = Counter()
    for card, count in seen.items():
        kinds.update(dict.fromkeys(card.kinds, count))
    for kind, count in kinds.items():
        if count > (most := decks * copies_per_deck(kind)):
            raise Conflict(
                "impossible_card",
                f"{count} cards of kind {kind} were seen in a shoe that holds {most}, so what is left cannot "
                "be known. Correct the hand that is flagged impossible_card.",
            )
