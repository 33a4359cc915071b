"""The link with which the first administrator is made, on books that nobody can administer yet."""

from datetime import timedelta

from service.access.people import NewPerson, Person, add_person
from service.access.tokens import WELCOME, digest, new_token
from service.books.actors import Role
from service.refusals import Unauthenticated
from service.store.database import Database

LASTS = timedelta(hours=24)


def new_welcome_token(database: Database) -> str | None:
    """It replaces any earlier one. There is none once there is a person, or a live admin key."""
    token = new_token(WELCOME)
    with database.transaction() as session:
        if not session.value("nobody_administers"):
            return None
        session.run("set_welcome_link", digest=digest(token), lasts=LASTS)
    return token


def make_first_administrator(database: Database, token: str, name: str, password: str) -> Person:
    """A name or a password that is refused leaves the link good."""
    with database.transaction() as session:
        if not (session.value("use_welcome_link", digest=digest(token)) and session.value("nobody_administers")):
            raise Unauthenticated(
                "link_used",
                "This link has been used, has expired, or was replaced when Pitbook last started. "
                "Sign in, or make an administrator with `pitbook people add NAME --role admin`.",
            )
        return add_person(session, "welcome link", NewPerson(name=name, roles=[Role.ADMIN], password=password))
