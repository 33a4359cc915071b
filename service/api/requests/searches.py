"""The filters of the searches."""

from datetime import date
from enum import StrEnum
from typing import Any

from marshmallow import ValidationError, validates_schema

from service.api.requests import fields
from service.api.requests.days import Days
from service.api.requests.paging import Paged, cursor
from service.api.requests.schemas import Parsed
from service.books.accounts import Account
from service.books.catalogue import KINDS
from service.books.flags import Flag
from service.games.drawing import Outcome
from service.games.stakes import StakeType
from service.searches import commission_ledger, entries, statement
from service.searches.sums import SummedFigure


class _Form(StrEnum):
    JSON = "json"
    CSV = "csv"


class _Grouping(StrEnum):
    DEALER = "dealer"
    ACTOR = "actor"


def wants_csv(query: dict[str, Any]) -> bool:
    return query["format"] is _Form.CSV


def json_or_csv(about: str = "") -> Parsed:
    return fields.choice(_Form, about, load_default=_Form.JSON)


def _read_kind(name: Any) -> str:
    if name not in KINDS:
        raise ValueError(f"Send one of {', '.join(KINDS)}.")
    return str(name)


class Scope(Days):
    property = fields.identifier()
    table = fields.identifier()
    format = json_or_csv("A CSV has every match, whatever `limit` is.")
    recorded_from = fields.moment("Only what was recorded at this moment or later.")
    recorded_to = fields.moment("Only what was recorded at this moment or earlier.")

    @validates_schema
    def _recorded_in_order(self, data: dict[str, Any], **_: object) -> None:
        if {"recorded_from", "recorded_to"} <= data.keys() and data["recorded_from"] > data["recorded_to"]:
            raise ValidationError("`recorded_to` cannot be before `recorded_from`.", "recorded_to")


class _OfEntries(Scope, Paged):
    flag = fields.choice(Flag)
    dealer = fields.identifier()
    actor = fields.identifier()
    round = fields.identifier("Only this round, what ended it, and the voids of either.")
    voided = fields.truth("Only those that were voided, or only those that stand.")
    descending = fields.truth("Latest first.")
    cursor = cursor(entries.Position)
    shoe = fields.whole()
    shift = fields.whole()
    patron = fields.identifier()
    currency = fields.identifier("Only the books that are kept in this currency.", post_load=str.upper)
    house_banked = fields.truth("Only the tables where the house banks, or only those where patrons do.")


class ExceptionFilters(_OfEntries):
    kind = Parsed(_read_kind, {"type": "string", "enum": list(KINDS)}, "Only entries of this kind.")


class EntryFilters(ExceptionFilters):
    booked_from = fields.day("Only what is booked on this day or later.")
    booked_to = fields.day("Only what is booked on this day or earlier.")
    has_dealer = fields.truth("Only those that name a dealer, or only those that name none.")
    figure = fields.choice(SummedFigure, "Only what changes this figure. Each entry says what it `adds`.")
    account = fields.choice(Account, "Only what posts to this account. Each entry `adds` its debit.")
    seat = fields.seat()

    @validates_schema
    def _booked_in_order(self, data: dict[str, Any], **_: object) -> None:
        if data.get("booked_from", date.min) > data.get("booked_to", date.max):
            raise ValidationError("`booked_to` cannot be before `booked_from`.", "booked_to")

    @validates_schema
    def _of_the_house(self, data: dict[str, Any], **_: object) -> None:
        if {"figure", "patron"} <= data.keys():
            raise ValidationError("A figure is the whole table's. Leave out either it or the patron.", "patron")

    @validates_schema
    def _of_one_sum(self, data: dict[str, Any], **_: object) -> None:
        if {"figure", "account"} <= data.keys():
            raise ValidationError("Ask for a figure or for an account, and not for both.", "account")
        if "seat" in data and "account" not in data:
            raise ValidationError("A seat picks out its own part of an account. Name the account.", "seat")


class HandFilters(_OfEntries):
    outcome = fields.choice(Outcome)
    min_amount = fields.decimal("Some wager is at least this: one of the patron's, if one is named.")
    stake_type = fields.choice(StakeType, "Some wager is of this type, and meets `patron` and `min_amount` too.")
    own_wagers = fields.truth("Leave out the wagers of all but the `patron`.")

    @validates_schema
    def _of_a_patron(self, data: dict[str, Any], **_: object) -> None:
        if data.get("own_wagers") and "patron" not in data:
            raise ValidationError("Say whose wagers you want, with `patron`.", "own_wagers")


class TabLineFilters(Scope, Paged):
    patron = fields.identifier()
    seat = fields.seat()
    cursor = cursor(commission_ledger.Position)


class PatronLineFilters(Scope, Paged):
    cursor = cursor(statement.Position)


class SummaryFilters(Scope):
    by = fields.choice(_Grouping, "Only one of the two groupings.")
