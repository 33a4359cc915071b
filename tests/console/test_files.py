"""How the console is served. These need no browser."""

import pytest


@pytest.mark.parametrize(
    ("path", "media_type"),
    [("/", "text/html"), ("/console/main.js", "text/javascript"), ("/service-worker.js", "text/javascript")],
)
def test_files_need_no_key_and_may_load_nothing_inline_or_from_elsewhere(api, path, media_type):
    response = api.send("GET", path, None)
    assert (response.status_code, response.mimetype) == (200, media_type)
    policy = dict(rule.split(" ", 1) for rule in response.headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert {sources for name, sources in policy.items() if name.endswith("-src")} == {"'none'", "'self'"}
    assert response.cache_control.no_cache  # Or an upgrade would run old modules beside new ones.


@pytest.mark.parametrize("path", ["/console/__init__.py", "/console/missing.js", "/console/../api/app.py", "/console/"])
def test_only_the_consoles_own_files_are_served(api, path):
    assert api.send("GET", path, None).status_code == 404


def test_the_policy_does_not_reach_the_api_docs_which_have_an_inline_script(api):
    response = api.send("GET", "/docs", None)
    assert response.status_code == 200
    assert "trusted-types" not in response.headers.get("Content-Security-Policy", "")
