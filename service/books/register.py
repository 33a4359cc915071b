"""Records by name, such as patrons' accounts. There may be very many, so each is read only when it is asked for."""

from collections.abc import Callable
from typing import Generic, TypeVar

V = TypeVar("V")


class Register(Generic[V]):
    """`stored` finds a record that is not in memory. Until it is set, all are."""

    def __init__(self, record: type[V]) -> None:
        self.record = record
        self.stored: Callable[[str], V | None] | None = None
        self._held: dict[str, V | None] = {}
        self._changed: dict[str, V] = {}

    def find(self, name: str) -> V | None:
        if name not in self._held:
            self._held[name] = self.stored(name) if self.stored else None
        return self._held[name]

    def put(self, name: str, record: V) -> None:
        self._held[name] = self._changed[name] = record

    def held(self) -> dict[str, V]:
        return {name: record for name, record in self._held.items() if record is not None}

    def changed(self) -> list[str]:
        return list(self._changed)

    def take_changed(self) -> dict[str, V]:
        """The records that were put since the last call, for storing."""
        changed, self._changed = self._changed, {}
        return changed
