"""Seals."""

from typing import Any

from service.api.access import database
from service.api.answers.shapes import page_of, shape
from service.api.requests.paging import ByNumber, after_number, listed
from service.api.routing import FINANCE_AND_AUDIT, Routes
from service.books.format.documents import Document, to_document
from service.seals.seal import SignedSeal
from service.seals.stored import list_seals
from service.store.pages import page
from service.store.properties import read_property

routes = Routes("Seals", "The signatures on a property's revisions and locks.")


@routes.declare("GET", "/properties/<id:property>/seals", FINANCE_AND_AUDIT, page_of(shape(SignedSeal)), query=ByNumber)
def get_seals(property: str, query: dict[str, Any]) -> Document:
    """List a property's seals

    They come in the order of their chain. `signature` is Ed25519 over the UTF-8 of `text`, in base64.
    """
    with database().session() as session:
        seals = list_seals(session, read_property(session, property).id, after_number(query), query["limit"] + 1)
    return listed(page(seals, query["limit"], lambda seal: (seal.number,)), to_document)
