"""A log's fields, and telling from a header which column holds each."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from service.games.bets import Bet
from service.imports.cells.words import BET_NAMES
from service.imports.faults import quoted
from service.imports.files.lines import squeezed
from service.imports.options import Reading
from service.imports.vocabulary import meanings, words
from service.refusals import Invalid

PLAYER_SLOTS = ("player_1", "player_2", "player_3")
BANKER_SLOTS = ("banker_1", "banker_2", "banker_3")
SIDES = ("player_cards", "banker_cards")
POINTS = ("player_points", "banker_points")
CARD_FIELDS = (*SIDES, *PLAYER_SLOTS, *BANKER_SLOTS, "cards")
DEAL_FIELDS = (*CARD_FIELDS, *POINTS, "outcome")
TIME_FIELDS = ("at", "date", "time")
HAND_FIELDS = ("table", "shoe", "number", "dealer", *TIME_FIELDS, *DEAL_FIELDS)
WAGER_FIELDS = ("patron", "seat", "bet", "amount", "paid", "currency", "stake_type")
STATUS_FIELDS = ("status", "hand_status", "voided")
STAKE_FIELDS = {f"{bet}_bet": bet for bet in Bet}
"""For a log that has a column of stakes for each bet."""

_HEADERS = words("headers")
FIELDS = (*_HEADERS, *STAKE_FIELDS)
_MEANINGS = {
    header: (f"{bet}_bet", 0)
    for name, bet in BET_NAMES.items()
    for word in words("stakes")["headers"]
    for header in (name + word, word + name, f"{word}on{name}")
} | {
    header: (field, rank)
    for field, headers in _HEADERS.items()
    for rank, header in enumerate([squeezed(field), *headers])
}
_SIDE_NAMES = {name: side for name, side in meanings("sides").items() if not (name.isascii() and len(name) == 1)}
_UNIT = re.compile(r"\s*[(\[][^()\[\]]*[)\]]$")


@dataclass(frozen=True, slots=True)
class Layout:
    """Where each field is. `rivals` are fields that two columns have an equal claim to.

    `spares` are the columns that would have held a field, had no other a better claim.
    """

    headers: Sequence[str]
    places: Mapping[str, int]
    rivals: Sequence[str] = ()
    spares: Sequence[tuple[str, int]] = ()

    def has(self, *fields: str) -> bool:
        return not self.places.keys().isdisjoint(fields)

    @property
    def has_wagers(self) -> bool:
        return self.has("bet", *STAKE_FIELDS)

    def header(self, field: str) -> str:
        return self.headers[self.places[field]]

    @property
    def unused(self) -> list[str]:
        return [header for place, header in enumerate(self.headers) if header and place not in self.places.values()]

    def headers_of(self, *fields: str) -> list[str]:
        return [self.header(field) for field in fields if self.has(field)]


def recognise(headers: Sequence[str], reading: Reading) -> Layout:
    """The layout that this line would give as a header. What the reading names comes before anything recognised."""
    named, ignored = reading.columns, set(map(squeezed, reading.ignored))
    names = ["" if (name := squeezed(header)) in ignored else name for header in headers]
    places, rivals, spares = {}, [], []
    for field, header in named.items():
        exact = [place for place, each in enumerate(headers) if each == header]
        found = exact or [place for place, name in enumerate(names) if name and name == squeezed(header)]
        if header and found:
            places[field] = found[0]
            rivals += [field] * (len(found) > 1)
    ranks: dict[str, int] = {}
    for rank, place, field in sorted(_claims(headers, names)):
        if field in named or place in places.values():
            continue
        if field not in places:
            places[field], ranks[field] = place, rank
        elif ranks[field] == rank:
            rivals.append(field)
        else:
            spares.append((field, place))
    kept = _one_form_of_cards(places, named)
    cards = next((field for field in CARD_FIELDS if field in kept), "")
    spares += [(cards, place) for field, place in places.items() if field not in kept and cards not in named]
    kept = {field: place for field, place in kept.items() if field in named or not _needs_naming(field, kept)}
    return Layout(headers, kept, rivals, [(field, place) for field, place in spares if field in kept])


@lru_cache(maxsize=1024)
def field_of(header: str) -> str | None:
    """The field that a header claims, whatever stands beside it."""
    return next((field for _, _, field in _claims([header], [squeezed(header)])), None)


def _needs_naming(field: str, found: Mapping[str, int]) -> bool:
    """Whether a column may as well mean something else, given the others."""
    if field in POINTS:  # Alone, Player Points are a patron's.
        return not all(side in found for side in POINTS)
    if field in STAKE_FIELDS:  # Beside a bet, they may be the table's totals. Alone, Player Stake is a patron's.
        return "bet" in found or found.keys() & STAKE_FIELDS == {"player_bet"}
    return False


def _claims(headers: Sequence[str], names: Sequence[str]) -> list[tuple[int, int, str]]:
    known = {
        place: meaning
        for place, (header, name) in enumerate(zip(headers, names, strict=True))
        if name and (meaning := _MEANINGS.get(name) or _MEANINGS.get(_without_unit(header)))
    }
    # Beside "Banker", "Player" heads a hand: its cards or, if other columns have those, its total. Alone, a person.
    sides = [
        _SIDE_NAMES.get(_without_unit(header)) if name else None for header, name in zip(headers, names, strict=True)
    ]
    holds = "points" if any(field in CARD_FIELDS for field, _ in known.values()) else "cards"
    for place, side in enumerate(sides):
        if side in ("player", "banker") and place not in known:
            known[place] = f"{side}_{holds}" if "banker" in sides else "patron", len(_MEANINGS)
    return [(rank, place, field) for place, (field, rank) in known.items()]


def _without_unit(header: str) -> str:
    return squeezed(_UNIT.sub("", header[:200]))


def _one_form_of_cards(places: dict[str, int], named: Mapping[str, str]) -> dict[str, int]:
    forms = [form for form in (PLAYER_SLOTS + BANKER_SLOTS, SIDES, ("cards",)) if places.keys() & form]
    forms.sort(key=lambda form: not any(named.get(field) for field in form))
    spare = {field for form in forms[1:] for field in form}
    return {field: place for field, place in places.items() if field not in spare}


def check_fields(named: Mapping[str, str]) -> None:
    for field in named:
        if field not in FIELDS:
            raise Invalid("unknown_field", f"--map has no field {field!r}. The fields are {', '.join(FIELDS)}.")


def check_layout(layout: Layout, named: Mapping[str, str], hint: str = "") -> None:
    """Refuse a header that leaves the hands or their wagers in doubt. `hint` is what else may be the cause."""
    listed = f"The columns are {', '.join(quoted(header) for header in layout.headers[:40] if header)}.{hint}"
    for field, header in named.items():
        if header and not layout.has(field):
            raise Invalid("unknown_column", f"--map names the column {header!r}, which is not there. {listed}")
    for field in layout.rivals:
        raise Invalid(
            "ambiguous_column",
            f"Two columns could be `{field}`. Give them different headers, and name one with --map {field}=COLUMN.",
        )
    if not layout.has(*DEAL_FIELDS):
        raise Invalid(
            "missing_column",
            "No column holds the cards or the outcome, under a header like Cards, Player Cards, Player Points, Winner "
            f"or Result. Name one with --map, as in --map cards=COLUMN or --map outcome=COLUMN. {listed}",
        )
    for group, optional in ((SIDES, ()), (("bet", "amount"), ("paid",)), (PLAYER_SLOTS[:2] + BANKER_SLOTS[:2], ())):
        missing = [field for field in group if not layout.has(field)]
        if missing and layout.has(*group, *optional):
            found = next(field for field in group + optional if layout.has(field))
            raise Invalid(
                "missing_column",
                f"There is a column for `{found}` but none for `{missing[0]}`. Name it with --map {missing[0]}=COLUMN, "
                f"or leave `{found}` out with --map {found}=. {listed}",
            )
