"""Spans, such as a table's rules, shoes or shifts: numbered from 1, each starting at a moment."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Generic, Protocol, TypeVar


class Span(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def starts_at(self) -> datetime: ...


S = TypeVar("S", bound=Span)

INSTANT = timedelta(microseconds=1)
_NEVER_BEFORE = datetime.min.replace(tzinfo=UTC)
END_OF_TIME = datetime.max.replace(tzinfo=UTC)


class Shelf(Generic[S]):
    """The stored spans, which only late entries reach for. This one is empty: all are held in memory."""

    def numbered(self, number: int) -> S | None:
        return None

    def around(self, moment: datetime) -> list[S]:
        """The last to start by `moment`, and the first to start after it, as far as there are such."""
        return []

    def started_after(self, moment: datetime) -> list[S]:
        return []


def _order(span: Span) -> tuple[datetime, int]:
    return span.starts_at, span.number


class Timeline(Generic[S]):
    def __init__(self, shelf: Shelf[S] | None = None, latest: S | None = None, count: int = 0) -> None:
        self.latest = latest
        self.count = count
        self.shortened = False
        self._shelf = shelf or Shelf()
        self._held = {} if latest is None else {latest.number: latest}
        self._changed: dict[int, S] = {}
        self._nearby: tuple[datetime, datetime] | None = None

    def find(self, number: int) -> S | None:
        if number not in self._held and 1 <= number <= self.count:
            self._hold([self._shelf.numbered(number)])
        return self._held.get(number)

    def __getitem__(self, number: int) -> S:
        span = self.find(number)
        if span is None:
            raise KeyError(number)
        return span

    def at(self, moment: datetime) -> S | None:
        """The last span to have started by `moment`."""
        if self.latest is None or self.latest.starts_at <= moment:
            return self.latest
        if self._nearby is None or not self._nearby[0] <= moment < self._nearby[1]:
            self._hold_around(moment)
        return max((span for span in self._held.values() if span.starts_at <= moment), key=_order, default=None)

    def after(self, moment: datetime) -> list[S]:
        """The spans that start after `moment`, in order."""
        if self.latest is None or self.latest.starts_at <= moment:
            return []
        self._hold(self._shelf.started_after(moment))
        return sorted((span for span in self._held.values() if span.starts_at > moment), key=_order)

    def put(self, span: S) -> None:
        self._held[span.number] = self._changed[span.number] = span
        self.count = max(self.count, span.number)
        if self.latest is None or self.latest.number == span.number or _order(span) >= _order(self.latest):
            self.latest = span

    def drop_last(self) -> None:
        """Take away the span of the highest number, which the next will have again."""
        dropped = self[self.count]
        self._hold(self._shelf.around(dropped.starts_at - INSTANT))
        del self._held[dropped.number]
        self._changed.pop(dropped.number, None)
        self.count -= 1
        self.latest = max(self._held.values(), key=_order, default=None)
        self.shortened = True

    def held(self) -> list[S]:
        """The spans in memory, by number. With an empty shelf that is all of them."""
        return [self._held[number] for number in sorted(self._held)]

    def take_changed(self) -> list[S]:
        """The spans that were put since the last call, for storing."""
        changed, self._changed = self._changed, {}
        return list(changed.values())

    def _hold_around(self, moment: datetime) -> None:
        """Note the stretch in which the shelf has no other span, so that a run of late entries asks it once."""
        stored = self._shelf.around(moment)
        self._hold(stored)
        starts = [_NEVER_BEFORE, *(span.starts_at for span in stored), END_OF_TIME]
        self._nearby = max(at for at in starts if at <= moment), min(at for at in starts if at > moment)

    def _hold(self, stored: Iterable[S | None]) -> None:
        for span in stored:
            if span is not None and span.number <= self.count:
                self._held.setdefault(span.number, span)
