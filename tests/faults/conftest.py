import pytest

from tests.faults.production import deployed


@pytest.fixture
def production(own_servers, tmp_path):
    """Installed on servers of this test's own, with no program running yet."""
    with deployed(own_servers, tmp_path) as production:
        production.install()
        yield production
