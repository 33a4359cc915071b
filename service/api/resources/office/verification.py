"""The latest result of the nightly verification."""

from typing import Any

from service.api.access import actor, database
from service.api.answers.shapes import shape
from service.api.requests import fields
from service.api.requests.schemas import Filters
from service.api.routing import FINANCE_AND_AUDIT, Routes
from service.audit.database.nightly import Verification, latest_verification
from service.books.format.documents import Document, to_document
from service.store.properties import read_property

routes = Routes("Verification", "The workers check each table's new entries, reports and seals once a gaming day.")


class VerificationFilters(Filters):
    property = fields.identifier()


@routes.declare("GET", "/verification", FINANCE_AND_AUDIT, shape(Verification), query=VerificationFilters)
def get_verification(query: dict[str, Any]) -> Document:
    """Read the latest verification

    If `faults` is empty and `unverified_tables` is 0, the books were found sound as far as they went at the time.
    `unverified_entries` have been recorded since.
    """
    actor().require_property()
    with database().session() as session:
        property_id = read_property(session, query["property"]).id if "property" in query else None
        return to_document(latest_verification(session, property_id, actor().properties))
