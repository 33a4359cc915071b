"""Finding patrons by a part of their id, and pointing out ids that may be one person."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice

from service.names import folded_id, plain_id
from service.store.database import Session
from service.store.pages import Page, page

_GROUPS_AT_ONCE = 200


@dataclass(frozen=True, slots=True)
class PatronId:
    """One id. `similar` are the others that differ only in case or spacing, and are not the same patron yet."""

    patron: str
    first_day: date
    last_day: date
    alias_of: str | None
    aliases: tuple[str, ...]
    similar: tuple[str, ...]


def find_patrons(
    session: Session, tables: Collection[str], part: str, after: str, limit: int, *, only_similar: bool = False
) -> Page[PatronId]:
    """The ids seen at these tables that hold `part` once both are folded. Similar ones come side by side.

    PostgreSQL folds case by its locale, if at all, so every id is read and folded here.
    """
    wanted, start = folded_id(plain_id(part)), (folded_id(after), after)
    alike: dict[str, list[str]] = defaultdict(list)
    for row in session.rows("every_patron"):
        if wanted in (key := folded_id(row.id)) and key >= start[0]:
            alike[key].append(row.id)
    groups = [ids for _, ids in sorted(alike.items()) if len(ids) > 1 or not only_similar]
    found = (
        each
        for each in _seen_at(session, tables, groups)
        if (folded_id(each.patron), each.patron) > start and (each.similar or not only_similar)
    )
    return page(list(islice(found, limit + 1)), limit, lambda each: (each.patron,))


def _seen_at(session: Session, tables: Collection[str], groups: Sequence[Sequence[str]]) -> Iterator[PatronId]:
    for first in range(0, len(groups), _GROUPS_AT_ONCE):
        some = groups[first : first + _GROUPS_AT_ONCE]
        rows = session.rows("patrons_seen", ids=[each for group in some for each in group], tables=list(tables))
        seen = {row.id: row for row in rows}
        for group in some:
            main_of = {each: seen[each].alias_of or each for each in sorted(group) if each in seen}
            for row in map(seen.__getitem__, main_of):
                similar = _others(main_of, row.id)
                yield PatronId(row.id, row.first_day, row.last_day, row.alias_of, tuple(row.aliases), similar)


def _others(main_of: Mapping[str, str], patron: str) -> tuple[str, ...]:
    return tuple(each for each, main in main_of.items() if main != main_of[patron])
