"""Passwords: what one may be, its hash, and how often it may be guessed."""

import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from math import ceil
from threading import Lock, Semaphore

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from service.access.lookalikes import folded
from service.access.tokens import digest
from service.refusals import Invalid, Throttled, Unauthenticated, Unavailable
from service.store.database import Database, Session

SHORTEST, LONGEST = 12, 256
MOST_ATTEMPTS = 5
ATTEMPTS_COUNT_FOR = timedelta(minutes=15)

_MOST_WAITING = 16
_hasher = PasswordHasher()
_places, _turn = Semaphore(_MOST_WAITING), Lock()


@dataclass(frozen=True, slots=True)
class Proof:
    """That a person knew the password with this hash."""

    name: str
    password_hash: str


def hash_password(password: str, pointer: str = "/password") -> str:
    typed = _as_typed(password)
    if not SHORTEST <= len(typed) <= LONGEST:
        detail = f"A password has from {SHORTEST} to {LONGEST} characters, not {len(typed):,}."
        raise Invalid("invalid_request", detail, pointer)
    return _hasher.hash(typed)


def check_password(database: Database, name: str, password: str) -> Proof:
    """A name that nobody has gets the same answers as one that somebody has, and takes as long."""
    with _one_at_a_time():
        with database.transaction() as session:
            wait_s = _count_attempt(session, name)
            person = session.row("person_like", folded_name=folded(name))
        if wait_s:
            way_out = f"Wait {ceil(wait_s / 60)} min, or have an administrator set a new one."
            raise Throttled("too_many_attempts", f"Too many wrong passwords. {way_out}", retry_after=wait_s)
        if _matches(person.password_hash if person else _hash_of_nobody(), password):
            return Proof(person.name, person.password_hash)
    raise wrong_password(database, person.name if person else name)


def wrong_password(database: Database, name: str) -> Unauthenticated:
    """Note it in the log, if there is such a person, and give the refusal."""
    with database.session() as session:
        session.run("log_person", action="sign_in_refused", name=name, by=name)
    return Unauthenticated("wrong_password", "The name or the password is wrong, or the person is disabled.")


def forget_attempts(session: Session, name: str) -> None:
    session.run("forget_password_attempts", name_digest=digest(folded(name)))


def _count_attempt(session: Session, name: str) -> int:
    """The seconds to wait, if it is one too many. It counts before it is judged, so guesses made at once count too."""
    session.run("forget_old_password_attempts")
    counted = session.row("count_password_attempt", name_digest=digest(folded(name)), window=ATTEMPTS_COUNT_FOR)
    return max(1, int(counted.seconds_left)) if counted.attempts > MOST_ATTEMPTS else 0


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """A hash is slow by design and needs no key, so a flood of sign-ins must not take the threads that hands need."""
    if not _places.acquire(blocking=False):
        raise Unavailable("overloaded", "Many people are signing in just now. Try again.")
    try:
        with _turn:
            yield
    finally:
        _places.release()


def _matches(password_hash: str, password: str) -> bool:
    try:
        return _hasher.verify(password_hash, _as_typed(password))
    except VerifyMismatchError:
        return False


def _as_typed(password: str) -> str:
    """Keyboards differ in how they send one letter."""
    return unicodedata.normalize("NFKC", password)


@cache
def _hash_of_nobody() -> str:
    return _hasher.hash(secrets.token_hex())
