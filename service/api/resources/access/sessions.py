"""Signing in and out."""

from service.access import sessions
from service.access.sessions import NewSession
from service.api.access import caller, database
from service.api.answers.shapes import record, shape
from service.api.requests import fields, rights
from service.api.requests.schemas import Fields
from service.api.routing import ANYONE, NO_KEY, Routes
from service.books.format.documents import Document, to_document

routes = Routes("Sessions", "A person signs in for a token, which is sent as a key is.")

_SIGNED_OUT = record({"signed_out": shape(bool)})


class SignInRequest(Fields):
    name = fields.identifier("In any case.", required=True)
    password = rights.secret(required=True)


class PasswordChangeRequest(Fields):
    password = rights.secret("The present one.", required=True)
    new_password = rights.secret(required=True)


_EXAMPLE = {"name": "d17", "password": "a natural nine wins"}


@routes.declare("POST", "/sessions", NO_KEY, shape(NewSession), status=201, body=SignInRequest, example=_EXAMPLE)
def sign_in(body: dict[str, str]) -> Document:
    """Sign in

    A wrong name and a wrong password are both 401 `wrong_password`. Too many are 429, with `Retry-After`.
    """
    return to_document(sessions.sign_in(database(), **body))


@routes.declare("DELETE", "/sessions/current", ANYONE, _SIGNED_OUT)
def sign_out() -> Document:
    """Sign out"""
    sessions.sign_out(database(), caller())
    return {"signed_out": True}


@routes.declare(
    "POST",
    "/me/password",
    ANYONE,
    _SIGNED_OUT,
    body=PasswordChangeRequest,
    example={"password": "a natural nine wins", "new_password": "the banker draws on three"},
)
def change_own_password(body: dict[str, str]) -> Document:
    """Change one's own password

    It ends all of the person's sessions, this one too.
    """
    sessions.change_own_password(database(), caller(), **body)
    return {"signed_out": True}
