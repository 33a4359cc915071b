"""The settings that shape a property's reports. Every version is kept, and a lock fixes the one in force.

A field that is added to `PropertySettings` needs a default, which is what the versions before it then have.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import datetime
from decimal import Decimal
from typing import Any

from service.books.format.documents import canonical, from_document, to_document
from service.store.database import Session


@dataclass(frozen=True, slots=True, kw_only=True)
class PropertySettings:
    name: str
    cash_threshold: Decimal
    account_codes: Mapping[str, str]

    def by_name(self) -> dict[str, Any]:
        """The settings alone, also of a record that has more."""
        return {field.name: getattr(self, field.name) for field in fields(PropertySettings)}


@dataclass(frozen=True, slots=True, kw_only=True)
class SettingsVersion(PropertySettings):
    version: int
    changed_at: datetime
    changed_by: str


def store_settings(session: Session, property_id: str, settings: PropertySettings, by: str) -> None:
    """The caller holds the property's lock."""
    number = session.value("latest_settings_version", property=property_id) + 1
    version = SettingsVersion(**settings.by_name(), version=number, changed_at=session.now(), changed_by=by)
    session.run("store_settings", property=property_id, version=number, settings=canonical(to_document(version)))


def list_settings(session: Session, property_id: str, after: int, limit: int) -> list[SettingsVersion]:
    rows = session.rows("settings_history", property=property_id, after=after, limit=limit)
    return [from_document(row.settings, SettingsVersion) for row in rows]
