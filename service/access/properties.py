"""The properties that a key may read: all of them, or those of the tables that it is limited to."""

from service.books.actors import Actor
from service.refusals import Forbidden
from service.store.books import list_books
from service.store.database import Session
from service.store.properties import Property, list_properties, read_property


def readable_properties(session: Session, actor: Actor, after: str, limit: int) -> list[Property]:
    if actor.tables is None:
        return list_properties(session, after, limit)
    own = _of_own_tables(session, actor)
    return [each for each in list_properties(session, after) if each.id in own][:limit]


def readable_property(session: Session, actor: Actor, property_id: str) -> Property:
    if actor.tables is not None and property_id not in _of_own_tables(session, actor):
        raise Forbidden(
            "table_not_allowed", f"The key {actor.name!r} is limited to some tables, and none is at {property_id!r}."
        )
    return read_property(session, property_id)


def _of_own_tables(session: Session, actor: Actor) -> set[str]:
    return {cutoff.setup.property for cutoff in list_books(session, only=actor.tables)}
