"""The dealers' report."""

from typing import Any

from flask import Response

from service.access.properties import readable_property
from service.api.access import actor, database
from service.api.answers.downloads import MEDIA_TYPES
from service.api.answers.reports import Formatted, ledger_shape, report_answer
from service.api.requests import fields
from service.api.requests.days import Days
from service.api.routing import OVERSEERS, Routes
from service.books.format.documents import Document
from service.reports.tables.dealers import DEALERS, dealers_report

routes = Routes("Dealers", "Each dealer's hands, pace, win, mispays and voids.")


class DealerFilters(Formatted, Days):
    property = fields.identifier(required=True)


@routes.declare(
    "GET",
    "/dealers",
    OVERSEERS,
    ledger_shape("DealerPlay", DEALERS),
    query=DealerFilters,
    media_types=MEDIA_TYPES.values(),
)
def get_dealers(query: dict[str, Any]) -> Document | Response:
    """Read each dealer's hands, pace, win against theoretical, mispays and voids

    `from` and `to` are booked days. A key that is limited to some tables gets the play at those.
    """
    with database().session() as session:
        readable_property(session, actor(), query["property"])
    report = dealers_report(database(), query["property"], query.get("first"), query.get("last"), actor().tables)
    return report_answer(report, query, "dealers")
