"""Finding what format 1 stored under an id with invisible characters, and a patron under all of their ids."""

from service.names import MAX_ID, clean_id, fit_for_urls, plain_id
from service.refusals import Invalid
from service.store.database import Connection, Session
from service.store.queries import query


def note_spellings(connection: Connection) -> None:
    """Done once, at the upgrade from format 1, since later releases bring in no such ids."""
    session = Session(connection)
    plain = {row.id: plain_id(row.id) for row in session.rows("ids_beyond_ascii")}
    odd = [(stored, each) for stored, each in plain.items() if each and each != stored]
    connection.cursor().executemany(query("note_spelling"), odd)


def spellings_of(session: Session, sent: str) -> list[str]:
    """The ids under which a dealer or an actor may be stored."""
    return list(session.value("spellings_of", id=plain_id(sent) or sent))


def patron_ids(session: Session, sent: str) -> list[str]:
    """The ids that are this patron, the main one first."""
    return list(session.value("patron_ids", id=plain_id(sent) or sent))


def patron_named(session: Session, sent: str, pointer: str | None) -> str:
    """A patron's id, cleaned. One that format 1 stored is taken also if it would now be too long or blank."""
    try:
        return clean_id(sent)
    except ValueError as error:
        if session.value("is_patron", ids=spellings_of(session, sent)):
            return plain_id(sent) or sent
        raise Invalid("invalid_request", str(error), pointer) from None


def is_plain(sent: str) -> bool:
    return len(sent) <= MAX_ID and plain_id(sent) == sent


def registered_id(session: Session, sent: str, pointer: str | None = None) -> str:
    """The id of a property, table or key: as it was sent if one has just that, and otherwise cleaned."""
    if is_plain(sent) or session.value("is_registered", id=sent):
        return sent
    try:
        return fit_for_urls(clean_id(sent))
    except ValueError as error:
        raise Invalid("invalid_request", str(error), pointer) from None
