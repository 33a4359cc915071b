"""The properties and groups that an actor may read."""

from service.books.actors import Actor
from service.refusals import Forbidden
from service.store.books import list_books
from service.store.database import Session
from service.store.properties import Property, list_properties, read_property


def readable_properties(session: Session, actor: Actor, after: str, limit: int) -> list[Property]:
    if actor.tables is None:
        return list_properties(session, after, limit)
    own = _own(session, actor)
    return [each for each in list_properties(session, after) if each.id in own][:limit]


def readable_property(session: Session, actor: Actor, property_id: str) -> Property:
    if actor.properties is not None:
        actor.require_property(property_id)
    elif actor.tables is not None and property_id not in _own(session, actor):
        raise Forbidden(
            "table_not_allowed", f"{actor.name!r} is limited to some tables, and none is at {property_id!r}."
        )
    return read_property(session, property_id)


def require_group(session: Session, actor: Actor, group_id: str) -> None:
    """A group's figures show those of each of its properties, so it takes them all."""
    definition = session.value("group", id=group_id)
    if not (definition and actor.has_properties(definition["properties"])):
        actor.require_every_table()


def _own(session: Session, actor: Actor) -> frozenset[str]:
    return actor.properties or frozenset(cutoff.setup.property for cutoff in list_books(session, only=actor.tables))
