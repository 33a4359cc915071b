"""The demo: a simulated group of two properties, and what `pitbook up --demo` says about it."""

import json
import secrets
import time
from dataclasses import dataclass, replace
from datetime import datetime

import click

from service.access.keys import create_key, list_keys
from service.access.people import NewPerson, PersonChange, change_person, create_person, list_people
from service.books.actors import Role
from service.books.calendar import DAY, Period
from service.cli.delivery import print_report
from service.cli.simulate import run
from service.reports.days.closing import due_days
from service.reports.groups.group import PeriodLength
from service.reports.groups.locking import lock_group
from service.reports.groups.stored import list_locks
from service.reports.periods.locks import lock_period
from service.reports.periods.reports import quarterly_report
from service.seals.signing import SigningKey
from service.simulate import company
from service.simulate.floor_plan import EVERY_KIND, floor_plan
from service.simulate.simulation import CALENDAR, Simulation, open_for_today, set_up
from service.simulate.staff import COUNT_ROOM
from service.simulate.vip_room import ACROSS_THE_QUARTER, CURRENCY, open_vip_room, play_trips, repay_markers
from service.store.database import Database
from service.store.properties import list_properties, read_property

PROPERTY = company.HOME
_TABLES = floor_plan(PROPERTY, "BAC", EVERY_KIND)
_HANDS_A_NIGHT = 60
_NIGHTS_IN_ALL = 150  # However far back the last quarter starts, so that the demo is up within a minute.
_SHARE_ABROAD = 0.25  # The second property plays so many nights for each of the first.
_PATIENCE_S = 90
_HAND = {
    "player": ["4H", "KS", "2C"],
    "banker": ["7D", "QC"],
    "wagers": [{"patron": "P1001", "seat": 3, "bet": "banker", "amount": "500"}],
}


@dataclass(frozen=True, slots=True)
class Demo:
    quarter: Period
    keys: dict[Role, str]
    password: str = ""


def seed(database: Database) -> Demo:
    """Deal from the start of the last full quarter, unless that is done. Keys come last, and so mark it as done."""
    with database.session() as session:
        now = session.now()
        begun = [casino.opens_on for casino in list_properties(session) if casino.id == PROPERTY]
    today = CALENDAR.gaming_day(now)
    quarter = CALENDAR.quarter_of(begun[0] if begun else CALENDAR.quarter_of(today).first - DAY)
    if not list_keys(database, name=_name_of(Role.ADMIN)):
        click.echo(f"Dealing simulated play from {quarter.first} to yesterday.", err=True)
        simulation = Simulation(
            property=PROPERTY,
            tables=_TABLES,
            first=quarter.first,
            last=today - DAY,
            hands=_HANDS_A_NIGHT,
            occupancy=_NIGHTS_IN_ALL / (len(_TABLES) * (today - quarter.first).days),
        )
        set_up(database, simulation)
        open_vip_room(database, PROPERTY, quarter.first)
        run(database, simulation)
        play_trips(database, PROPERTY, quarter, simulation.last)
        repay_markers(database, PROPERTY, Period(PROPERTY, simulation.first, simulation.last))
        open_for_today(database, simulation)
        run(database, _abroad(simulation, now))
        company.set_up_company(database, quarter.first)
    password = secrets.token_hex(6)
    _add_people(database, password)
    return Demo(quarter, {role: create_key(database, "demo", _name_of(role), [role])[1] for role in Role}, password)


def _add_people(database: Database, password: str) -> None:
    """One for each role. Only a password's hash is kept, so those from an earlier start get the new one."""
    with database.session() as session:
        known = {person.name for person in list_people(session)}
    for role in Role:
        if _name_of(role) in known:
            change_person(database, "demo", _name_of(role), PersonChange(password=password, disabled=False))
        else:
            create_person(database, "demo", NewPerson(name=_name_of(role), roles=[role], password=password))


