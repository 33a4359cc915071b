"""The WSGI application."""

import gc

from flask import Flask

from service.api.access import require_key
from service.api.answers.problems import answer_with_problems
from service.api.openapi import documented_api
from service.api.requests.converters import CONVERTERS
from service.api.resources import resources
from service.api.serving.watching import watch
from service.floor.sharing import SharedCommits
from service.logs import configure_logging
from service.settings import Settings
from service.store.database import Database

_ALLOCATIONS_A_COLLECTION = 20_000


def create_app(database: Database | None = None) -> Flask:
    """With no database given, the settings come from the environment. Nothing connects until a request does."""
    if database is not None:
        return _app_over(database)
    configure_logging()
    settings = Settings.from_environment()
    app = _app_over(Database(settings.required("database_url"), settings.pool_size, query_s=settings.query_seconds))
    # Otherwise the collector walks all that was imported, again and again, in the middle of some hand.
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    return app


def _app_over(database: Database) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["pitbook.database"] = database
    app.extensions["pitbook.shared_commits"] = SharedCommits()
    app.url_map.converters.update(CONVERTERS)
    app.url_map.merge_slashes = False
    watch(app)
    app.before_request(require_key)
    declared = resources()  # First, since declaring routes is what names their schemas.
    api = documented_api(app)
    for routes in declared:
        api.register_blueprint(routes)
    answer_with_problems(app)
    return app
