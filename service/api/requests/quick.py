"""Reading a sound request without marshmallow's bookkeeping for errors, which takes a third of a batch's time."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from marshmallow import ValidationError
from marshmallow.fields import Field, Nested

from service.api.requests.schemas import Fields, Many, Parsed
from service.refusals import Refusal

_Read = Callable[[Any], Any]


class QuickFields(Fields):
    """Each value goes straight to its field's reader. If any is refused, marshmallow reads all and names every fault.

    So such a schema can have no defaults, validators or hooks.
    """

    def load(self, data: Any, **options: Any) -> Any:
        try:
            return self.read(data)
        except (ValueError, ValidationError, Refusal):
            return super().load(data, **options)

    def read(self, data: Any) -> Any:
        readers = self._readers
        if not (isinstance(data, dict) and data.keys() <= readers.keys()):
            raise ValueError("not an object of known fields")
        loaded = {}
        for key, value in data.items():
            if value is not None:
                name, read = readers[key]
                loaded[name] = read(value)
        if not loaded.keys() >= self._required:
            raise ValueError("a required field is missing")
        return self.made_of(loaded)

    @cached_property
    def _readers(self) -> dict[str, tuple[str, _Read]]:
        return {field.data_key or name: (name, _reader(field)) for name, field in self.fields.items()}

    @cached_property
    def _required(self) -> set[str]:
        return {name for name, field in self.fields.items() if field.required}


def _reader(field: Field[Any]) -> _Read:
    if isinstance(field, Many):
        read = _reader(field.inner)
        return lambda value: tuple(map(read, field.items_of(value)))
    if isinstance(field, Nested) and isinstance(field.schema, QuickFields):
        return field.schema.read
    return field.parse if isinstance(field, Parsed) else field.deserialize
