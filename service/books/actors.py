"""Who is acting, and what their roles allow."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from service.refusals import Forbidden


class Role(StrEnum):
    TERMINAL = "terminal"
    SUPERVISOR = "supervisor"
    CAGE = "cage"
    FINANCE = "finance"
    AUDITOR = "auditor"
    ADMIN = "admin"


FLOOR = (Role.TERMINAL, Role.SUPERVISOR)
CAGE_READERS = (Role.CAGE, Role.FINANCE, Role.AUDITOR)


@dataclass(frozen=True, slots=True)
class Actor:
    """A key's name and rights. `tables` is None when it may touch every table."""

    name: str
    roles: frozenset[Role]
    tables: frozenset[str] | None = None

    def require(self, roles: Iterable[Role]) -> None:
        """Refuse unless the actor has one of `roles`."""
        if self.roles.isdisjoint(roles):
            raise Forbidden(
                "role_required",
                f"This needs a key with the role {' or '.join(roles)}; "
                f"{self.name!r} has {', '.join(sorted(self.roles))}.",
            )

    def require_table(self, table: str) -> None:
        if self.tables is not None and table not in self.tables:
            raise Forbidden("table_not_allowed", f"The key {self.name!r} may not touch table {table!r}.")

    def require_every_table(self) -> None:
        if self.tables is not None:
            raise Forbidden(
                "table_not_allowed", f"The key {self.name!r} is limited to some tables, and this concerns all of them."
            )


PITBOOK = Actor("pitbook", frozenset())
"""Who records the entries that follow from others, such as a trip's accruals."""
