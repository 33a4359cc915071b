import pytest

from tests.imports.logs import Importer


@pytest.fixture
def total(tmp_path):
    """A dry run with no database."""
    return Importer(tmp_path, options=["--dry-run"])


@pytest.fixture
def load(tmp_path, environment, casino):
    """An import into BAC-1."""
    return Importer(tmp_path, environment, ["--table", "BAC-1"])
