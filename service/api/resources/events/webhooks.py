"""Webhooks and their deliveries."""

from typing import Any

from service.api.access import actor, database
from service.api.answers.shapes import TEXT, WHOLE, fields_of, merged, named, page_of, record, shape
from service.api.requests import fields
from service.api.requests.paging import ByNumber, after_number, listed
from service.api.requests.schemas import Fields, Many
from service.api.resources.events.feed import ByEvent
from service.api.routing import Routes
from service.books.actors import Role
from service.books.format.documents import Document, to_document
from service.events.feed import LARGEST_ID
from service.events.webhooks import registry
from service.events.webhooks.addresses import MAX_URL
from service.events.webhooks.registry import Delivery, Webhook
from service.store.announcements import EventType
from service.store.pages import page

routes = Routes("Webhooks", "Sending the feed to other systems.")

_ONE = "/webhooks/<number:webhook>"
_ADMIN, _READERS = [Role.ADMIN], [Role.ADMIN, Role.AUDITOR]
_WITH_SECRET = named("WebhookWithSecret", merged(fields_of(Webhook), record({"secret": TEXT})))


class WebhookRequest(Fields):
    url = fields.free_text("Its host must be in PITBOOK_WEBHOOK_HOSTS.", MAX_URL, required=True)
    types = Many(fields.choice(EventType), least=1, most=len(EventType), required=True)
    property = fields.identifier("It defaults to all of them.", in_urls=True)
    after = fields.whole("Start after this event's `id`. It defaults to the feed's last.", least=0, most=LARGEST_ID)


class RotationRequest(Fields):
    overlap_hours = fields.whole(
        f"How long the old secret signs too. It defaults to {registry.OVERLAP_HOURS}.", 0, registry.MOST_OVERLAP_HOURS
    )


class ResendRequest(Fields):
    event = fields.whole("The event's `id`.", most=LARGEST_ID, required=True)
    onward = fields.truth("Also send every later one again.")


class DeliveryFilters(ByEvent):
    due = fields.truth("Only those that the receiver has yet to take, or only the others.")


_EXAMPLE = {"url": "https://finance.example.com/pitbook", "types": ["day.final"], "property": "lv"}


@routes.declare("POST", "/webhooks", _ADMIN, _WITH_SECRET, status=201, body=WebhookRequest, example=_EXAMPLE)
def add_webhook(body: dict[str, Any]) -> Document:
    """Add a webhook

    Its `secret` is shown this once.
    """
    webhook, secret = registry.add_webhook(database(), actor().name, **body)
    return to_document(webhook) | {"secret": secret}


@routes.declare("GET", "/webhooks", _READERS, page_of(shape(Webhook)), query=ByNumber)
def get_webhooks(query: dict[str, Any]) -> Document:
    """List the webhooks, removed ones too"""
    with database().session() as session:
        found = registry.list_webhooks(session, after_number(query), query["limit"] + 1)
    return listed(page(found, query["limit"], lambda webhook: (webhook.id,)), to_document)


@routes.declare("GET", _ONE, _READERS, shape(Webhook))
def get_webhook(webhook: int) -> Document:
    """Read how a webhook stands"""
    with database().session() as session:
        return to_document(registry.read_webhook(session, webhook))


@routes.declare("DELETE", _ONE, _ADMIN, shape(Webhook))
def remove_webhook(webhook: int) -> Document:
    """Stop sending to a webhook"""
    return to_document(registry.remove_webhook(database(), actor().name, webhook))


@routes.declare("POST", f"{_ONE}/secret", _ADMIN, _WITH_SECRET, status=201, body=RotationRequest, example={})
def rotate_webhook_secret(webhook: int, body: dict[str, Any]) -> Document:
    """Give a webhook a new secret

    It is shown this once. For `overlap_hours` each delivery is signed with both.
    """
    rotated, secret = registry.rotate_secret(database(), webhook, **body)
    return to_document(rotated) | {"secret": secret}


@routes.declare("GET", f"{_ONE}/deliveries", _READERS, page_of(shape(Delivery)), query=DeliveryFilters)
def get_deliveries(webhook: int, query: dict[str, Any]) -> Document:
    """List a webhook's deliveries, in the order of their events"""
    found = registry.list_deliveries(database(), webhook, after_number(query), query["limit"], query.get("due"))
    return listed(found, to_document)


@routes.declare(
    "POST", f"{_ONE}/resend", _ADMIN, record({"due": WHOLE}), status=202, body=ResendRequest, example={"event": 1}
)
def resend_delivery(webhook: int, body: dict[str, Any]) -> Document:
    """Send a delivery again

    `due` says how many will be sent. A receiver that is waiting for its next retry is tried at once.
    """
    return {"due": registry.resend(database(), webhook, **body)}
