"""Pitbook's settings, all of which come from the environment."""

import os
from dataclasses import dataclass, field, fields
from typing import Self

from service.refusals import Invalid

DEFAULT_POOL_SIZE = 8
DEFAULT_QUERY_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Settings:
    """Each field is the variable PITBOOK_ and its name in capitals. Addresses hold passwords, so are not shown."""

    database_url: str | None = field(default=None, repr=False)
    owner_database_url: str | None = field(default=None, repr=False)
    redis_url: str | None = field(default=None, repr=False)
    signing_key_file: str | None = None
    webhook_hosts: str | None = None
    pool_size: int = DEFAULT_POOL_SIZE
    query_seconds: int = DEFAULT_QUERY_SECONDS

    @classmethod
    def from_environment(cls) -> Self:
        return cls(
            database_url=_variable("database_url"),
            owner_database_url=_variable("owner_database_url"),
            redis_url=_variable("redis_url"),
            signing_key_file=_variable("signing_key_file"),
            webhook_hosts=_variable("webhook_hosts"),
            pool_size=_number("pool_size", DEFAULT_POOL_SIZE, most=1000),
            query_seconds=_number("query_seconds", DEFAULT_QUERY_SECONDS, most=3600),
        )

    def environment(self) -> dict[str, str]:
        """These settings as variables, for a child process."""
        values = {_name(setting.name): getattr(self, setting.name) for setting in fields(self)}
        return {name: str(value) for name, value in values.items() if value is not None}

    def required(self, setting: str) -> str:
        value = getattr(self, setting)
        if value is None:
            raise Invalid("missing_setting", f"Set {_name(setting)}, or use `pitbook up`, which runs its own servers.")
        return str(value)


def _name(setting: str) -> str:
    return f"PITBOOK_{setting.upper()}"


def _variable(setting: str) -> str | None:
    return os.environ.get(_name(setting)) or None


def _number(setting: str, default: int, most: int) -> int:
    given = _variable(setting) or str(default)
    if not (given.isdecimal() and 1 <= int(given) <= most):
        raise Invalid("bad_setting", f"{_name(setting)} must be a number from 1 to {most}, not {given!r}.")
    return int(given)
