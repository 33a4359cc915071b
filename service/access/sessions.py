"""Signing in and out, and changing one's own password."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from service.access.callers import IDLE, Caller
from service.access.passwords import Proof, check_password, forget_attempts, hash_password, wrong_password
from service.access.people import set_password
from service.access.tokens import SESSION, digest, new_token
from service.refusals import Conflict, Invalid, Unauthenticated
from service.store.database import Database, Session

LONGEST = timedelta(hours=16)
"""A double shift."""


@dataclass(frozen=True, slots=True)
class NewSession:
    """`token` is sent as a key is. It ends at `expires_at`, or sooner if it goes unused."""

    token: str = field(repr=False)
    expires_at: datetime


def sign_in(database: Database, name: str, password: str) -> NewSession:
    proof = check_password(database, name, password)
    token = new_token(SESSION)
    with database.transaction() as session:
        if _still_holds(session, proof):
            forget_attempts(session, proof.name)
            line = session.value("log_person", action="signed_in", name=proof.name, by=proof.name)
            lasts = {"idle": IDLE, "longest": LONGEST}
            expires_at = session.value("begin_session", id=line, digest=digest(token), name=proof.name, **lasts)
            return NewSession(token, expires_at)
    raise wrong_password(database, proof.name)


def sign_out(database: Database, caller: Caller) -> None:
    _require_session(caller)
    name = caller.actor.name
    with database.session() as session:
        session.run("end_sessions", name=name, id=caller.session, ending="signed_out", by=name)


def change_own_password(database: Database, caller: Caller, password: str, new_password: str) -> None:
    """It takes the present one, so that a tablet left signed in is not enough."""
    _require_session(caller)
    try:
        proof = check_password(database, caller.actor.name, password)
    except Unauthenticated:
        raise Invalid("wrong_password", "This is not your present password.", "/password") from None
    password_hash = hash_password(new_password, "/new_password")
    with database.transaction() as session:
        if not _still_holds(session, proof):
            raise Unauthenticated("session_ended", "This session has ended. Sign in again.")
        set_password(session, proof.name, proof.name, password_hash)


def _still_holds(session: Session, proof: Proof) -> bool:
    """The person may have been disabled, or given another password, while the hash was being checked."""
    return bool(session.value("hold_person_with_password", name=proof.name, password_hash=proof.password_hash))


def _require_session(caller: Caller) -> None:
    if caller.session is None:
        raise Conflict("not_a_session", "This is for a person who has signed in. A key has no session or password.")
