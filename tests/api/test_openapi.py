import re

from openapi_spec_validator import validate

from tests.casino import openapi


def test_the_document_is_valid_openapi_3_1():
    assert openapi()["openapi"].startswith("3.1")
    validate(openapi())


def test_every_body_has_an_example_that_its_schema_takes(casino):
    for path, item in openapi()["paths"].items():
        for method in ("post", "patch"):
            if body := item.get(method, {}).get("requestBody"):
                url = re.sub(r"\{(\w+)\}", lambda name: {"table": "BAC-1", "property": "lv"}.get(name[1], "1"), path)
                by = next((scheme["key"][0] for scheme in item[method]["security"]), None)
                answer = casino.send(method.upper(), url, by, json=body["content"]["application/json"]["example"])
                assert answer.json.get("code") not in ("invalid_request", "internal_error"), path


def test_the_docs_page_loads_nothing_from_outside(api):
    page = api.send("GET", "/docs", None).text
    links = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert links
    assert all(link.startswith("/") and api.send("GET", link, None).status_code == 200 for link in links)
    assert "//" not in page
