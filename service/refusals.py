"""The ways in which Pitbook says no. A refusal has written nothing."""

from typing import Self


class Refusal(Exception):
    """`code` is stable, for programs; `detail` tells a person how to put it right.

    `pointer` is the JSON pointer of the field at fault, and `facts` are further JSON values for the caller.
    """

    def __init__(self, code: str, detail: str, pointer: str | None = None, **facts: object) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.pointer = pointer
        self.facts = facts

    def __str__(self) -> str:
        return self.detail

    def within(self, parent: str) -> Self:
        """Place the field at fault below `parent`, for a request that was nested in another."""
        if self.pointer is not None:
            self.pointer = parent + self.pointer
        return self


class Invalid(Refusal):
    """The request is wrong in itself."""


class Conflict(Refusal):
    """The request is at odds with the state of the books."""


class Unauthenticated(Refusal):
    """No live key or session came with the request, or the password is wrong."""


class Throttled(Refusal):
    """Tried too often. The fact `retry_after` is the wait, in seconds."""


class Forbidden(Refusal):
    """The actor may not do this."""


class NotFound(Refusal):
    """The thing named does not exist."""


class Unavailable(Refusal):
    """The database is away or busy. The same request may be sent again."""
