"""What happens round every request: its id, its admission, its line in the log and its metrics."""

import re
import time
from uuid import uuid4

import structlog
from flask import Flask, Response, current_app, g, request

from service.api.serving import metrics
from service.api.serving.admission import Admission

_REQUEST_ID = re.compile(r"(?!.*pb_)[!-~]{1,200}")
_ALWAYS_ADMITTED = ("/healthz", "/readyz", "/metrics")  # A process that is only busy must not be taken for dead.

_log = structlog.get_logger()


def admission() -> Admission:
    found: Admission = current_app.extensions["pitbook.admission"]
    return found


def watch(app: Flask) -> None:
    app.extensions["pitbook.admission"] = Admission()
    app.before_request(_begin)
    app.after_request(_note)
    app.teardown_request(_end)


def _begin() -> None:
    g.started = time.perf_counter()
    given = request.environ.get("HTTP_X_REQUEST_ID", "")
    g.request_id = given if _REQUEST_ID.fullmatch(given) else uuid4().hex
    structlog.contextvars.bind_contextvars(request_id=g.request_id)
    if request.path not in _ALWAYS_ADMITTED:
        admission().enter()
        g.admitted = True


def _note(response: Response) -> Response:
    """The route's pattern is logged, never the URL or a header, where a careless client might have put a key."""
    seconds, seen = time.perf_counter() - g.started, vars(g)
    route = f"{request.method} {request.url_rule.rule}" if request.url_rule else "unknown"
    code = seen.get("problem_code")
    if code != "overloaded":  # Those are instant, and would make an overload look fast.
        metrics.LATENCY.labels(route).observe(seconds)
    if code is not None:
        metrics.REFUSALS.labels(response.status_code, code).inc()
    actor = seen.get("actor")
    _log.info(
        "request",
        route=route,
        status=response.status_code,
        code=code,
        actor=actor and actor.name,
        table=seen.get("table"),
        ms=round(seconds * 1000, 1),
    )
    response.headers.add("X-Request-Id", g.request_id)
    return response


def _end(_: BaseException | None) -> None:
    structlog.contextvars.unbind_contextvars("request_id")
    if g.pop("admitted", False):
        admission().leave()
