"""Every kind of entry, and every sort of book. Each module of a `kinds` package declares its own."""

from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules

from service.books.book import Book
from service.books.kind import DECLARED, Kind

for package in map(import_module, ("service.books.kinds", "service.books.table.kinds", "service.books.cage.kinds")):
    for module in iter_modules(package.__path__, f"{package.__name__}."):
        import_module(module.name)

KINDS: Mapping[str, Kind] = DECLARED
SORTS: Mapping[str, type[Book]] = {kind.book.sort: kind.book for kind in KINDS.values() if kind.book}
