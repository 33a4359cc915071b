"""Pitbook's settings, all of which come from the environment."""

import os
from dataclasses import dataclass, field, fields
from typing import Self

from service.refusals import Invalid

DEFAULT_POOL_SIZE = 8


@dataclass(frozen=True, slots=True)
class Settings:
    """Each field is the variable PITBOOK_ and its name in capitals. Addresses hold passwords, so are not shown."""

    database_url: str | None = field(default=None, repr=False)
    owner_database_url: str | None = field(default=None, repr=False)
    redis_url: str | None = field(default=None, repr=False)
    signing_key_file: str | None = None
    webhook_hosts: str | None = None
    pool_size: int = DEFAULT_POOL_SIZE

    @classmethod
    def from_environment(cls) -> Self:
        pool_size = _variable("pool_size") or str(DEFAULT_POOL_SIZE)
        if not (pool_size.isdecimal() and 1 <= int(pool_size) <= 1000):
            raise Invalid("bad_setting", f"PITBOOK_POOL_SIZE must be a number from 1 to 1000, not {pool_size!r}.")
        return cls(
            database_url=_variable("database_url"),
            owner_database_url=_variable("owner_database_url"),
            redis_url=_variable("redis_url"),
            signing_key_file=_variable("signing_key_file"),
            webhook_hosts=_variable("webhook_hosts"),
            pool_size=int(pool_size),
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
