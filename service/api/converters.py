"""The parts of a path. One that nothing could be named matches no route."""

from werkzeug.routing import BaseConverter, ValidationError

from service.names import clean_path_id


class IdConverter(BaseConverter):
    def to_python(self, value: str) -> str:
        try:
            return clean_path_id(value)
        except ValueError:
            raise ValidationError from None


class NumberConverter(BaseConverter):
    regex = "[0-9]{1,9}"

    def to_python(self, value: str) -> int:
        return int(value)
