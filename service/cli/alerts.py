"""`pitbook alerts`."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any

import click

from service.api.requests.fields import read_decimal, read_whole
from service.books.actors import Actor, Role
from service.books.format.documents import timestamp, to_document
from service.cli.connection import opened_database
from service.cli.options import ID, Checked, json_option, operator
from service.cli.printing import print_json, print_prose, print_sheet
from service.events.alerts import stored
from service.events.alerts.alert import Alert, AlertKind
from service.events.alerts.thresholds import RANGES, Range, change_thresholds, read_thresholds
from service.names import clean_text, visible
from service.reports.finality import some_of
from service.reports.sheets import Sheet, text
from service.store.pages import DEFAULT_LIMIT, MAX_LIMIT

_OFF = "off"
_THRESHOLDS = Sheet("thresholds", "Thresholds", (text("threshold"), text("value")))


@click.group()
def alerts() -> None:
    """List and acknowledge alerts, and set their thresholds."""


@alerts.command("list")
@click.option("--property", type=ID, help="Only those of this property.")
@click.option("--table", type=ID, help="Only those that concern this table.")
@click.option("--kind", type=click.Choice([kind.value for kind in AlertKind]))
@click.option("--all", "every", is_flag=True, help="Also those that are acknowledged.")
@click.option("--limit", type=click.IntRange(1, MAX_LIMIT), default=DEFAULT_LIMIT, show_default=True)
@json_option
def list_alerts(every: bool, as_json: bool, **filters: Any) -> None:
    """List the open alerts, the latest first."""
    with opened_database() as database:
        found = stored.list_alerts(database, _actor(), acknowledged=None if every else False, **filters)
    _print(found.items, as_json)
    if found.next:
        click.echo("There are earlier ones. Raise --limit, or narrow the list.", err=True)
    elif not (found.items or as_json):
        click.echo(f"There are no {'' if every else 'open '}alerts.")


@alerts.command()
@click.argument("number", metavar="ID", type=click.IntRange(1, 2**31 - 1))
@click.option("--note", type=Checked("text", clean_text), help="What was found or done.")
@json_option
def acknowledge(number: int, note: str | None, as_json: bool) -> None:
    """Acknowledge an alert, in the name of this machine's user."""
    with opened_database() as database:
        _print([stored.acknowledge(database, _actor(), number, note)], as_json)


def _read_sum(given: str) -> tuple[str, Decimal | None]:
    code, equals, amount = given.partition("=")
    if not equals:
        raise ValueError("Give a currency and a sum, such as USD=50000.")
    return code, None if amount == _OFF else read_decimal(amount)


def _number_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, allowed in reversed(RANGES.items()):
        command = click.option(f"--{name.replace('_', '-')}", type=_number(allowed), help=allowed.about)(command)
    return command


def _number(allowed: Range) -> Checked:
    def read(given: str) -> int | str:
        return given if given == _OFF and allowed.may_be_off else read_whole(given, allowed.least, allowed.most)

    return Checked("number", read)


@alerts.command()
@click.argument("property_id", metavar="PROPERTY", type=ID)
@click.option(
    "--ahead", type=Checked("currency=sum", _read_sum), multiple=True, help="The net win that a patron must exceed."
)
@_number_options
@json_option
def thresholds(property_id: str, ahead: tuple[tuple[str, Decimal | None], ...], as_json: bool, **numbers: Any) -> None:
    """Show a property's thresholds, or change some. The value `off` turns an alert off."""
    changes = {name: None if value == _OFF else value for name, value in numbers.items() if value is not None}
    with opened_database() as database:
        if changes or ahead:
            found = change_thresholds(database, _actor(), property_id, {**changes, "ahead": dict(ahead)})
        else:
            found = read_thresholds(database, property_id)
    if as_json:
        print_json(to_document(found))
        return
    values = {f"ahead {code}": amount for code, amount in found.ahead.items()}
    values |= {name: getattr(found, name) for name in RANGES}
    rows = ({"threshold": name, "value": _OFF if value is None else f"{value:,}"} for name, value in values.items())
    print_sheet(_THRESHOLDS.filled(rows))


def _actor() -> Actor:
    return Actor(operator(), frozenset([Role.SUPERVISOR]))


def _print(found: Iterable[Alert], as_json: bool) -> None:
    if as_json:
        print_json({"items": [to_document(alert) for alert in found]})
        return
    for alert in found:
        raised = timestamp(alert.raised_at.replace(microsecond=0))
        click.secho(visible(f"{alert.id}  {alert.kind}  {alert.property}  {raised}"), bold=True)
        sentences = [alert.fact, f"Entries: {some_of([f'{each.table} {each.seq}' for each in alert.entries[::-1]])}."]
        if alert.cleared_at:
            sentences.append("It no longer holds.")
        if alert.acknowledged_by:
            sentences.append(f"Acknowledged by {alert.acknowledged_by}{f': {alert.note}' if alert.note else '.'}")
        print_prose(visible(" ".join(sentences)))
