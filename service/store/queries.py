"""The named queries in sql/queries. `{{name}}` in one stands for the text of another."""

import re
from functools import cache
from importlib import resources


@cache
def _texts() -> dict[str, str]:
    texts: dict[str, str] = {}
    for file in resources.files("sql").joinpath("queries").iterdir():
        _, *parts = re.split(r"^-- name: (\w+)\n", file.read_text(encoding="utf-8"), flags=re.MULTILINE)
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            if name in texts:
                raise ValueError(f"two queries are named {name}")
            texts[name] = re.sub(r"^--.*\n", "", text, flags=re.MULTILINE).strip().removesuffix(";")
    return texts


@cache
def query(name: str) -> bytes:
    return re.sub(rb"\{\{(\w+)\}\}", lambda part: query(part[1].decode()), _texts()[name].encode())
