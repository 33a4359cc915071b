"""Counting exactly how a shoe's hands can go. Every count is of ordered sequences of six cards.

There are a million sequences of values, but only 3,025 openings (two unordered values for each hand), and
what follows an opening depends on its two totals and on which cards it took. `_Openings` sums those that
share their totals, in a form from which the ways to draw any third cards can still be had exactly.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations_with_replacement, product
from math import perm

from service.games.bets import Match
from service.games.cards import Card
from service.games.drawing import CONTINUATIONS, NATURAL, VALUES, Ending
from service.games.shoe import ShoeCards

Matches = tuple[Match, Match]
"""What Player's first two cards share, and what Banker's do."""

_Opening = tuple[int, int, int, int]
_TWO_VALUES = tuple(combinations_with_replacement(VALUES, 2))


def count_endings(shoe: ShoeCards) -> Counter[Ending]:
    copies = _copies_by_value(shoe)
    return _play_out(_openings(copies), copies)


def count_matches(shoe: ShoeCards) -> dict[Matches, int]:
    rest = perm(shoe.size - 4, 2)
    return {matches: ways * rest for matches, ways in _four_card_matches(shoe.copies).items()}


def count_both(shoe: ShoeCards) -> dict[Matches, Counter[Ending]]:
    """Endings and pairs together. They are not independent: a pair's total is even."""
    copies = _copies_by_value(shoe)
    piles = [{card: n for card, n in shoe.copies.items() if card.value == value} for value in VALUES]
    of_two = [_two_card_matches(pile) for pile in piles]
    unlike = {Match.NOTHING: 1}
    split: dict[Matches, list[tuple[_Opening, int]]] = defaultdict(list)
    for opening, ways in _openings(copies):
        a, b, c, d = opening
        if a == b == c == d:
            shares = _four_card_matches(piles[a])
        else:
            player, banker = of_two[a] if a == b else unlike, of_two[c] if c == d else unlike
            shares = {(p, q): player[p] * banker[q] for p in player for q in banker}
        whole = sum(shares.values())
        for matches, part in shares.items():
            split[matches].append((opening, ways * part // whole))
    return {matches: _play_out(openings, copies) for matches, openings in split.items()}


class _Openings:
    """A sum of openings: their ways, and the first two moments of how many of each value they took."""

    def __init__(self) -> None:
        self.ways = 0
        self.took = [0] * 10
        self.took_both = [[0] * 10 for _ in VALUES]

    def take(self, opening: _Opening, ways: int) -> None:
        a, b, c, d = opening
        for value in opening:
            self.took[value] += ways
            row = self.took_both[value]
            row[a] += ways
            row[b] += ways
            row[c] += ways
            row[d] += ways

    def ways_to_draw(self, drawn: tuple[int, ...], copies: Sequence[int]) -> int:
        """The openings' sum of ways * (copies[x] - took[x]) * (copies[y] - took[y]), multiplied out."""
        if not drawn:
            return self.ways
        x = drawn[0]
        first = self.ways * copies[x] - self.took[x]
        if len(drawn) == 1:
            return first
        y = drawn[1]
        return first * (copies[y] - (x == y)) - copies[x] * self.took[y] + self.took_both[x][y]


def _copies_by_value(shoe: ShoeCards) -> list[int]:
    copies = [0] * 10
    for card, count in shoe.copies.items():
        copies[card.value] += count
    return copies


def _openings(copies: Sequence[int]) -> Iterator[tuple[_Opening, int]]:
    """Player's two values and Banker's, with the ways to deal them."""
    for (a, b), first in _two_cards(copies):
        left = list(copies)
        left[a] -= 1
        left[b] -= 1
        for (c, d), second in _two_cards(left):
            yield (a, b, c, d), first * second


def _two_cards(copies: Sequence[int]) -> list[tuple[tuple[int, int], int]]:
    return [
        ((a, b), ways) for a, b in _TWO_VALUES if (ways := copies[a] * (copies[a] - 1 if a == b else 2 * copies[b]))
    ]


def _play_out(openings: Iterable[tuple[_Opening, int]], copies: Sequence[int]) -> Counter[Ending]:
    by_totals: dict[tuple[int, int], _Openings] = defaultdict(_Openings)
    for opening, ways in openings:
        player, banker = (opening[0] + opening[1]) % 10, (opening[2] + opening[3]) % 10
        summed = by_totals[player, banker]
        summed.ways += ways
        if player < NATURAL and banker < NATURAL:
            summed.take(opening, ways)
    size = sum(copies)
    undealt = [perm(size - 4 - drawn, 2 - drawn) for drawn in range(3)]
    endings: dict[Ending, int] = defaultdict(int)
    for totals, summed in by_totals.items():
        for drawn, ending in CONTINUATIONS[totals]:
            endings[ending] += summed.ways_to_draw(drawn, copies) * undealt[len(drawn)]
    return Counter(endings)


def _two_card_matches(copies: Mapping[Card, int]) -> dict[Match, int]:
    at_least = [*(_pairs_within(_groups(copies, match)) for match in Match), 0]
    return {match: at_least[match] - at_least[match + 1] for match in Match}


def _four_card_matches(copies: Mapping[Card, int]) -> dict[Matches, int]:
    """The ways to deal two cards to each hand, by what each hand's two share."""
    at_least: dict[tuple[int, int], int] = defaultdict(int)
    for loose, close in combinations_with_replacement(Match, 2):
        # Deal the closer match first: it takes both its cards from one of the looser match's groups.
        wide = _groups(copies, loose)
        pairs = _pairs_within(wide)
        at_least[close, loose] = at_least[loose, close] = sum(
            perm(size, 2) * (pairs - perm(wide[group[:loose]], 2) + perm(wide[group[:loose]] - 2, 2))
            for group, size in _groups(copies, close).items()
            if size >= 2
        )
    return {
        (p, b): at_least[p, b] - at_least[p + 1, b] - at_least[p, b + 1] + at_least[p + 1, b + 1]
        for p, b in product(Match, Match)
    }


def _groups(copies: Mapping[Card, int], match: Match) -> Counter[tuple[str | None, ...]]:
    """The sizes of the groups within which any two cards share at least this much."""
    groups: Counter[tuple[str | None, ...]] = Counter()
    for card, count in copies.items():
        groups[(card.rank, card.suit)[:match]] += count
    return groups


def _pairs_within(groups: Mapping[tuple[str | None, ...], int]) -> int:
    return sum(perm(size, 2) for size in groups.values())
