"""The named queries in sql/queries.

`{{name}}` in one stands for the text of another, and `{{name e}}` for that text with `e` as its `$row`.
"""

import re
from dataclasses import fields
from functools import cache
from importlib import resources

from service.books.figures import Additive, Counted, Play
from service.books.format.versions import OMITTED_WHILE_ZERO, NewerFormat
from service.money import Amount
from service.refusals import Unavailable


@cache
def _texts() -> dict[str, str]:
    texts = {**_drawn_from(Play, "play"), **_drawn_from(Counted, "counted")}
    for file in resources.files("sql").joinpath("queries").iterdir():
        _, *parts = re.split(r"^-- name: (\w+)\n", file.read_text(encoding="utf-8"), flags=re.MULTILINE)
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            if name in texts:
                raise ValueError(f"two queries are named {name}")
            texts[name] = re.sub(r"^--.*\n", "", text, flags=re.MULTILINE).strip().removesuffix(";")
    return texts


def _drawn_from(record: type[Additive], name: str) -> dict[str, str]:
    """A record's sums, its weighted sum, and the columns that its later figures, null while zero, add to a view."""
    units = {each.name: " * t.unit" if each.type == Amount else "" for each in fields(record)}
    later = [f", coalesce({each}, 0){unit} AS {each}" for each, unit in units.items() if each in OMITTED_WHILE_ZERO]
    sums = [f"coalesce(sum({each}), 0) AS {each}" for each in units]
    weighted = [f"CASE %(of_{each})s WHEN 0 THEN 0 ELSE %(of_{each})s * coalesce({each}, 0) END" for each in units]
    return {
        f"{name}_sums": ", ".join(sums),
        f"{name}_weighted": " + ".join(weighted),
        f"later_{name}_columns": "".join(later),
    }


@cache
def query(name: str) -> bytes:
    return expanded(_texts()[name].encode())


def expanded(text: bytes) -> bytes:
    return re.sub(rb"\{\{(\w+) ?(\$?\w*)\}\}", lambda part: query(part[1].decode()).replace(b"$row", part[2]), text)


@cache
def shipped_migrations() -> list[str]:
    return sorted(file.name for file in resources.files("sql").joinpath("migrations").iterdir())


def require_migrated_to(latest: str) -> None:
    """Only the release that a database is migrated to may write to it."""
    if latest not in shipped_migrations():
        raise NewerFormat("newer_format", f"A later Pitbook has migrated this database ({latest}). Use that.")
    if latest != shipped_migrations()[-1]:
        raise Unavailable("not_migrated", "The database is behind this release. Run `pitbook migrate`.")
