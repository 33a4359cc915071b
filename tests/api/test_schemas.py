from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from marshmallow import ValidationError

from service.api.requests.kinds import ROUTES, request_schema
from service.api.requests.quick import QuickFields
from service.api.requests.schemas import Fields

ANYTHING = st.sampled_from([None, 0, 7, True, "", "7", "KH", Decimal("1.5"), [], [None], {}, {"total": 7, "count": 2}])


def near(sound):
    """The value as it is, or with some part left out, added or spoilt."""
    same = st.just(sound)
    if isinstance(sound, dict):
        members = {name: near(value) for name, value in sound.items()}
        same = st.fixed_dictionaries(members)
        fewer, more = st.fixed_dictionaries({}, optional=members), st.fixed_dictionaries(members | {"stray": ANYTHING})
        return st.sampled_from([same] * 6 + [fewer, more, ANYTHING]).flatmap(lambda chosen: chosen)
    if isinstance(sound, list):
        same = st.tuples(*map(near, sound)).map(list)
    return st.sampled_from([same] * 8 + [ANYTHING]).flatmap(lambda chosen: chosen)


def outcome(schema, body):
    try:
        return schema.load(body)
    except ValidationError as error:
        return error.messages


@pytest.mark.parametrize("kind", ROUTES)
@settings(max_examples=60)
@given(data=st.data())
def test_the_quick_way_through_a_schema_reads_what_marshmallow_reads(kind, data):
    schema = request_schema(kind)
    others = {field.data_key or name: ANYTHING for name, field in schema.fields.items()}
    body = data.draw(near(dict(ROUTES[kind].example)) | st.fixed_dictionaries({}, optional=others))
    quick = outcome(schema, body)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(QuickFields, "load", Fields.load)
        assert quick == outcome(schema, body)


def test_no_quick_schema_has_a_check_that_the_quick_way_would_skip():
    of_routes = {type(request_schema(kind)) for kind in ROUTES}
    assert of_routes <= set(QuickFields.__subclasses__())
    for schema in QuickFields.__subclasses__():
        assert not any(schema._hooks.values()), schema
        for field in schema().fields.values():
            assert not any([field.validators, field.load_default, field.pre_load, field.post_load]), (schema, field)
