"""What every request's schema is made of."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from marshmallow import RAISE, Schema, ValidationError, fields

from service.refusals import Refusal

JsonSchema = Mapping[str, Any]


class Fields(Schema):
    """Loads as `makes`, if that is set. A null counts as not sent, unless `keeps_nulls`."""

    makes: ClassVar[Callable[..., Any] | None] = None
    keeps_nulls: ClassVar[bool] = False

    error_messages = {"type": "Send an object."}  # noqa: RUF012

    class Meta:
        unknown = RAISE

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        known = ", ".join(field.data_key or name for name, field in self.load_fields.items())
        self.error_messages["unknown"] = f"There is no such field or filter here. This takes {known or 'none'}."

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.error_messages["required"] = "This is required."
        field_obj.allow_none = field_obj.allow_none or not (field_obj.required or self.keeps_nulls)

    def load(self, data: Any, **options: Any) -> Any:
        loaded = super().load(data, **options)
        if not self.keeps_nulls:
            loaded = {name: value for name, value in loaded.items() if value is not None}
        return self.made_of(loaded)

    def made_of(self, loaded: dict[str, Any]) -> Any:
        makes = type(self).makes
        return loaded if makes is None else makes(**loaded)


class Filters(Fields):
    """A query string, which has no nulls."""

    keeps_nulls = True


class Parsed(fields.Field[Any]):
    """A field that one function reads. The function's ValueError is the message."""

    def __init__(self, parse: Callable[[Any], Any], json_schema: JsonSchema, about: str = "", **options: Any) -> None:
        super().__init__(**options)
        self.parse = parse
        self.json_schema = {**json_schema, "description": about} if about else json_schema

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        try:
            return self.parse(value)
        except (ValueError, Refusal) as error:
            raise ValidationError(str(error)) from None


class Many(fields.List[Any]):
    """A list, as a tuple. One that is too long is refused before any of it is read."""

    def __init__(self, inner: fields.Field[Any], most: int, least: int = 0, **options: Any) -> None:
        super().__init__(inner, metadata={"minItems": least, "maxItems": most}, **options)
        self._lengths = range(least, most + 1)

    def items_of(self, value: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError("Send a list.")
        if len(value) not in self._lengths:
            raise ValidationError(f"Send from {self._lengths[0]} to {self._lengths[-1]} items, not {len(value)}.")
        return value

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        return tuple(super()._deserialize(self.items_of(value), attr, data, **kwargs))
