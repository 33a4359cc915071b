"""Setting up a property."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, time
from decimal import Decimal

from service.books.calendar import Calendar, zone
from service.refusals import Conflict
from service.store.database import Database
from service.store.pages import Page, page
from service.store.properties import Property, lock_property, read_property
from service.store.settings_history import PropertySettings, SettingsVersion, list_settings, store_settings
from service.store.spellings import registered_id


@dataclass(frozen=True, slots=True, kw_only=True)
class NewProperty:
    id: str
    timezone: str
    name: str | None = None
    day_starts_at: time = time(6)
    fiscal_year_starts: int = 1
    opens_on: date | None = None
    cash_threshold: Decimal = Decimal(10_000)
    account_codes: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class PropertyChange:
    """The calendar is not here: it is part of every table's first entry, and never changes."""

    name: str | None = None
    opens_on: date | None = None
    cash_threshold: Decimal | None = None
    account_codes: Mapping[str, str] = field(default_factory=dict)


def create_property(database: Database, new: NewProperty, by: str) -> Property:
    zone(new.timezone)
    calendar = Calendar(new.timezone, new.day_starts_at, new.fiscal_year_starts)
    with database.transaction() as session:
        new = replace(new, id=registered_id(session, new.id, "/id"))
        session.run(
            "create_property",
            id=new.id,
            timezone=new.timezone,
            day_starts_at=new.day_starts_at,
            fiscal_year_starts=new.fiscal_year_starts,
            opens_on=new.opens_on or _a_year_before(calendar.gaming_day(session.now())),
        )
        settings = PropertySettings(
            name=new.name or new.id, cash_threshold=new.cash_threshold, account_codes=new.account_codes
        )
        store_settings(session, new.id, settings, by)
        return read_property(session, new.id)


def change_property(database: Database, property_id: str, change: PropertyChange, by: str) -> Property:
    with database.transaction() as session:
        current = lock_property(session, property_id)
        opens_on = change.opens_on or current.opens_on
        if opens_on > current.opens_on:
            raise Conflict("opens_on_later", f"`opens_on` can only move earlier than {current.opens_on}.", "/opens_on")
        if opens_on < current.opens_on and current.locked_through is not None:
            raise Conflict("period_locked", "`opens_on` cannot move once a period is locked.", "/opens_on")
        session.run("move_opening", id=property_id, opens_on=opens_on)
        settings = PropertySettings(
            name=change.name or current.name,
            cash_threshold=current.cash_threshold if change.cash_threshold is None else change.cash_threshold,
            account_codes={**current.account_codes, **change.account_codes},
        )
        if settings.by_name() != current.by_name():
            store_settings(session, property_id, settings, by)
        return read_property(session, property_id)


def settings_page(database: Database, property_id: str, after: int, limit: int) -> Page[SettingsVersion]:
    with database.session() as session:
        versions = list_settings(session, read_property(session, property_id).id, after, limit + 1)
    return page(versions, limit, lambda each: (each.version,))


def _a_year_before(day: date) -> date:
    leap_day = (day.month, day.day) == (2, 29)
    return day.replace(year=day.year - 1, day=day.day - leap_day)
