"""Who is calling, and the books that they are calling on."""

from flask import current_app, g, request

from service.access.callers import Caller, identify
from service.books.actors import Actor
from service.refusals import Unauthenticated
from service.store.database import Database

OPEN_PATHS: set[str] = set()
"""The routes below /v1 that need no key, because they are how one is got."""


def database() -> Database:
    found: Database = current_app.extensions["pitbook.database"]
    return found


def caller() -> Caller:
    found: Caller = g.caller
    return found


def actor() -> Actor:
    found: Actor = g.actor
    return found


def require_key() -> None:
    """Runs before every request. Only signing in, health and the static pages, which hold no data, are open."""
    if not request.path.startswith(("/v1", "/metrics")) or request.path in OPEN_PATHS:
        return
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        raise Unauthenticated("key_required", "Send an API key, as `Authorization: Bearer KEY`.")
    g.caller = identify(database(), secret.strip())
    g.actor = g.caller.actor
