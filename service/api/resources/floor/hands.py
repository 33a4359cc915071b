"""Help with dealing a hand."""

from typing import Any

from service.api.answers.shapes import shape
from service.api.requests import fields
from service.api.requests.schemas import Fields, Many
from service.api.routing import ANYONE, Routes
from service.books.format.documents import Document, to_document
from service.games.punto import Progress, progress
from service.names import MAX_CARDS

routes = Routes("Hands", "Recording play.")


class DealRequest(Fields):
    cards = Many(fields.card(), MAX_CARDS, required=True)


@routes.declare("POST", "/deal", ANYONE, shape(Progress), body=DealRequest, example={"cards": ["4H", "7D", "KS", "QC"]})
def deal(body: dict[str, Any]) -> Document:
    """Ask who draws next

    Send the cards so far, in dealing order. Nothing is recorded.
    """
    return to_document(progress(body["cards"]))
