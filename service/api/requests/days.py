"""The `from` and `to` of a query."""

from datetime import date
from typing import Any

from marshmallow import ValidationError, validates_schema

from service.api.requests import fields
from service.api.requests.schemas import Filters


class Days(Filters):
    first = fields.day("The first day, included.", data_key="from")
    last = fields.day("The last day, included.", data_key="to")

    @validates_schema
    def _in_order(self, data: dict[str, Any], **_: object) -> None:
        if data.get("first", date.min) > data.get("last", date.max):
            raise ValidationError("`to` cannot be before `from`.", "to")
