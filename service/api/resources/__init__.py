"""The API's resources. Each module below here has a blueprint named `routes`."""

from importlib import import_module
from pkgutil import walk_packages

from flask_smorest import Blueprint


def resources() -> list[Blueprint]:
    return [import_module(found.name).routes for found in walk_packages(__path__, f"{__name__}.") if not found.ispkg]
