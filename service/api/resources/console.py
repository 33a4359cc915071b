"""The web console's files."""

from importlib import resources

import flask
from flask import Response, send_from_directory
from flask_smorest import Blueprint
from werkzeug.exceptions import NotFound

routes = Blueprint("Console", __name__, description="The web console, at `/`, calls only the routes listed here.")

_FOLDER = str(resources.files("service.console"))
# Given outright, since `mimetypes` follows the host's settings, and browsers run a module only as JavaScript.
_MEDIA_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types service-worker",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def _file(name: str) -> Response:
    media_type = _MEDIA_TYPES.get(name.rpartition(".")[2])
    if media_type is None:
        raise NotFound
    response = send_from_directory(_FOLDER, name, mimetype=media_type)
    response.headers.update(_HEADERS)
    return response


# A plain blueprint, so that these stay out of the OpenAPI document.
_files = flask.Blueprint("console-files", __name__)
_files.add_url_rule("/", "page", lambda: _file("index.html"))
_files.add_url_rule("/service-worker.js", "worker", lambda: _file("service-worker.js"))  # Its scope is its folder.
_files.add_url_rule("/console/<path:name>", "file", _file)
routes.record_once(lambda state: state.app.register_blueprint(_files))
