"""`pitbook cage`."""

from collections.abc import Callable
from datetime import date
from typing import Any

import click

from service.cli.delivery import days_options, deliver, delivery_options, require_order
from service.cli.options import DAY, ID, PATRON
from service.names import cage_id
from service.reports.cage.aging import aging
from service.reports.cage.statement import statement as read_statement
from service.reports.cage.trips import trip_paper


@click.group()
def cage() -> None:
    """Print a cage's papers, or write them to a file."""


def _cage_command(command: Callable[..., None]) -> click.Command:
    return cage.command()(delivery_options(click.argument("currency", type=ID)(command)))


@_cage_command
@click.argument("patron", type=PATRON)
@days_options
def statement(property_id: str, currency: str, patron: str, first: date | None, last: date | None, **how: Any) -> None:
    """A patron's entries and balances."""
    require_order(first, last)
    deliver(lambda database: read_statement(database, cage_id(property_id, currency), patron, first, last), **how)


@_cage_command
@click.argument("trip_id", metavar="TRIP", type=ID)
def trip(property_id: str, currency: str, trip_id: str, **how: Any) -> None:
    """A trip's settlement, with its working."""
    deliver(lambda database: trip_paper(database, cage_id(property_id, currency), trip_id), **how)


@_cage_command
@click.option("--day", type=DAY, help="The booked day at whose end. It defaults to today.")
def markers(property_id: str, currency: str, day: date | None, **how: Any) -> None:
    """Each patron's markers by age."""
    deliver(lambda database: aging(database, cage_id(property_id, currency), day), **how)
