"""Cards, as much of each as a terminal saw: rank and suit, the rank alone, or only that it counts ten."""

from collections.abc import Iterable
from dataclasses import dataclass

RANKS = "A23456789TJQK"
SUITS = "SHDC"
SOME_TEN = "0"

_RANK_SPELLINGS = {**{rank: rank for rank in RANKS}, "1": "A", "10": "T"}
_SUIT_SPELLINGS = dict(zip("SHDC♠♥♦♣♤♡♢♧", SUITS * 3, strict=True))
_EMOJI_SELECTORS = "\ufe0e\ufe0f"  # Phone keyboards put one after a suit's symbol.


@dataclass(frozen=True, slots=True, repr=False)
class Card:
    """Get one from `parse_card`. `kinds` are the classes that it counts towards, the narrowest first."""

    rank: str
    suit: str | None
    value: int
    kinds: tuple[str, ...]

    def __str__(self) -> str:
        return self.kinds[0]

    def __repr__(self) -> str:
        return f"<Card {self}>"


def _card(rank: str, suit: str | None) -> Card:
    value = 0 if rank in "0TJQK" else RANKS.index(rank) + 1
    kinds = (rank + (suit or ""), rank, rank if value else SOME_TEN)
    return Card(rank, suit, value, tuple(dict.fromkeys(kinds)))


DECK = tuple(_card(rank, suit) for rank in RANKS for suit in SUITS)

_BY_NAME = {str(card): card for card in (*DECK, *(_card(rank, None) for rank in RANKS + SOME_TEN))}
_BY_SPELLING = _BY_NAME | {
    rank_text + suit_text: _BY_NAME[rank + suit]
    for rank_text, rank in _RANK_SPELLINGS.items()
    for suit_text, suit in (*_SUIT_SPELLINGS.items(), ("", ""))
}


def parse_card(text: str | int) -> Card:
    """Read "AS", "10h", "A♠", "K", 7, or 0 for some ten-valued card."""
    spelling = str(text).strip().rstrip(_EMOJI_SELECTORS).upper()
    if card := _BY_SPELLING.get(spelling):
        return card
    raise ValueError(
        f"{str(text)[:16]!r} is not a card. Give a rank (A, 2 to 10, T, J, Q or K) and, if it is known, "
        'a suit (S, H, D or C), as in "AS" or "10h"; or 0 alone for some ten-valued card.'
    )


def copies_per_deck(kind: str) -> int:
    """How many cards of one deck are of this kind: one "KH", four "K", sixteen "0"."""
    if kind == SOME_TEN:
        return 16
    return 4 if len(kind) == 1 else 1


def total(cards: Iterable[Card]) -> int:
    return sum([card.value for card in cards]) % 10
