"""The parts of a path. One that nothing could be named matches no route."""

from werkzeug.routing import BaseConverter, PathConverter, ValidationError

from service.names import sent_id, sent_path_id


class IdConverter(BaseConverter):
    clean = staticmethod(sent_path_id)

    def to_python(self, value: str) -> str:
        try:
            return self.clean(value)
        except ValueError:
            raise ValidationError from None


class PatronConverter(IdConverter):
    """A patron is never registered, so an id may hold anything, a slash too."""

    regex = ".+?"
    part_isolating = False
    weight = PathConverter.weight
    clean = staticmethod(sent_id)


class NumberConverter(BaseConverter):
    regex = "[0-9]{1,9}"

    def to_python(self, value: str) -> int:
        return int(value)


CONVERTERS = {"id": IdConverter, "patron": PatronConverter, "number": NumberConverter}
