"""The kinds of entry. Each module has a request, which decides, and a body, which is stored."""

from collections.abc import Mapping
from typing import Any

from service.books.entry import Body
from service.books.locks import Lock
from service.books.table.kinds.banked_hands import BankedHand
from service.books.table.kinds.banks import BankChange
from service.books.table.kinds.commission import Commission
from service.books.table.kinds.hands import Hand
from service.books.table.kinds.misdeals import Misdeal
from service.books.table.kinds.movements import Movement
from service.books.table.kinds.opening import Opening
from service.books.table.kinds.rules import RulesChange
from service.books.table.kinds.shifts import Closer, Count, Opener
from service.books.table.kinds.shoes import NewShoe
from service.books.voids import Void

BODIES: tuple[type[Body], ...] = (
    Opening,
    RulesChange,
    NewShoe,
    Hand,
    BankedHand,
    BankChange,
    Misdeal,
    Commission,
    Opener,
    Movement,
    Closer,
    Count,
    Void,
    Lock,
)
_BY_KIND = {body.kind: body for body in BODIES if body is not BankedHand}


def body_type(document: Mapping[str, Any]) -> type[Body]:
    body = _BY_KIND[document["kind"]]
    return BankedHand if body is Hand and "cagnotte" in document else body
