"""Choosing between the servers that the environment names and the local ones."""

from dataclasses import replace

import psycopg
from psycopg.conninfo import conninfo_to_dict

from service.embedded.machine.folders import BooksFolder
from service.embedded.servers.lease import SharedPostgres
from service.refusals import Invalid
from service.seals.signing import ensure_key, key_file, read_signing_key
from service.settings import Settings
from service.store.migrations import migrate


def configured_settings(*, demo: bool) -> Settings:
    """The environment's settings. They name no database if the local one is to be used."""
    settings = Settings.from_environment()
    if settings.owner_database_url and not settings.database_url:
        raise Invalid(
            "missing_setting",
            "PITBOOK_OWNER_DATABASE_URL is set without PITBOOK_DATABASE_URL. "
            "Set both, or neither to use the local database.",
        )
    if demo and settings.database_url:
        raise Invalid(
            "demo_on_real_books",
            "The demo keeps books of its own, and will not touch PITBOOK_DATABASE_URL. Unset it first.",
        )
    # On a shared Redis, the demo's worker would take the real books' tasks. Nor is simulated play to be signed as real.
    return replace(settings, redis_url=None, signing_key_file=None) if demo else settings


def local_settings(settings: Settings, postgres: SharedPostgres) -> Settings:
    """Add all that belongs to one set of local books. Both `up` and the other commands come through here."""
    return replace(settings, database_url=postgres.service_url(), owner_database_url=postgres.owner_url())


def with_signing_key(settings: Settings, folder: BooksFolder) -> Settings:
    """Name the books' own key unless another is named, and make it on the first start."""
    settings = replace(settings, signing_key_file=settings.signing_key_file or str(folder.signing_key))
    ensure_key(key_file(settings))
    read_signing_key(key_file(settings))
    return settings


def migrate_configured(settings: Settings) -> list[str]:
    """Migrate an external database. With no owner named, the service's own role has to be the owner."""
    service_url = settings.required("database_url")
    if not settings.owner_database_url:
        return migrate(service_url, None)
    role = _user(service_url, "PITBOOK_DATABASE_URL")
    if role is None:
        raise Invalid("missing_setting", "PITBOOK_DATABASE_URL must name its user, for the owner to grant it access.")
    owner = _user(settings.owner_database_url, "PITBOOK_OWNER_DATABASE_URL")
    return migrate(settings.owner_database_url, None if role == owner else role)


def _user(url: str, setting: str) -> str | None:
    try:
        user = conninfo_to_dict(url).get("user")
    except psycopg.ProgrammingError:
        # The driver's message quotes the address, password and all.
        raise Invalid("bad_setting", f"{setting} must look like postgresql://USER@HOST/DATABASE.") from None
    return str(user) if user else None
