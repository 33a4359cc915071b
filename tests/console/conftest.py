import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.console.device import PATIENCE_MS, using
from tests.console.network import Network, serving

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = ["--disable-gpu", "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton"]


# Not for the session: Playwright holds the thread's event loop for as long as it runs, and other tests need it.
@pytest.fixture(scope="package")
def browser():
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        stop = pytest.fail if os.environ.get("PITBOOK_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("The console's tests need Chromium on PATH. On Debian: apt-get install chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=_FLAGS) as launched:
        yield launched


@pytest.fixture(scope="package")
def site():
    network = Network()
    with serving(network) as address:
        yield network, address


@pytest.fixture
def network(site, casino):
    """The way to this test's books, in working order."""
    with site[0].leading_to(casino.app) as connected:
        yield connected


@pytest.fixture(scope="package")
def profile(browser, site):
    """Tests share it for its cache of the console's files, since loading those is most of a test's time."""
    with browser.new_context(base_url=site[1], service_workers="block") as context:
        yield context


@pytest.fixture
def device(profile, site, casino, network):
    """A browser with nothing stored. The test fails if a page logs an error that it did not ask for."""
    with using(profile, site[1], casino) as opened:
        yield opened


@pytest.fixture
def new_device(browser, site, casino, network):
    """The same in a profile of its own, which may have a service worker or a clock of its own."""
    with browser.new_context(base_url=site[1]) as context, using(context, site[1], casino) as opened:
        yield opened
