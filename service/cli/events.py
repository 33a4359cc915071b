"""`pitbook events`."""

import time

import click
import msgspec

from service.books.actors import Actor, Role
from service.books.format.documents import Document
from service.cli.connection import opened_database
from service.cli.options import ID, operator
from service.events.feed import LARGEST_ID, read_feed
from service.events.numbering import number_events
from service.names import visible
from service.refusals import Unavailable
from service.store.announcements import EventType
from service.store.pages import MAX_LIMIT

_PAUSE_S = 0.5
_TOLD = ("table", "seq", "kind", "flags", "day", "revision", "period", "detail")

types_option = click.option(
    "--type",
    "types",
    type=click.Choice([event.value for event in EventType]),
    multiple=True,
    callback=lambda _context, _option, names: tuple(map(EventType, names)),
    help="Only this type of event. It may be repeated.",
)


@click.command()
@click.option("--after", type=click.IntRange(0, LARGEST_ID), default=0, help="Resume after the event with this id.")
@click.option("--follow", "-f", is_flag=True, help="Go on printing new events, also after an outage, until Ctrl-C.")
@click.option("--property", "property_id", type=ID, help="Only this property's.")
@types_option
@click.option("--json", "as_json", is_flag=True, help="Print each event whole, as a line of JSON.")
def events(after: int, follow: bool, property_id: str | None, types: tuple[EventType, ...], as_json: bool) -> None:
    """Print the feed of events, one a line, with its id first."""
    reader, was_away = Actor(operator(), frozenset({Role.AUDITOR})), False
    with opened_database() as database:
        while True:
            try:
                more = number_events(database)  # In case no worker is running.
                found = read_feed(database, reader, after, MAX_LIMIT, property_id, types)
            except Unavailable as refusal:
                if not follow:
                    raise
                if not was_away:
                    click.echo(f"Waiting for the database ({refusal.code}).", err=True)
                was_away = True
            else:
                for event in found.items:
                    click.echo(visible(msgspec.json.encode(event).decode()).encode() if as_json else _line(event))
                    after = event["id"]
                was_away = False
                if more or found.next:
                    continue
                if not follow:
                    return
            time.sleep(_PAUSE_S)


def _line(event: Document) -> str:
    data = event["data"] | {"flags": ",".join(event["data"].get("flags", ()))}
    told = " ".join(f"{name}={data[name]}" for name in _TOLD if data.get(name))
    if event["type"] == EventType.ALERT_RAISED:
        told = f"alert={data['id']} {told} {visible(data['fact'])}"
    return f"{event['id']} {event['at']} {event['property']} {event['type']} {told}"
