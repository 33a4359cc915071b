"""`pitbook keys`."""

from datetime import datetime

import click

from service.access.keys import Key, create_key, list_keys, revoke_keys
from service.access.warnings import about_new_key, about_revoked
from service.api.requests.fields import read_moment
from service.books.actors import Role
from service.books.format.documents import to_document
from service.cli.connection import opened_database, signing_key_file
from service.cli.options import ID, Checked, json_option, operator
from service.cli.printing import print_json, print_sheet
from service.cli.rights import RIGHTS_COLUMNS, limit_options, rights_cells, role_option
from service.reports.sheets import CellType, Column, Row, Sheet, text
from service.seals.signing import generate_key, key_file, rotate_key, trusted_keys
from service.settings import Settings

_COLUMNS = (
    Column("id", "Id", CellType.COUNT),
    text("name"),
    *RIGHTS_COLUMNS,
    Column("created_at", "Created", CellType.TIME),
    Column("expires_at", "Expires", CellType.TIME),
    Column("revoked_at", "Revoked", CellType.TIME),
)


@click.group()
def keys() -> None:
    """Make, list and revoke API keys, and look after the key that signs seals."""


@keys.command()
@click.argument("name", type=ID)
@role_option(required=True)
@limit_options
@click.option(
    "--expires-at", type=Checked("time", read_moment), help="When it stops working, like 2027-01-31T06:00:00-08:00."
)
@json_option
def create(
    name: str,
    roles: tuple[Role, ...],
    tables: tuple[str, ...],
    properties: tuple[str, ...],
    expires_at: datetime | None,
    as_json: bool,
) -> None:
    """Print a new API key, which is never shown again.

    Entries name their actor by NAME. To rotate a key, make another of the same name and revoke the old one by --id.
    """
    with opened_database() as database:
        key, secret = create_key(
            database, operator(), name, roles, tables or None, properties=properties or None, expires_at=expires_at
        )
        _warn(about_new_key(database, key))
    if as_json:
        print_json(to_document(key) | {"key": secret})
    else:
        click.echo(secret)


@keys.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the API keys, revoked ones too."""
    with opened_database() as database:
        _print("Keys", list_keys(database), as_json)


@keys.command()
@click.argument("name", type=ID)
@click.option("--id", "key_id", type=click.IntRange(1, 2**31 - 1), help="Revoke only this one of the name's keys.")
@json_option
def revoke(name: str, key_id: int | None, as_json: bool) -> None:
    """Revoke the API keys of NAME, at once.

    Without --id this revokes them all, and during a rotation that is the new key too.
    """
    with opened_database() as database:
        revoked = revoke_keys(database, operator(), name, key_id)
    _print("Revoked", revoked, as_json)
    _warn(about_revoked(revoked))


@keys.command()
@json_option
def public(as_json: bool) -> None:
    """Print the public key of the seals, followed by those of the keys that it replaced."""
    trusted = trusted_keys(signing_key_file()).values()
    if as_json:
        print_json({"items": [{"id": key.id, "pem": key.pem()} for key in trusted]})
    else:
        click.echo("".join(key.pem() for key in trusted), nl=False)


@keys.command()
def generate() -> None:
    """Make the signing key, in the file that PITBOOK_SIGNING_KEY_FILE names."""
    settings = Settings.from_environment()
    if settings.signing_key_file is None:
        raise click.UsageError("Set PITBOOK_SIGNING_KEY_FILE to where the key is to be. `pitbook up` makes its own.")
    path = key_file(settings)
    click.echo(f"Made signing key {generate_key(path).public.id} in {path}. Back it up, apart from the database.")


@keys.command()
def rotate() -> None:
    """Replace the signing key. The old one's public half is kept beside it, so that its seals still verify."""
    path = signing_key_file()
    click.echo(f"Seals are now signed by key {rotate_key(path).public.id}. Give auditors `pitbook keys public` again.")


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


def _print(title: str, found: list[Key], as_json: bool) -> None:
    if as_json:
        print_json({"items": [to_document(key) for key in found]})
    else:
        print_sheet(Sheet("keys", title, _COLUMNS, map(_row, found)))


def _row(key: Key) -> Row:
    return {
        "id": key.id,
        "name": key.name,
        **rights_cells(key),
        "created_at": key.created_at.replace(microsecond=0),
        "expires_at": key.expires_at and key.expires_at.replace(microsecond=0),
        "revoked_at": key.revoked_at and key.revoked_at.replace(microsecond=0),
    }
