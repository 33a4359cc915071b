"""Properties."""

from decimal import Decimal
from typing import Any, ClassVar

from marshmallow import ValidationError

from service.access.properties import readable_properties, readable_property
from service.admin.properties import NewProperty, PropertyChange, change_property, create_property, settings_page
from service.api.access import actor, database
from service.api.answers.shapes import TEXT, fields_of, merged, named, page_of, shape
from service.api.requests import fields
from service.api.requests.paging import ById, ByNumber, after_id, after_number, listed
from service.api.requests.schemas import Fields, Parsed
from service.api.routing import FINANCE_AND_AUDIT, STAFF, Routes
from service.books.accounts import Account
from service.books.actors import Role
from service.books.calendar import Calendar
from service.books.format.documents import Document, to_document
from service.store.pages import page
from service.store.properties import Property
from service.store.settings_history import SettingsVersion

routes = Routes("Properties", "A casino, with its gaming day and fiscal year.")

PROPERTY = named("Property", merged(fields_of(Property), fields_of(Calendar), without=["calendar"]))
_CODES = Fields.from_dict({account.value: fields.label() for account in Account})


def _not_negative(amount: Decimal) -> None:
    if amount < 0:
        raise ValidationError("Send zero or more.")


class PropertyChangeRequest(Fields):
    makes: ClassVar[type] = PropertyChange
    name = fields.free_text(most=200)
    opens_on = fields.day("The first gaming day that entries may have. It defaults to a year ago.")
    cash_threshold = fields.decimal(
        "Patrons who bring more cash than this in a day are listed.", validate=_not_negative
    )
    account_codes = Parsed(
        _CODES().load,
        {"type": "object", "propertyNames": {"enum": list(map(str, Account))}, "additionalProperties": TEXT},
        "The general ledger's code for each account.",
    )


class PropertyRequest(PropertyChangeRequest):
    makes = NewProperty
    id = fields.identifier(in_urls=True, required=True)
    timezone = fields.identifier("An IANA time zone.", required=True)
    day_starts_at = fields.clock("When the gaming day starts. It defaults to 06:00.")
    fiscal_year_starts = fields.whole("The fiscal year's first month. It defaults to 1.", most=12)


def _shown(found: Property) -> Document:
    document = to_document(found)
    calendar: Document = document.pop("calendar")
    return document | calendar


_EXAMPLE = {"id": "lv", "name": "Las Vegas", "timezone": "America/Los_Angeles", "day_starts_at": "06:00"}


@routes.declare("POST", "/properties", [Role.ADMIN], PROPERTY, status=201, body=PropertyRequest, example=_EXAMPLE)
def add_property(body: NewProperty) -> Document:
    """Set up a property"""
    actor().require_every_table()
    return _shown(create_property(database(), body, actor().name))


@routes.declare("GET", "/properties", STAFF, page_of(PROPERTY), query=ById)
def get_properties(query: dict[str, Any]) -> Document:
    """List the properties

    A caller with limits gets only their own properties, or those of their tables.
    """
    with database().session() as session:
        found = readable_properties(session, actor(), after_id(query), query["limit"] + 1)
    return listed(page(found, query["limit"], lambda each: (each.id,)), _shown)


@routes.declare("GET", "/properties/<id:property>", STAFF, PROPERTY)
def get_property(property: str) -> Document:
    """Read a property"""
    with database().session() as session:
        return _shown(readable_property(session, actor(), property))


@routes.declare(
    "PATCH",
    "/properties/<id:property>",
    [Role.ADMIN],
    PROPERTY,
    body=PropertyChangeRequest,
    example={"account_codes": {"gaming_win": "4100"}},
)
def amend_property(property: str, body: PropertyChange) -> Document:
    """Change a property

    Its calendar never changes. `opens_on` can move earlier until a period is locked.
    The reports of locked days keep the settings that they were locked with.
    """
    actor().require_property(property)
    return _shown(change_property(database(), property, body, actor().name))


@routes.declare(
    "GET",
    "/properties/<id:property>/settings",
    (Role.ADMIN, *FINANCE_AND_AUDIT),
    page_of(shape(SettingsVersion)),
    query=ByNumber,
)
def get_settings(property: str, query: dict[str, Any]) -> Document:
    """List every version of the settings that shape a property's reports, with who changed them and when"""
    return listed(settings_page(database(), property, after_number(query), query["limit"]), to_document)
