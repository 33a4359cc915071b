"""Cards as logs write them."""

import re
from functools import lru_cache

from service.games.cards import Card, parse_card
from service.imports.faults import quoted
from service.imports.files.lines import plain
from service.imports.vocabulary import meanings
from service.refusals import Invalid

_PIPS = ("TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN")
_WORDS = {
    "ACE": "A",
    "JACK": "J",
    "QUEEN": "Q",
    "KING": "K",
    "11": "J",
    "12": "Q",
    "13": "K",
    **{word: str(pips) for pips, word in enumerate(_PIPS, start=2)},
    **{f"0{pips}": str(pips) for pips in range(1, 10)},
    **{suit + plural: suit[0] for suit in ("SPADE", "HEART", "DIAMOND", "CLUB") for plural in ("", "S")},
}
_RANK = rf"(?:\d+|ACE|{'|'.join(_PIPS)}|JACK|QUEEN|KING|[ATJQK])"
_SUIT = r"(?:SPADES?|HEARTS?|DIAMONDS?|CLUBS?|[SHDC♠♥♦♣♤♡♢♧])"
_RANK_FIRST = re.compile(rf"({_RANK})(?:(?:[._:-]|\s+OF\s+|\s*)({_SUIT}))?[\s-]*")
_SUIT_FIRST = re.compile(rf"({_SUIT})(?:[._:-]|\s*)({_RANK})[\s-]*")
_SEPARATOR = re.compile(r"[,|;/]")
_NOT_DRAWN = frozenset({"", "-", "--", "–", "—", "N/A", "NA", "NAN", "NONE", "NULL"})
_DECORATION = re.compile("[]['\"\ufe0e\ufe0f]")
_SUIT_SIGNS = meanings("suits")
_SUIT_NAME = re.compile("|".join(_SUIT_SIGNS))
_LONGEST = 200


def read_slots(text: str) -> list[Card | None]:
    """The cards of a cell in order, with None for a slot that was left empty."""
    if len(text) > _LONGEST:
        raise _not_cards(text)
    cleaned = _DECORATION.sub("", plain(text)).upper().replace("N/A", "-")
    if not cleaned.isascii():
        cleaned = _SUIT_NAME.sub(lambda name: _SUIT_SIGNS[name[0]], cleaned.replace("、", ","))
    slots: list[Card | None] = []
    for part in _SEPARATOR.split(cleaned):
        words = part.split()
        try:
            # Most logs have a word for each card, and few different words.
            slots += list(map(_card, words or [""]))
        except ValueError:
            slots += _spaced(" ".join(words), text)
    return slots


@lru_cache(maxsize=4096)
def _card(word: str) -> Card | None:
    if word in _NOT_DRAWN:
        return None
    word = re.sub(r"^(\d+)\.0$", r"\1", word)  # A column of points with gaps is often saved as decimals.
    if found := _RANK_FIRST.fullmatch(word):
        return _named(found[1], found[2])
    if found := _SUIT_FIRST.fullmatch(word):
        return _named(found[2], found[1])
    raise ValueError(word)


def _named(rank: str, suit: str | None) -> Card:
    return parse_card(_WORDS.get(rank, rank) + _WORDS.get(suit or "", suit or ""))


def _spaced(part: str, cell: str) -> list[Card]:
    """Cards with spaces inside them or none between them. All have their suit on the same side."""
    suit_first = re.match(_SUIT, part) is not None and not re.match(r"SIX|SEVEN", part)
    pattern, cards, position = _SUIT_FIRST if suit_first else _RANK_FIRST, [], 0
    while position < len(part):
        found = pattern.match(part, position)
        if found is None or found[2] is None:
            raise _not_cards(cell)
        try:
            cards.append(_named(found[2], found[1]) if suit_first else _named(found[1], found[2]))
        except ValueError:
            raise _not_cards(cell) from None
        position = found.end()
    return cards


def _not_cards(text: str) -> Invalid:
    return Invalid(
        "bad_card",
        f"{quoted(text)} cannot be read as cards. Write them like AS, 10h, K, H.13 or 3 Diamonds, "
        "with spaces, commas or bars between.",
    )
