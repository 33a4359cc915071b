"""Which tables a search looks at."""

from service.books.actors import Actor
from service.books.table.state import TableSetup
from service.refusals import Invalid, NotFound
from service.store.books import Cutoff, list_tables, read_setup
from service.store.database import Session
from service.store.properties import read_property


def tables_in_scope(
    session: Session, actor: Actor, property_id: str | None, table: str | None
) -> dict[str, TableSetup]:
    return {cutoff.setup.table: cutoff.setup for cutoff in cutoffs_in_scope(session, actor, property_id, table)}


def cutoffs_in_scope(
    session: Session, actor: Actor, property_id: str | None, table: str | None
) -> list[Cutoff[TableSetup]]:
    """The tables that the filters name and the actor may see. A misspelt name is refused, not found empty."""
    try:
        if property_id is not None:
            read_property(session, property_id)
        if table is not None:
            actor.require_table(table)
            read_setup(session, table)
    except NotFound as missing:
        raise Invalid(missing.code, missing.detail, missing.pointer or "/table") from None
    return list_tables(session, property_id, actor.tables if table is None else [table])