def _abroad(home: Simulation, now: datetime) -> Simulation:
    return replace(
        home,
        property=company.ABROAD,
        name=company.ABROAD_NAME,
        calendar=company.ABROAD_CALENDAR,
        tables=company.ABROAD_TABLES,
        last=company.ABROAD_CALENDAR.gaming_day(now) - DAY,
        occupancy=home.occupancy * _SHARE_ABROAD * len(home.tables) / len(company.ABROAD_TABLES),
    )


def present(database: Database, demo: Demo, address: str, signing_key: SigningKey) -> None:
    in_group = company.has_group(database)  # A demo that an earlier release made has none.
    members = (PROPERTY, company.ABROAD) if in_group else (PROPERTY,)
    if all(_close_quarter(database, member, demo.quarter, signing_key) for member in members) and in_group:
        _lock_for_group(database, demo.quarter, signing_key)
    click.echo()
    print_report(quarterly_report(database, PROPERTY, demo.quarter.name))
    click.echo("Keys:")
    for role, key in demo.keys.items():
        click.echo(f"  {role:<11} {key}")
    click.echo(
        f"\nOpen the console:\n"
        f"  at a table   {address}/#key={demo.keys[Role.TERMINAL]}\n"
        f"  in the pit   {address}/#key={demo.keys[Role.SUPERVISOR]}\n"
        f"  in finance   {address}/#key={demo.keys[Role.FINANCE]}\n"
        f"  at the cage  {address}/#key={demo.keys[Role.CAGE]}\n"
        f"  in set-up    {address}/#key={demo.keys[Role.ADMIN]}\n"
        f"  on a board   {address}/#key={demo.keys[Role.DISPLAY]}\n"
        f"Or sign in as {', '.join(map(_name_of, Role))}, with the password {demo.password}\n"
        f"\nRecord a hand:\n"
        f"  curl {address}/v1/tables/{_TABLES[0].id}/hands -H 'Authorization: Bearer {demo.keys[Role.TERMINAL]}' "
        f"-H 'Idempotency-Key: hand-{time.time_ns()}' -H 'Content-Type: application/json' -d '{json.dumps(_HAND)}'\n\n"
        f"Read the quarter:\n"
        f"  curl {address}/v1/properties/{PROPERTY}/reports/quarterly/{demo.quarter.name} "
        f"-H 'Authorization: Bearer {demo.keys[Role.FINANCE]}'\n\n"
        f"Read a VIP's trip across the quarter's end:\n"
        f"  pitbook cage trip {PROPERTY} {CURRENCY} {ACROSS_THE_QUARTER}\n"
    )
    if in_group:
        command = f"pitbook report quarterly {company.GROUP} {demo.quarter.name} --output pack.pdf"
        click.echo(f"Get the group's quarterly pack:\n  {command}\n")


def _name_of(role: Role) -> str:
    return f"demo-{role}"


def _close_quarter(database: Database, property_id: str, quarter: Period, signing_key: SigningKey) -> bool:
    """Wait for the workers to close its days, then lock it. If they are slow, the report says what it lacks."""
    deadline = time.monotonic() + _PATIENCE_S
    while time.monotonic() < deadline:
        with database.session() as session:
            casino = read_property(session, property_id)
            if casino.is_locked(quarter.last):
                return True
            closed = not due_days(session, casino, quarter.last, limit=1)
        if closed:
            company.load_plans(database, quarterly_report(database, property_id, quarter.name), quarter)
            lock_period(database, COUNT_ROOM, property_id, quarter, signing_key)
            return True
        time.sleep(0.2)
    return False


def _lock_for_group(database: Database, quarter: Period, signing_key: SigningKey) -> None:
    with database.session() as session:
        locked = list_locks(session, company.GROUP)
    if not locked:
        lock_group(database, COUNT_ROOM, company.GROUP, PeriodLength.QUARTER, quarter.name, signing_key)
