"""The kinds of entry. Each module has a request, which decides, and a body, which is stored."""

from collections.abc import Mapping
from typing import Any

from service.books.entry import Body
from service.books.kinds.banked_hands import BankedHand
from service.books.kinds.banks import BankChange
from service.books.kinds.commission import Commission
from service.books.kinds.hands import Hand
from service.books.kinds.locks import Lock
from service.books.kinds.misdeals import Misdeal
from service.books.kinds.movements import Movement
from service.books.kinds.opening import Opening
from service.books.kinds.rules import RulesChange
from service.books.kinds.shifts import Closer, Count, Opener
from service.books.kinds.shoes import NewShoe
from service.books.kinds.voids import Void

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
