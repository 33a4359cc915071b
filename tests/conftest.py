import gc
from itertools import count

import psycopg
import pytest
from hypothesis import HealthCheck, settings

from service.seals.signing import generate_key
from service.store.database import Database
from service.store.migrations import migrate
from tests.casino import Casino
from tests.emptying import empty

pytest_plugins = ["tests.servers"]
pytest.register_assert_rewrite("tests.books.ledger", "tests.books.cage_ledger")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

_numbers = count(1)


def pytest_collection_finish():
    """Otherwise the collector walks all that was imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def signing_key_file(tmp_path_factory):
    """The key that seals whatever a test closes or locks."""
    path = tmp_path_factory.mktemp("keys") / "signing-key.pem"
    generate_key(path)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PITBOOK_SIGNING_KEY_FILE", str(path))
        yield path


@pytest.fixture(scope="session")
def migrated(servers):
    servers.create_database("migrated")
    migrate(servers.owner_url("migrated"), servers.service_role)
    return "migrated"


@pytest.fixture(scope="session")
def template(migrated):
    """The database that a test's books start as. A module may put another in its place."""
    return migrated


@pytest.fixture(scope="session")
def reused(servers, migrated):
    """The owner's connection to the database that most tests take in turn."""
    servers.create_database("reused", migrated)
    with psycopg.connect(servers.owner_url("reused"), autocommit=True) as connection:
        yield connection


@pytest.fixture
def database_name(request, servers, migrated, template, reused):
    """A test that has the `owner` can change more than rows, so it gets a copy that no other will use."""
    if template != migrated or "owner" in request.fixturenames or request.node.get_closest_marker("own_database"):
        name = f"test_{next(_numbers)}"
        servers.create_database(name, template)
        yield name
        servers.drop_database(name)
    else:
        empty(reused)
        yield reused.info.dbname


@pytest.fixture
def database(servers, database_name):
    """Empty books of this test's own, reached as the service's role."""
    with Database(servers.service_url(database_name)) as opened:
        yield opened


@pytest.fixture
def owner(servers, database_name):
    """A plain connection as the database's owner."""
    with psycopg.connect(servers.owner_url(database_name), autocommit=True) as connection:
        yield connection


@pytest.fixture
def environment(servers, database_name, signing_key_file):
    """The settings that point a `pitbook` command at this test's books."""
    return {
        "PITBOOK_DATABASE_URL": servers.service_url(database_name),
        "PITBOOK_OWNER_DATABASE_URL": servers.owner_url(database_name),
        "PITBOOK_REDIS_URL": servers.redis_url,
        "PITBOOK_SIGNING_KEY_FILE": str(signing_key_file),
    }


@pytest.fixture
def api(database):
    """The API over empty books, with a key for each role."""
    return Casino(database)


@pytest.fixture
def casino(api):
    """The same, with property `lv` and its table `BAC-1`, which keeps commission on tabs."""
    api.add_property()
    api.add_table("BAC-1", commission={"method": "tab"})
    return api
