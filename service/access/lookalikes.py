"""A name is one principal. Two that differ only in case would let somebody be their own second person."""

import unicodedata

from service.books.actors import PITBOOK
from service.names import plain_id
from service.refusals import Conflict
from service.store.database import Session


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", plain_id(name)).casefold()


def require_free_for_person(session: Session, name: str) -> None:
    """Keys may have just this name already. They are then the person's."""
    if other := session.row("person_like", folded_name=folded(name)):
        raise Conflict("name_taken", f"There is already a person named {other.name!r}.", "/name")
    if folded(name) == PITBOOK.name:
        raise Conflict("name_taken", "Pitbook records its own entries under this name. Choose another.", "/name")
    alike = [row.name for row in session.rows("key_names") if folded(row.name) == folded(name)]
    if alike and name not in alike:
        raise _too_like(alike[0])


def require_free_for_key(session: Session, name: str) -> None:
    person = session.row("person_like", folded_name=folded(name))
    if person and person.name != name:
        raise _too_like(person.name)


def _too_like(other: str) -> Conflict:
    detail = f"This is too like {other!r}. For the same person, spell it just so; for another, choose another name."
    return Conflict("name_taken", detail, "/name")
