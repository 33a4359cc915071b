"""Requests made up from the OpenAPI document, valid and not, against books that have something at every id.

`make bad-requests` goes on with other seeds until a given number have been refused.
"""

import os
from collections import Counter
from itertools import count
from uuid import uuid4

import schemathesis
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from service.books.actors import Role
from tests.alerts.raising import raise_an_alert
from tests.casino import openapi
from tests.compatibility.golden_play import DAY, play

EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", 10))
BAD_REQUESTS, SEED = int(os.environ.get("BAD_REQUESTS", 0)), int(os.environ.get("BAD_REQUESTS_SEED", 1))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
WAYS_IN = {"POST /v1/sessions", "POST /v1/first-administrator"}
REAL_IDS = {
    "property": ["lv"],
    "table": ["BAC-1", "CHEMIN-1", "MINI-1", "BANQUE-1"],
    "patron": ["P1", "张伟"],
    "name": ["terminal", "d17"],
    "currency": ["USD"],
    "trip": ["T1", "T2"],
    "seq": range(1, 30),
    "webhook": [1],
    "alert": [1],
    "group": ["all"],
    "shoe": [1, 2],
    "shift": [1, 2],
    "day": [DAY],
    "month": ["2026-07", "2026-08"],
    "quarter": ["2026-Q3"],
    "year": ["2026"],
}


def with_real_ids(data, given_values):
    return {
        name: data.draw(st.sampled_from(REAL_IDS[name])) if name in ("property", "table", "patron") else value
        for name, value in given_values.items()
    }


def near_the_example(data, operation, body):
    """A body that is all made up seldom gets as far as the books, so put a few of its fields into a sound one."""
    example = operation.definition.raw["requestBody"]["content"]["application/json"]["example"]
    return example | {name: body[name] for name in data.draw(st.sets(st.sampled_from(sorted(body)), max_size=2))}


def answers_of(operation, casino, run):
    """The statuses that the operation gave."""
    statuses, real_path = [], {each.name: st.sampled_from(REAL_IDS[each.name]) for each in operation.path_parameters}
    cases = st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))

    @seed(f"{SEED} {run} {operation.label}")
    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(cases, st.fixed_dictionaries(real_path), st.data())
    def try_out(case, path, data):
        case.path_parameters = path
        if isinstance(case.query, dict):
            case.query = with_real_ids(data, case.query)
        if case.body and isinstance(case.body, dict) and data.draw(st.booleans()):
            case.body = near_the_example(data, operation, case.body)
        headers = {"Authorization": f"Bearer {casino.key('everything')}", "Idempotency-Key": uuid4().hex}
        response = case.call(app=casino.app, headers=headers, buffered=True)  # Which closes a streamed file.
        case.validate_response(response, checks=CHECKS)
        statuses.append(response.status_code)

    try_out()
    return statuses


def test_no_request_gets_a_500_or_an_answer_that_breaks_the_document(api, capsys):
    play(api)
    raise_an_alert(api)
    api.add_person("d17", "terminal")
    api.post("/v1/groups", {"id": "all", "currency": "USD", "properties": ["lv"]}, "admin")
    api.key("everything", list(Role))
    config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})
    schema = schemathesis.openapi.from_dict(openapi(), config=config)
    schema.app = api.app
    operations = [result.ok() for result in schema.get_all_operations()]
    statuses = {operation.label: answers_of(operation, api, 0) for operation in operations}
    assert all(statuses.values())
    assert {label for label, found in statuses.items() if 401 in found} <= WAYS_IN
    # Most requests must get past the door, or the run has shown nothing.
    succeeded = [label for label, found in statuses.items() if min(found) < 300]
    assert len(succeeded) > len(operations) / 2

    seen, runs = Counter(status for found in statuses.values() for status in found), count(1)
    while (refused := sum(times for status, times in seen.items() if status >= 400)) < BAD_REQUESTS:
        run = next(runs)
        seen.update(status for operation in operations for status in answers_of(operation, api, run))
    if BAD_REQUESTS:
        with capsys.disabled():
            print(f"\nSeed {SEED}: {refused} of {seen.total()} refused, {dict(sorted(seen.items()))}")  # noqa: T201
