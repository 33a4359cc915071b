"""`pitbook webhooks`."""

from collections.abc import Sequence
from dataclasses import asdict

import click

from service.books.format.documents import to_document
from service.cli.connection import opened_database
from service.cli.events import types_option
from service.cli.options import ID, json_option, operator
from service.cli.printing import print_json, print_sheet
from service.events.feed import LARGEST_ID
from service.events.webhooks import registry
from service.events.webhooks.registry import Delivery, Webhook
from service.reports.sheets import CellType, Column, Row, Sheet, text
from service.store.announcements import EventType
from service.store.pages import MAX_LIMIT


def _times(*keys: str) -> list[Column]:
    return [Column(key, text(key).label, CellType.TIME) for key in keys]


_WEBHOOKS = Sheet(
    "webhooks",
    "Webhooks",
    (*map(text, ("id", "url", "types", "property", "failures")), *_times("waiting_since", "retry_at", "removed_at")),
)
_DELIVERIES = Sheet(
    "deliveries", "Deliveries", (*map(text, ("event", "type", "attempts")), *_times("attempted_at"), text("outcome"))
)

_number = click.argument("number", metavar="ID", type=click.IntRange(1, 2**31 - 1))


@click.group()
def webhooks() -> None:
    """Send the feed of events to other systems."""


@webhooks.command()
@click.argument("url")
@types_option
@click.option("--property", "property_id", type=ID, help="Only this property's events.")
@click.option("--after", type=click.IntRange(0, LARGEST_ID), help="Start after this event. It defaults to the last.")
@json_option
def add(url: str, types: tuple[EventType, ...], property_id: str | None, after: int | None, as_json: bool) -> None:
    """Add a webhook and print its secret, which is never shown again."""
    with opened_database() as database:
        _print_secret(
            *registry.add_webhook(database, operator(), url, types or tuple(EventType), property_id, after), as_json
        )


@webhooks.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the webhooks, and how far behind each is."""
    with opened_database() as database, database.session() as session:
        _print(registry.list_webhooks(session), as_json)


@webhooks.command()
@_number
@json_option
def remove(number: int, as_json: bool) -> None:
    """Stop sending to a webhook."""
    with opened_database() as database:
        _print([registry.remove_webhook(database, operator(), number)], as_json)


@webhooks.command()
@_number
@click.option(
    "--overlap-hours",
    type=click.IntRange(0, registry.MOST_OVERLAP_HOURS),
    default=registry.OVERLAP_HOURS,
    show_default=True,
    help="How long the old secret signs too.",
)
@json_option
def rotate(number: int, overlap_hours: int, as_json: bool) -> None:
    """Print a webhook's new secret."""
    with opened_database() as database:
        _print_secret(*registry.rotate_secret(database, number, overlap_hours), as_json)


@webhooks.command()
@_number
@click.option("--after", type=click.IntRange(0, LARGEST_ID), default=0, help="Only those of later events.")
@click.option("--due", is_flag=True, default=None, help="Only those that the receiver has yet to take.")
@json_option
def deliveries(number: int, after: int, due: bool | None, as_json: bool) -> None:
    """List a webhook's deliveries, a thousand at a time."""
    with opened_database() as database:
        found = registry.list_deliveries(database, number, after, MAX_LIMIT, due)
    if as_json:
        print_json(list(map(to_document, found.items)))
    else:
        print_sheet(_DELIVERIES.filled(map(_delivery_row, found.items)))
    if found.next:
        click.echo(f"There are more. Go on with --after {found.next[0]}.", err=True)


@webhooks.command()
@_number
@click.argument("event", type=click.IntRange(1, LARGEST_ID))
@click.option("--onward", is_flag=True, help="Also send every later one again.")
def resend(number: int, event: int, onward: bool) -> None:
    """Send an event again, without waiting for the next retry."""
    with opened_database() as database:
        click.echo(f"Deliveries made due: {registry.resend(database, number, event, onward=onward)}.")


def _print_secret(webhook: Webhook, secret: str, as_json: bool) -> None:
    if as_json:
        print_json(to_document(webhook) | {"secret": secret})
    else:
        click.echo(f"The secret of webhook {webhook.id}:", err=True)
        click.echo(secret)


def _print(found: Sequence[Webhook], as_json: bool) -> None:
    if as_json:
        print_json(list(map(to_document, found)))
    else:
        print_sheet(_WEBHOOKS.filled(asdict(each) | {"types": ", ".join(each.types)} for each in found))


def _delivery_row(delivery: Delivery) -> Row:
    return asdict(delivery) | {"outcome": (delivery.error or "Due") if delivery.due else "Delivered"}
