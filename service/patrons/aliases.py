"""Saying that two ids are one patron, and taking that back.

An id is a patron's main id, or an alias of one main id, and never both. So there are no chains and no cycles.
"""

from dataclasses import dataclass
from datetime import datetime

from service.books.actors import Actor, Role
from service.names import plain_id
from service.refusals import Conflict, Invalid, NotFound
from service.store.database import Database, Session
from service.store.pages import Page, page
from service.store.spellings import patron_named

KEEPERS = (Role.SUPERVISOR, Role.FINANCE)


@dataclass(frozen=True, slots=True)
class Alias:
    """It stands until `undone_at`."""

    id: int
    patron: str
    alias: str
    reason: str
    added_at: datetime
    added_by: str
    undo_reason: str | None
    undone_at: datetime | None
    undone_by: str | None


def add_alias(database: Database, actor: Actor, patron: str, alias: str, reason: str) -> Alias:
    """An alias that stands already is given back as it is, so a request may be sent again."""
    with database.transaction() as session:
        _take_turn(session, actor)
        patron, alias = patron_named(session, patron, None), patron_named(session, alias, "/alias")
        if alias == patron:
            raise Invalid("alias_is_patron", f"{alias!r} is the patron's own id. Give their other id.", "/alias")
        standing = [Alias(*row) for row in session.rows("standing_aliases", ids=[patron, alias])]
        for each in standing:
            if (each.patron, each.alias) == (patron, alias):
                return each
        _require_no_chain(standing, patron, alias)
        return _read(session, session.value("add_alias", patron=patron, alias=alias, reason=reason, by=actor.name))


def undo_alias(database: Database, actor: Actor, patron: str, alias: str, reason: str) -> Alias:
    """One that is undone already is given back as it is."""
    with database.transaction() as session:
        _take_turn(session, actor)
        patron, alias = patron_named(session, patron, None), patron_named(session, alias, "/alias")
        latest = session.rows("latest_alias", patron=patron, alias=alias)
        if not latest:
            raise NotFound("unknown_alias", f"{alias!r} is not an alias of {patron!r}. Name the main id first.")
        if latest[0].undone_at is None:
            session.run("undo_alias", id=latest[0].id, reason=reason, by=actor.name)
        return _read(session, latest[0].id)


def list_aliases(database: Database, actor: Actor, patron: str | None, after: int, limit: int) -> Page[Alias]:
    """Those that name this id on either side, or all. Undone ones are among them."""
    actor.require_every_table()
    with database.session() as session:
        rows = session.rows("aliases", id=patron and (plain_id(patron) or patron), after=after, limit=limit + 1)
    return page([Alias(*row) for row in rows], limit, lambda each: (each.id,))


def _take_turn(session: Session, actor: Actor) -> None:
    actor.require(KEEPERS)
    actor.require_every_table()
    session.run("lock_aliases")
    # A locked period goes by the aliases dated before its lock, so none may be dated before it and committed after.
    session.run("hold_off_locks")


def _require_no_chain(standing: list[Alias], patron: str, alias: str) -> None:
    main_of = {each.alias: each.patron for each in standing}
    if main_of.get(patron) == alias:
        detail = f"{patron!r} is an alias of {alias!r}, so they are one patron already. To swap them, undo that first."
        raise Conflict("patron_is_alias", detail, patron=alias)
    if main := main_of.get(patron):
        detail = f"{patron!r} is itself an alias of {main!r}. Add {alias!r} to {main!r}."
        raise Conflict("patron_is_alias", detail, patron=main)
    if main := main_of.get(alias):
        raise Conflict("alias_taken", f"{alias!r} is an alias of {main!r}. Undo that first.", "/alias", patron=main)
    if own := [each.alias for each in standing if each.patron == alias]:
        raise Conflict(
            "alias_has_aliases",
            f"{alias!r} is the main id of {', '.join(map(repr, own))}. Undo those, and add each id to {patron!r}.",
            "/alias",
            aliases=own,
        )


def _read(session: Session, alias_id: int) -> Alias:
    (row,) = session.rows("alias", id=alias_id)
    return Alias(*row)
