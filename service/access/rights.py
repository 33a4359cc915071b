"""What a key or a person is given, and how much of that an administrator with limits of their own may give."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Self

from service.books.actors import Actor, Role
from service.refusals import Forbidden, Invalid, NotFound
from service.store.database import Session
from service.store.properties import read_property
from service.store.spellings import registered_id

LIMITS: Collection[str] = ("tables", "properties")


@dataclass(frozen=True, slots=True)
class Rights:
    """None is no limit. With both limits, only those of `tables` that are at one of `properties` are open."""

    roles: tuple[Role, ...]
    tables: tuple[str, ...] | None = None
    properties: tuple[str, ...] | None = None

    @classmethod
    def checked(
        cls,
        session: Session,
        roles: Collection[Role],
        tables: Collection[str] | None,
        properties: Collection[str] | None,
    ) -> Self:
        """In the form in which they are stored. A table may be named before it is set up, and a property may not."""
        return cls(
            tuple(role for role in Role if role in roles),
            None if tables is None else tuple(sorted({registered_id(session, each, "/tables") for each in tables})),
            None if properties is None else tuple(sorted({_known_property(session, each) for each in properties})),
        )

    def columns(self) -> dict[str, list[str] | None]:
        return {
            "roles": [role.value for role in self.roles],
            "tables": None if self.tables is None else list(self.tables),
            "properties": None if self.properties is None else list(self.properties),
        }


def _known_property(session: Session, sent: str) -> str:
    try:
        return read_property(session, registered_id(session, sent, "/properties")).id
    except NotFound as missing:
        raise Invalid(missing.code, missing.detail, "/properties") from None


def with_rights(row: Any) -> Any:
    """A stored row, with its roles and limits as `Rights` has them."""
    return row._replace(
        roles=tuple(map(Role, row.roles)),
        tables=row.tables and tuple(row.tables),
        properties=row.properties and tuple(row.properties),
    )


def reach_of(asker: Actor | None) -> dict[str, list[str] | None]:
    """The parameters of the query `within_reach`. None is the command line, which reaches everyone."""
    if asker is None or asker.tables is None:
        return {"own_properties": None, "own_books": None}
    if asker.properties is None:
        asker.require_every_table()
    return {"own_properties": list(asker.properties or ()), "own_books": list(asker.tables)}


def require_may_give(session: Session, asker: Actor | None, name: str, rights: Rights) -> None:
    """Nobody gives more than they have, or takes over the name of someone who has more."""
    reach = reach_of(asker)
    if asker is None or asker.properties is None:
        return
    own = ", ".join(sorted(asker.properties))
    by_properties = rights.properties is not None and asker.properties.issuperset(rights.properties)
    by_tables = rights.tables is not None and set(rights.tables).issubset(asker.tables or ())
    if not (by_properties or by_tables):
        detail = f"{asker.name!r} is limited to {own}. Limit this one to some of those, or to tables there."
        raise Forbidden("property_not_allowed", detail, "/properties")
    if session.value("name_is_beyond_reach", name=name, **reach):
        detail = f"The name {name!r} is in use outside {own}, so {asker.name!r} cannot give it rights or change it."
        raise Forbidden("property_not_allowed", detail, "/name")
