"""A log's fields, and telling from a header which column holds each."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from service.imports.faults import quoted
from service.imports.files.lines import squeezed
from service.refusals import Invalid

PLAYER_SLOTS = ("player_1", "player_2", "player_3")
BANKER_SLOTS = ("banker_1", "banker_2", "banker_3")
SIDES = ("player_cards", "banker_cards")
DEAL_FIELDS = (*SIDES, *PLAYER_SLOTS, *BANKER_SLOTS, "cards", "outcome")
TIME_FIELDS = ("at", "date", "time")
HAND_FIELDS = ("table", "shoe", "number", "dealer", *TIME_FIELDS, *DEAL_FIELDS)
WAGER_FIELDS = ("patron", "seat", "bet", "amount", "paid", "currency", "stake_type")

# Each field's other headers, the surest first. Its own name is surer than any.
_HEADERS = {
    "table": "tableid tablename tableno table# 桌号 台号",
    "at": "datetime timestamp dealtat playedat dateandtime atutc datetimeutc timestamputc",
    "date": "日期",
    "time": "时间 時間",
    "shoe": "shoenumber shoeno shoe# shoeid 靴号 靴",
    "number": "handnumber handno hand# roundnumber roundno round# gamenumber gameno coup hand round 局号",
    "dealer": "dealerid dealername croupier 荷官",
    "player_cards": "playerhand puntocards 闲牌",
    "banker_cards": "bankerhand bancocards 庄牌",
    **{
        slot: f"{slot[:6]}card{slot[-1]} {slot[0]}{slot[-1]} {slot[0]}card{slot[-1]}"
        for slot in PLAYER_SLOTS + BANKER_SLOTS
    },
    "cards": "cardsdealt",
    "outcome": "winner winninghand result 结果 結果",
    "patron": "patronid playerid patronname playername customer guest member",
    "seat": "seatnumber seatno seat#",
    "bet": "bettype beton wagertype betside side",
    "amount": "betamount wageramount stake wager 金额 金額",
    "paid": "amountpaid",
    "currency": "ccy currencycode",
    "stake_type": "chiptype chipstype typeofchip stakekind chipkind 筹码类型 籌碼類型",
}
FIELDS = tuple(_HEADERS)
_MEANINGS = {
    header: (field, rank)
    for field, headers in _HEADERS.items()
    for rank, header in enumerate([squeezed(field), *headers.split()])
}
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

    def header(self, field: str) -> str:
        return self.headers[self.places[field]]

    @property
    def unused(self) -> list[str]:
        return [header for place, header in enumerate(self.headers) if header and place not in self.places.values()]

    def headers_of(self, *fields: str) -> list[str]:
        return [self.header(field) for field in fields if self.has(field)]


def recognise(headers: Sequence[str], named: Mapping[str, str]) -> Layout:
    """The layout that this line would give as a header. `named` comes before anything recognised."""
    names = [squeezed(header) for header in headers]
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
    cards = next((field for field in DEAL_FIELDS if field in kept), "")
    spares += [(cards, place) for field, place in places.items() if field not in kept and cards not in named]
    return Layout(headers, kept, rivals, [(field, place) for field, place in spares if field in kept])


def _claims(headers: Sequence[str], names: Sequence[str]) -> list[tuple[int, int, str]]:
    # Beside "Banker", "Player" heads a hand; alone it heads a person.
    last = len(_MEANINGS)
    sides = {"player": ("player_cards", last), "banker": ("banker_cards", last)}
    meanings = _MEANINGS | (sides if "banker" in names else {"player": ("patron", last)})
    claims = []
    for place, (header, name) in enumerate(zip(headers, names, strict=True)):
        if meaning := meanings.get(name) or meanings.get(squeezed(_UNIT.sub("", header[:200]))):
            claims.append((meaning[1], place, meaning[0]))
    return claims


def _one_form_of_cards(places: dict[str, int], named: Mapping[str, str]) -> dict[str, int]:
    forms = [form for form in (PLAYER_SLOTS + BANKER_SLOTS, SIDES, ("cards",)) if places.keys() & form]
    forms.sort(key=lambda form: not any(named.get(field) for field in form))
    spare = {field for form in forms[1:] for field in form}
    return {field: place for field, place in places.items() if field not in spare}


def check_fields(named: Mapping[str, str]) -> None:
    for field in named:
        if field not in FIELDS:
            raise Invalid("unknown_field", f"--map has no field {field!r}. The fields are {', '.join(FIELDS)}.")


def check_layout(layout: Layout, named: Mapping[str, str]) -> None:
    """Refuse a header that leaves the hands or their wagers in doubt."""
    listed = f"The columns are {', '.join(quoted(header) for header in layout.headers[:40] if header)}."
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
            f"No column holds the cards or the outcome. Name one with --map, as in --map cards=COLUMN. {listed}",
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
