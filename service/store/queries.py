"""The named queries in sql/queries."""

import re
from functools import cache
from importlib import resources


@cache
def _queries() -> dict[str, bytes]:
    queries: dict[str, bytes] = {}
    for file in resources.files("sql").joinpath("queries").iterdir():
        _, *parts = re.split(r"^-- name: (\w+)\n", file.read_text(encoding="utf-8"), flags=re.MULTILINE)
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            if name in queries:
                raise ValueError(f"two queries are named {name}")
            queries[name] = re.sub(r"^--.*\n", "", text, flags=re.MULTILINE).strip().removesuffix(";").encode()
    return queries


def query(name: str) -> bytes:
    return _queries()[name]
