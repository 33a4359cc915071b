"""What to tell whoever has just made or revoked a key, where that may not be what they meant."""

import shlex
from collections.abc import Sequence
from urllib.parse import quote

from service.access.keys import Key, list_keys
from service.store.books import list_books
from service.store.database import Database


def about_new_key(database: Database, key: Key) -> list[str]:
    """A key may be made before its table, so one that names no table is not refused."""
    with database.session() as session:
        known = {cutoff.setup.table for cutoff in list_books(session, only=key.tables or ())}
    warnings = [
        f"There is no table {table!r}. The key can do nothing there until one is set up with just this id."
        for table in key.tables or ()
        if table not in known
    ]
    namesakes = list_keys(database, name=key.name)
    if older := [each for each in namesakes if each.is_live(key.created_at) and each.id < key.id]:
        warnings.append(
            f"{key.name!r} now has {len(older) + 1} live keys, and revoking by name alone revokes them all. "
            f"To finish a rotation, revoke only the old one: {_ways_to_revoke(key.name, older[0].id)}."
        )
    return warnings


def about_revoked(keys: Sequence[Key]) -> list[str]:
    if len(keys) < 2:
        return []
    name, ids = keys[0].name, ", ".join(str(key.id) for key in keys)
    return [
        f"All {len(keys)} live keys named {name!r} were revoked (ids {ids}), the newest too. If this was a "
        f"rotation, make another key now. To revoke only one, give its id: {_ways_to_revoke(name, 'ID')}."
    ]


def _ways_to_revoke(name: str, key_id: int | str) -> str:
    return f"`pitbook keys revoke {shlex.quote(name)} --id {key_id}`, or `DELETE /v1/keys/{quote(name)}?id={key_id}`"
