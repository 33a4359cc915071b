import psycopg
import pytest
import redis


def ask(url, query):
    with psycopg.connect(url) as connection:
        return connection.execute(query).fetchone()


def test_commits_are_durable_and_text_is_utf8(servers):
    names = ["fsync", "synchronous_commit", "full_page_writes", "data_checksums", "server_encoding"]
    values = [ask(servers.service_url("pitbook"), f"SHOW {name}")[0] for name in names]
    assert values == ["on", "on", "on", "on", "UTF8"]


def test_the_service_role_has_no_powers_of_its_own(servers):
    query = "SELECT rolsuper, rolcreatedb, rolcreaterole FROM pg_roles WHERE rolname = current_user"
    assert ask(servers.service_url("pitbook"), query) == (False, False, False)


def test_neither_server_answers_without_its_password(servers):
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(servers.owner_url("pitbook"), password="guess")
    address = servers.redis_url.split("@")[1]
    with redis.Redis.from_url(f"redis://{address}") as client, pytest.raises(redis.AuthenticationError):
        client.ping()


def test_killed_servers_come_back_at_the_same_address_with_what_was_committed(own_servers):
    url = own_servers.owner_url("pitbook")
    with psycopg.connect(url) as connection:
        connection.execute("CREATE TABLE kept AS SELECT 7 AS n")

    for server in (own_servers.postgres, own_servers.redis):
        server.kill()
        assert server.pid is None
        server.start()

    assert ask(url, "SELECT n FROM kept") == (7,)
    with redis.Redis.from_url(own_servers.redis_url) as client:
        assert client.ping()
