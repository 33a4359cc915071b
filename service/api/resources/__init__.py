"""The API's resources. Each module here has a blueprint named `routes`."""

from importlib import import_module
from pkgutil import iter_modules

from flask_smorest import Blueprint


def resources() -> list[Blueprint]:
    return [import_module(f"{__name__}.{module.name}").routes for module in iter_modules(__path__)]
