"""The demo: a simulated group of two properties, and what `pitbook up --demo` says about it."""

import json
import secrets
import time
from dataclasses import dataclass

import click

from service.access.keys import create_key, list_keys
from service.access.people import NewPerson, PersonChange, change_person, create_person, list_people
from service.books.actors import Role
from service.books.calendar import DAY, Period
from service.cli.delivery import print_report
from service.cli.simulate import show_dealing
from service.reports.days.closing import build_day, work_due
from service.reports.groups.group import PeriodLength
from service.reports.groups.locking import lock_group
from service.reports.groups.stored import list_locks
from service.reports.periods.locks import lock_period
from service.reports.periods.reports import quarterly_report
from service.seals.signing import SigningKey
from service.simulate import company
from service.simulate.casinos import ABROAD, HOME, casinos, play_both
from service.simulate.simulation import CALENDAR
from service.simulate.staff import COUNT_ROOM
from service.simulate.vip_room import trip_over
from service.store.database import Database
from service.store.properties import list_properties, read_property

_STAFF = {str(role): role for role in Role} | {"supervisor-2": Role.SUPERVISOR, "finance-2": Role.FINANCE}
"""Nobody may void their own entry, so those who void have a colleague."""

_HAND = {
    "player": ["4H", "KS", "2C"],
    "banker": ["7D", "QC"],
    "wagers": [{"patron": "P1001", "seat": 3, "bet": "banker", "amount": "500"}],
}


@dataclass(frozen=True, slots=True)
class Demo:
    """The `earlier` quarter is locked, and the `quarter` that is shown is left for the user to lock."""

    earlier: Period
    quarter: Period
    keys: dict[str, str]
    password: str


def seed(database: Database) -> Demo:
    """Deal two full quarters and the days since, unless that is done. Keys come last, and so mark it as done."""
    with database.session() as session:
        now = session.now()
        begun = [casino.opens_on for casino in list_properties(session) if casino.id == HOME]
    last_full = _before(CALENDAR.quarter_of(CALENDAR.gaming_day(now)))
    earlier = CALENDAR.quarter_of(begun[0]) if begun else _before(last_full)
    if not list_keys(database, name=_name_of("admin")):
        click.echo(f"Dealing simulated play from {earlier.first} to yesterday.", err=True)
        home, abroad = casinos(earlier.first, now)
        show_dealing(play_both(database, home, abroad), (home.last - home.first).days + 1)
        company.set_up_company(database, earlier.first)
    password = secrets.token_hex(6)
    _add_people(database, password)
    keys = {job: create_key(database, "demo", _name_of(job), [role])[1] for job, role in _STAFF.items()}
    return Demo(earlier, CALENDAR.quarter_of(min(earlier.last + DAY, last_full.last)), keys, password)


def _before(quarter: Period) -> Period:
    return CALENDAR.quarter_of(quarter.first - DAY)


def _name_of(job: str) -> str:
    return f"demo-{job}"


def _add_people(database: Database, password: str) -> None:
    """Only a password's hash is kept, so those from an earlier start get the new one."""
    with database.session() as session:
        known = {person.name for person in list_people(session)}
    for job, role in _STAFF.items():
        if _name_of(job) in known:
            change_person(database, "demo", _name_of(job), PersonChange(password=password, disabled=False))
        else:
            create_person(database, "demo", NewPerson(name=_name_of(job), roles=[role], password=password))


def present(database: Database, demo: Demo, address: str, signing_key: SigningKey) -> None:
    in_group = company.has_group(database)  # A demo that an earlier release made has none.
    _close_days(database, signing_key)
    for member in (HOME, ABROAD) if in_group else (HOME,):
        _lock(database, member, demo.earlier, signing_key)
    if in_group:
        _lock_for_group(database, demo.earlier, signing_key)
    click.echo()
    print_report(quarterly_report(database, HOME, demo.quarter.name))
    keys, quarter = demo.keys, f"{address}/v1/properties/{HOME}/reports/quarterly/{demo.quarter.name}"
    click.echo("Keys:")
    for job, key in keys.items():
        click.echo(f"  {job:<13} {key}")
    click.echo(
        f"\nOpen the console:\n"
        f"  at a table   {address}/#key={keys['terminal']}\n"
        f"  in the pit   {address}/#key={keys['supervisor']}\n"
        f"  in finance   {address}/#key={keys['finance']}/finance?property={HOME}&period={demo.quarter.name}\n"
        f"  at the cage  {address}/#key={keys['cage']}\n"
        f"  in set-up    {address}/#key={keys['admin']}\n"
        f"  on a board   {address}/#key={keys['display']}\n"
        f"Or sign in as {', '.join(map(_name_of, _STAFF))}, with the password {demo.password}\n"
        f"\nRecord a hand:\n"
        f"  curl {address}/v1/tables/BAC-1/hands -H 'Authorization: Bearer {keys['terminal']}' "
        f"-H 'Idempotency-Key: hand-{time.time_ns()}' -H 'Content-Type: application/json' -d '{json.dumps(_HAND)}'\n\n"
        f"Read the quarter, and lock it for good:\n"
        f"  curl {quarter} -H 'Authorization: Bearer {keys['finance']}'\n"
        f"  curl {quarter}/lock -X POST -H 'Authorization: Bearer {keys['finance']}'\n\n"
        f"Read a VIP party's trip across the quarter's end:\n"
        f"  pitbook cage trip {HOME} USD {trip_over(demo.quarter.last)}\n"
    )
    if in_group:
        command = f"pitbook report quarterly {company.GROUP} {demo.quarter.name} --output pack.pdf"
        click.echo(f"Get the group's quarterly pack:\n  {command}\n")


def _close_days(database: Database, signing_key: SigningKey) -> None:
    """Work beside the workers, who may be busy verifying."""
    while due := work_due(database):
        for property_id, day in due:
            build_day(database, property_id, day, signing_key)


def _lock(database: Database, property_id: str, quarter: Period, signing_key: SigningKey) -> None:
    with database.session() as session:
        locked = read_property(session, property_id).is_locked(quarter.last)
    if not locked:
        company.load_plans(database, quarterly_report(database, property_id, quarter.name), quarter)
        lock_period(database, COUNT_ROOM, property_id, quarter, signing_key)


def _lock_for_group(database: Database, quarter: Period, signing_key: SigningKey) -> None:
    with database.session() as session:
        locked = list_locks(session, company.GROUP)
    if not locked:
        lock_group(database, COUNT_ROOM, company.GROUP, PeriodLength.QUARTER, quarter.name, signing_key)
