"""`pitbook simulate`."""

from collections.abc import Iterable
from datetime import date

import click
from rich.console import Console
from rich.progress import track

from service.books.calendar import DAY
from service.cli.connection import opened_database
from service.cli.options import ID, json_option
from service.cli.printing import print_json
from service.simulate.floor_plan import EVERY_KIND, floor_plan
from service.simulate.simulation import CALENDAR, MOST_HANDS_A_NIGHT, Simulation, play, set_up


@click.command()
@click.argument("property_id", metavar="[PROPERTY]", type=ID, default="simulated")
@click.option("--tables", type=click.IntRange(1, 1000), default=EVERY_KIND, show_default=True)
@click.option("--days", type=click.IntRange(1, 3660), default=7, show_default=True, help="Up to yesterday.")
@click.option(
    "--hands", type=click.IntRange(1, MOST_HANDS_A_NIGHT), default=70, show_default=True, help="For each table and day."
)
@click.option("--seed", type=int, default=1, show_default=True)
@json_option
def simulate(property_id: str, tables: int, days: int, hands: int, seed: int, as_json: bool) -> None:
    """Deal seeded, realistic play into a new property.

    It never deals into a real one. Run again, it plays only the days that are missing.
    """
    with opened_database() as database:
        with database.session() as session:
            today = CALENDAR.gaming_day(session.now())
        plan = floor_plan(property_id, property_id[:58], tables)
        simulation = Simulation(
            property=property_id, tables=plan, first=today - DAY * days, last=today - DAY, hands=hands, seed=seed
        )
        set_up(database, simulation)
        show_dealing(play(database, simulation), days)
    if as_json:
        names = [table.id for table in plan]
        print_json({"property": property_id, "tables": names, "from": simulation.first, "to": simulation.last})
    else:
        click.echo(f"Property {property_id} has {tables} tables in play from {simulation.first} to {simulation.last}.")


def show_dealing(nights: Iterable[date], count: int) -> None:
    for _ in track(nights, "Dealing", count, console=Console(stderr=True), transient=True):
        pass
