import pytest
from click.testing import CliRunner

from service.cli.main import main


@pytest.fixture
def pitbook(environment):
    """Runs a command on this test's books. An exception, which a user would see as a traceback, fails the test."""

    def run(*arguments, status=0, typed=None, **settings):
        result = CliRunner().invoke(main, arguments, typed, env=environment | settings, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
