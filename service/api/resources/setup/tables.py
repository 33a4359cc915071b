"""Tables and their rules."""

from typing import Any

from marshmallow.fields import Nested

from service.admin.previews import RulesPreview, preview_rules
from service.admin.tables import NewTable, change_table, open_table
from service.api.access import actor, database
from service.api.answers.shapes import page_of, shape
from service.api.requests import fields
from service.api.requests.paging import ById, ByNumber, after_id, after_number, listed
from service.api.requests.rules import RulesChanges
from service.api.requests.schemas import Fields
from service.api.routing import ANYONE, OVERSEERS, STAFF, Routes
from service.books.actors import Role
from service.books.format.documents import Document, to_document
from service.books.table.kinds.changes import ChangeTable
from service.floor.state import RulesInForce, TableState, rules_versions, table_state, table_states
from service.games.rules import Game
from service.money import Currency

routes = Routes("Tables", "A table, its rules, and its state.")


class RulesPreviewRequest(Fields):
    game = fields.choice(Game, required=True)
    currency = fields.identifier("An ISO 4217 code.", required=True, post_load=str.upper)
    rules = Nested(RulesChanges)


class TableRequest(RulesPreviewRequest):
    makes = NewTable
    id = fields.identifier(in_urls=True, required=True)
    property = fields.identifier(required=True)
    name = fields.label("What people call it.")
    pit = fields.label()


class TableChangeRequest(Fields):
    makes = ChangeTable
    name = fields.identifier("What people call it. Its id never changes.")
    pit = fields.identifier("The pit that it moves to.")
    from_day = fields.day("The first gaming day in that pit. It defaults to today.", data_key="from")
    retired = fields.truth("True takes it off the floor, and false brings it back.")


class TableFilters(ById):
    property = fields.identifier()


def _shown(state: TableState) -> Document:
    return to_document(state, Currency(state.currency, state.digits))


_EXAMPLE = {
    "id": "BAC-1",
    "property": "lv",
    "pit": "salon",
    "game": "punto_banco",
    "currency": "USD",
    "rules": {"min_bet": "25", "max_bet": "10000", "commission": {"method": "tab"}},
}


@routes.declare("POST", "/tables", [Role.ADMIN], shape(TableState), status=201, body=TableRequest, example=_EXAMPLE)
def add_table(body: NewTable) -> Document:
    """Set up a table"""
    open_table(database(), actor(), body)
    return _shown(table_state(database(), body.id))


@routes.declare("GET", "/tables", STAFF, page_of(shape(TableState)), query=TableFilters)
def get_tables(query: dict[str, Any]) -> Document:
    """List the tables that this key may touch"""
    return listed(table_states(database(), actor(), query.get("property"), after_id(query), query["limit"]), _shown)


@routes.declare("GET", "/tables/<id:table>", STAFF, shape(TableState))
def get_table(table: str) -> Document:
    """Read a table's rules, shoe, shift, tabs and bank"""
    return _shown(table_state(database(), table))


@routes.declare(
    "PATCH",
    "/tables/<id:table>",
    [Role.ADMIN],
    shape(TableState),
    body=TableChangeRequest,
    example={"name": "Dragon", "pit": "high-limit"},
)
def amend_table(table: str, body: ChangeTable) -> Document:
    """Rename a table, move it to another pit from a day, or retire it

    It is recorded in the table's journal. Sending the same again records nothing.
    """
    change_table(database(), actor(), table, body)
    return _shown(table_state(database(), table))


@routes.declare("GET", "/tables/<id:table>/rules", ANYONE, page_of(shape(RulesInForce)), query=ByNumber)
def get_rules(table: str, query: dict[str, Any]) -> Document:
    """List every version of a table's rules"""
    currency, versions = rules_versions(database(), table, after_number(query), query["limit"])
    return listed(versions, lambda version: to_document(version, currency))


@routes.declare(
    "POST",
    "/rules/preview",
    (Role.ADMIN, *OVERSEERS),
    shape(RulesPreview),
    body=RulesPreviewRequest,
    example={"game": "punto_banco", "currency": "USD", "rules": {"side_bets": {"player_pair": {"pays": "12"}}}},
)
def preview_table_rules(body: dict[str, Any]) -> Document:
    """See a new table's rules in full, with each bet's house edge

    Nothing is recorded. A side bet that the rules do not offer is shown at its usual pays.
    """
    preview = preview_rules(database(), body["game"], body["currency"], body.get("rules", {}))
    return to_document(preview, Currency(preview.currency, preview.digits))
