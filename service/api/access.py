"""Who is calling, and the books that they are calling on."""

from flask import current_app, g, request

from service.access.keys import authenticate
from service.api.answers.problems import Unauthenticated
from service.books.actors import Actor
from service.store.database import Database


def database() -> Database:
    found: Database = current_app.extensions["pitbook.database"]
    return found


def actor() -> Actor:
    found: Actor = g.actor
    return found


def require_key() -> None:
    """Runs before every request. Only health and the static pages, which hold no data, are open."""
    if not request.path.startswith(("/v1", "/metrics")):
        return
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        raise Unauthenticated("key_required", "Send an API key, as `Authorization: Bearer KEY`.")
    g.actor = authenticate(database(), secret.strip())
    if g.actor is None:
        raise Unauthenticated("key_unknown", "This key is unknown or revoked. Get one with `pitbook keys create`.")
