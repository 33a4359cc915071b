"""Health checks, which need no key."""

from flask import Response
from flask_smorest import Blueprint

from service.api.access import database
from service.api.routing import json_response
from service.api.shapes import TEXT, record
from service.store.migrations import require_current

routes = Blueprint("Health", __name__, description="For load balancers and orchestrators. These need no key.")

_WELL = {"description": "OK", "content": {"application/json": {"schema": record({"status": TEXT})}}}


def alive() -> Response:
    """Whether this process is alive"""
    return json_response({"status": "alive"})


def ready() -> Response:
    """Whether hands can be recorded

    That takes a migrated PostgreSQL. It does not take Redis.
    """
    require_current(database())
    return json_response({"status": "ready"})


routes.route("/healthz")(routes.doc(operationId="alive", responses={200: _WELL})(alive))
routes.route("/readyz")(routes.doc(operationId="ready", responses={200: _WELL, 503: "Problem"})(ready))
