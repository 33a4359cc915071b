from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st
from marshmallow import ValidationError

from service.api.requests.schemas import Fields, Frequent
from service.api.resources.floor.hands import HandRequest
from tests.casino import TIE, at, openapi

ANYTHING = st.sampled_from([None, 0, 7, True, "", "7", "KH", Decimal("1.5"), [], [None], {}, {"total": 7, "count": 2}])


def objects(sound):
    """Objects that are mostly sound, with now and then a stray field or value."""
    fields = {name: st.one_of(values, values, values, ANYTHING) for name, values in sound.items()}
    return st.fixed_dictionaries({}, optional=fields) | st.fixed_dictionaries({"stray": ANYTHING})


WAGERS = objects({"patron": st.just("P1"), "bet": st.just("tie"), "amount": st.just("5"), "banco": st.booleans()})
HANDS = objects({"at": st.just(at()), "player": st.just(TIE["player"]), "wagers": st.lists(WAGERS, max_size=2)})


def outcome(load, body):
    try:
        return load(body)
    except ValidationError as error:
        return error.messages


@settings(max_examples=400)
@given(HANDS)
def test_the_short_way_through_a_schema_reads_what_marshmallow_reads(body):
    schema = HandRequest()
    short = outcome(schema.load, body)
    original, Frequent.load = Frequent.load, Fields.load
    try:
        assert short == outcome(schema.load, body)
    finally:
        Frequent.load = original


def test_no_frequent_schema_has_a_check_that_the_short_way_would_skip():
    openapi()  # Declares every schema.
    pending = Frequent.__subclasses__()
    assert pending
    while pending:
        schema = pending.pop()
        pending += schema.__subclasses__()
        assert not any(schema._hooks.values()), schema
        for field in schema().fields.values():
            assert not any([field.validators, field.data_key, field.load_default, field.post_load]), (schema, field)
