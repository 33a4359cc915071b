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
    DISPLAY = "display"


FLOOR = (Role.TERMINAL, Role.SUPERVISOR)
CAGE_READERS = (Role.CAGE, Role.FINANCE, Role.AUDITOR)


@dataclass(frozen=True, slots=True)
class Actor:
    """A key's or a person's name and rights. `tables` and `properties` are None where there is no limit."""

    name: str
    roles: frozenset[Role]
    tables: frozenset[str] | None = None
    """All the books that it may touch, those of its `properties` too."""
    properties: frozenset[str] | None = None
    """Only for an actor who has these whole, and so also their reports, locks and settings."""

    def require(self, roles: Iterable[Role]) -> None:
        """Refuse unless the actor has one of `roles`."""
        if self.roles.isdisjoint(roles):
            raise Forbidden(
                "role_required",
                f"This needs the role {' or '.join(roles)}; {self.name!r} has {', '.join(sorted(self.roles))}.",
            )

    def require_table(self, table: str) -> None:
        if self.tables is not None and table not in self.tables:
            raise Forbidden("table_not_allowed", f"{self.name!r} may not touch table {table!r}.")

    def has_properties(self, property_ids: Iterable[str]) -> bool:
        """Whether it has each of them whole."""
        return self.tables is None if self.properties is None else self.properties.issuperset(property_ids)

    def require_property(self, *property_ids: str) -> None:
        """With none named, this refuses only an actor who is limited to tables."""
        if not self.has_properties(property_ids):
            self.require_every_table()

    def require_every_table(self) -> None:
        if self.properties is not None:
            own = ", ".join(sorted(self.properties))
            raise Forbidden("property_not_allowed", f"{self.name!r} is limited to {own}, and this reaches beyond.")
        if self.tables is not None:
            raise Forbidden(
                "table_not_allowed", f"{self.name!r} is limited to some tables, and this concerns all of them."
            )


PITBOOK = Actor("pitbook", frozenset())
"""Who records the entries that follow from others, such as a trip's accruals."""
