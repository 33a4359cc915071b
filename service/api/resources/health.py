"""Health checks, which need no key, and metrics."""

from flask import Response
from flask_smorest import Blueprint
from prometheus_client import CONTENT_TYPE_LATEST

from service.api.access import actor, database
from service.api.answers.shapes import TEXT, record
from service.api.routing import json_response
from service.api.serving.metrics import exposition
from service.books.actors import Role

routes = Blueprint("Health", __name__, description="For load balancers, orchestrators and Prometheus.")

_MONITORS = [Role.ADMIN, Role.AUDITOR]
_WELL = {"description": "OK", "content": {"application/json": {"schema": record({"status": TEXT})}}}


def alive() -> Response:
    """Whether this process is alive"""
    return json_response({"status": "alive"})


def ready() -> Response:
    """Whether hands can be recorded

    That takes a migrated PostgreSQL. It does not take Redis.
    """
    with database().session() as session:
        session.require_migrated()
    return json_response({"status": "ready"})


def metrics() -> Response:
    """Metrics, in Prometheus's text format"""
    actor().require(_MONITORS)
    actor().require_every_table()
    return Response(exposition(database()), content_type=CONTENT_TYPE_LATEST)


_METRICS = {200: {"description": "OK", "content": {"text/plain": {}}}, "default": "Problem"}
routes.route("/metrics")(routes.doc(operationId="metrics", responses=_METRICS, security=[{"key": _MONITORS}])(metrics))
routes.route("/healthz")(routes.doc(operationId="alive", responses={200: _WELL})(alive))
routes.route("/readyz")(routes.doc(operationId="ready", responses={200: _WELL, 503: "Problem"})(ready))
