"""The tables that a log's hands are checked against: the real ones, or one with the default rules."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time
from functools import cache

from service.books.calendar import YEARS, Calendar
from service.books.table.state import FOR_EVER, RulesVersion, Table, TableSetup
from service.games.rules import Game, default_rules
from service.imports.cells.amounts import currency_meant
from service.imports.faults import quoted
from service.imports.venues import Venue
from service.money import Currency
from service.names import plain_id
from service.refusals import Invalid, NotFound, Refusal
from service.store.books import Loaded, load_table
from service.store.database import Session
from service.store.spellings import registered_id


class Tables:
    """With no session, every name gets the default rules. `only` is the one table that the import may touch."""

    def __init__(self, session: Session | None, only: str | None) -> None:
        self._session = session
        self._stored = cache(lambda sent: plain_id(sent) if session is None else registered_id(session, sent))
        self._only = only and self._stored(only)
        self._default = _default_venue("USD")
        self._known: dict[str, Venue] = {}
        self._refused: dict[str, Refusal] = {}
        self._adopted: dict[str, str] = {}
        if only is not None:
            self.choose(only)

    def __getitem__(self, name: str) -> Venue:
        return self._known.get(name, self._default)

    def currency_of(self, name: str) -> str | None:
        return self._known[name].setup.currency.code if name in self._known else None

    def adopt(self, name: str, units: Iterable[str | None]) -> str | None:
        """With no books, a table takes the first currency that its rows name, so that two are never added together."""
        if self._session is not None or (unit := next(filter(None, units), None)) is None:
            return None
        code = self._adopted[unit] = currency_meant(unit)
        self._known[name] = _default_venue(code)
        return code

    def notes(self) -> Iterator[str]:
        for unit, code in self._adopted.items():
            if code not in (unit, "USD"):
                yield f"With no --table, {unit!r} was taken for {code}."

    def choose(self, named: str | None) -> str:
        """The table of a row that names this one, or none."""
        name = self._stored(named) if named else self._only
        if self._session is None:
            return name or ""
        if name is None:
            raise Invalid("missing_table", "This row names no table. Fill it in.")
        if self._only not in (None, name):
            raise Invalid(
                "other_table",
                f"This row is of table {quoted(name)}. Leave out --table to import each row into its own, "
                f"or add --map table= to import them all into {self._only}.",
            )
        if name not in self._known and name not in self._refused:
            try:
                self._known[name] = _venue(load_table(self._session, name))
            except (Invalid, NotFound) as refusal:
                self._refused[name] = refusal
        if refused := self._refused.get(name):
            raise Invalid(refused.code, refused.detail)
        return name


def _venue(loaded: Loaded[Table]) -> Venue:
    stored = loaded.book
    if not stored.setup.game.house_banked:
        raise Invalid(
            "wrong_game",
            f"Patrons bank at table {stored.setup.table!r}, and a hand log does not follow the bank. "
            "Import into a punto banco or mini-baccarat table, or send this play as batches.",
        )
    table = Table(stored.setup, stored.head)
    for version in (stored.rules[1], *stored.rules.after(FOR_EVER)):
        table.rules.put(version)
    return Venue(table, loaded.now, loaded.opens_on)


def _default_venue(code: str) -> Venue:
    """Any time will do here, since there are no books for it to fall outside."""
    currency = Currency.named(code)
    table = Table(
        TableSetup(
            table="",
            property="",
            pit=None,
            game=Game.PUNTO_BANCO,
            currency=currency,
            calendar=Calendar("UTC", time(6), 1),
        )
    )
    table.rules.put(RulesVersion(1, FOR_EVER, default_rules(Game.PUNTO_BANCO, currency)))
    return Venue(table, datetime(YEARS.stop + 1, 1, 1, tzinfo=UTC), date.min)
