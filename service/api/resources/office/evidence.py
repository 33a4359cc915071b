"""What an auditor takes away: a period's evidence file, and samples of its entries."""

from typing import Any

from flask import Response, send_file

from service.api.access import database
from service.api.answers.downloads import attachment, download
from service.api.answers.shapes import shape
from service.api.requests import fields
from service.api.requests.days import Days
from service.api.requests.schemas import Parsed
from service.api.requests.searches import json_or_csv, wants_csv
from service.api.routing import FINANCE_AND_AUDIT, Routes
from service.audit.database.export import Export
from service.audit.database.spooling import spooled_evidence
from service.audit.samples.from_database import sample_database
from service.audit.samples.method import DEFAULT_SIZE, MAX_SIZE, SEED_PATTERN, Population, Sample, read_seed
from service.audit.samples.sheet import sample_sheet
from service.books.catalogue import KINDS
from service.books.format.documents import Document, to_document
from service.reports.forms.csv_file import csv_chunks
from service.reports.forms.rendering import Format
from service.seals.signing import configured_key

routes = Routes("Evidence", "A period's signed evidence file, and seeded samples of its entries.")


class _BookedDays(Days):
    first = fields.day("The first booked day, included.", data_key="from", required=True)
    last = fields.day("The last booked day, included.", data_key="to", required=True)


class EvidenceFilters(_BookedDays):
    whole = fields.truth("Start each journal at entry 1, so that no opening state need be trusted.")


class SampleFilters(_BookedDays):
    seed = Parsed(
        read_seed, {"type": "string", "pattern": f"^{SEED_PATTERN}$"}, "The same seed draws the same.", required=True
    )
    size = fields.whole("How many entries to draw.", most=MAX_SIZE, load_default=DEFAULT_SIZE)
    table = fields.identifier()
    kind = Parsed(str, {"type": "string", "enum": list(KINDS)}, "Only entries of this kind.")
    recorded_to = fields.moment("Leave out what was recorded later. Send an answer's own to draw it again.")
    format = json_or_csv()


@routes.declare("GET", "/properties/<id:property>/evidence", FINANCE_AND_AUDIT, None, query=EvidenceFilters)
def get_evidence(property: str, query: dict[str, Any]) -> Response:
    """Download a period's evidence file

    It is the JSON Lines that `pitbook export` writes and `pitbook verify` checks. The answer starts only once the file
    is whole and signed, and has its `Content-Length`.
    """
    asked = Export(property, **query)
    file, length = spooled_evidence(database(), configured_key(), asked)
    name = f"evidence-{property}-{asked.first}-{asked.last}.jsonl"
    response = send_file(file, "application/octet-stream", conditional=False)
    response.headers["Content-Disposition"] = attachment(name)
    response.content_length = length
    return response


@routes.declare(
    "GET",
    "/properties/<id:property>/sample",
    FINANCE_AND_AUDIT,
    shape(Sample),
    query=SampleFilters,
    media_types=["text/csv"],
)
def get_sample(property: str, query: dict[str, Any]) -> Document | Response:
    """Draw a seeded sample of a period's entries

    An entry's `ticket` is the SHA-256 of `seed:table:seq`, and those with the lowest tickets are drawn.
    """
    narrowing = {name: value for name, value in query.items() if name not in ("seed", "size", "format")}
    sample = sample_database(database(), Population(property=property, **narrowing), query["seed"], query["size"])
    if wants_csv(query):
        return download(csv_chunks(sample_sheet(sample)), f"sample-{property}-{sample.seed}", Format.CSV)
    return to_document(sample)
