"""A change of a table's rules, now or at a moment ahead."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal, InvalidOperation
from typing import Annotated, Any, ClassVar

from service.books.actors import Role
from service.books.book import later
from service.books.entry import Body, Draft, Entry
from service.books.flags import raised
from service.books.kind import Kind, Route, declare
from service.books.requests import Context, Request
from service.books.table.state import RulesVersion, Table
from service.books.timeline import INSTANT
from service.games.rules import Rules, amend, only_limits
from service.names import Input
from service.refusals import Conflict, Forbidden, Invalid


@dataclass(frozen=True, slots=True)
class RulesChange(Body):
    """`rules` are in full. `restates` names the later version whose `changes` these carry forward."""

    kind: ClassVar[str] = "rules"
    changes: dict[str, Any]
    rules: Rules
    restates: int | None = None

    def apply(self, table: Table, entry: Entry) -> None:
        asked = self.changes if self.restates is None else None
        table.rules.put(RulesVersion(entry.rules_version, entry.at, self.rules, asked))

    def request(self, entry: Entry, table: Table) -> Request:
        return ChangeRules(at=entry.at, rules=_with_numbers(self.changes), restates=self.restates)


@dataclass(frozen=True, slots=True, kw_only=True)
class ChangeRules(Request):
    """Change a table's rules

    Name only what changes. A supervisor may change the limits, and an admin anything.
    """

    route: ClassVar[str] = "rules"
    roles: ClassVar = (Role.ADMIN, Role.SUPERVISOR)
    at: Annotated[datetime | None, "When they take effect: now, or ahead, but after the table's latest hand."] = None
    rules: Mapping[str, Any]
    restates: Annotated[int | None, Input.INTERNAL] = None

    def decide(self, context: Context[Table]) -> Draft:
        if not self.rules:
            raise Invalid("no_change", "Name at least one rule to change.", "/rules")
        table, latest_hand_at = context.book, context.book.head.latest_hand_at
        at = context.when(self.at or later(latest_hand_at and latest_hand_at + INSTANT, context.now), ahead=True)
        if latest_hand_at and at <= latest_hand_at:
            raise Conflict(
                "rules_before_latest_hand",
                f"Rules can change only after the table's latest hand, at {latest_hand_at:%Y-%m-%dT%H:%M:%SZ}. "
                "Send a later `at`, or none.",
                "/at",
            )
        # A restatement builds on the version just made, not on the one that it is about to supersede.
        current = (table.rules_at(at) if self.restates is None else table.rules[table.rules.count]).rules
        by_supervisor = self.restates is None and Role.ADMIN not in context.actor.roles
        if by_supervisor and not only_limits(current, self.rules):
            raise Forbidden("role_required", "A supervisor may change only limits. Other rules need an admin.")
        body = RulesChange(_with_text(self.rules), self._amended(current, table), self.restates)
        return Draft(body=body, at=at, flags=raised(rules_changed=True), rules_version=table.rules.count + 1)

    def sequels(self, table: Table, entry: Entry) -> Sequence[Request]:
        # A version holds the rules in full, so one that was scheduled for later would undo this change.
        return [
            ChangeRules(at=version.starts_at, rules=_with_numbers(version.changes), restates=version.number)
            for version in table.rules.after(entry.at)
            if version.changes is not None
        ]

    def _amended(self, current: Rules, table: Table) -> Rules:
        try:
            return amend(current, self.rules, table.setup.currency)
        except Invalid as refusal:
            if self.restates is None:
                raise
            raise Conflict(
                "rules_conflict",
                f"This does not fit version {self.restates} of the rules, which takes effect later: {refusal}",
            ) from None


def _with_text(changes: Any) -> Any:
    if isinstance(changes, Mapping):
        return {name: _with_text(value) for name, value in changes.items()}
    return f"{changes:f}" if isinstance(changes, Decimal) else changes


def _with_numbers(changes: Any) -> Any:
    if isinstance(changes, Mapping):
        return {name: _with_numbers(value) for name, value in changes.items()}
    try:
        return Decimal(changes) if isinstance(changes, str) else changes
    except InvalidOperation:  # A choice, such as "tab".
        return changes


declare(Kind(Table, RulesChange, Route("rules", ChangeRules, "change_rules", "Tables", {"rules": {"min_bet": "50"}})))
