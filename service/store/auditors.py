"""A database role for auditors, which can read the views in schema `audit` and nothing else."""

import secrets
from urllib.parse import quote, urlencode

from psycopg import errors, sql
from psycopg.conninfo import conninfo_to_dict

from service.refusals import Conflict, Forbidden
from service.store.database import Connection, connect, translated

_GRANTS = """
    GRANT USAGE ON SCHEMA audit TO {role};
    GRANT SELECT ON ALL TABLES IN SCHEMA audit TO {role};
    ALTER DEFAULT PRIVILEGES IN SCHEMA audit GRANT SELECT ON TABLES TO {role};
"""


def admit_auditor(owner_url: str, role: str, *, new_password: bool = False) -> str:
    """Let a role read the views, making it if need be. Returns its address, with the password if one was set."""
    with translated(), connect(owner_url) as connection, connection.transaction():
        exists = bool(connection.execute("SELECT FROM pg_roles WHERE rolname = %s", [role]).rowcount)
        if exists and connection.execute("SELECT WHERE has_table_privilege(%s, 'journal', 'SELECT')", [role]).rowcount:
            raise Conflict("role_too_wide", f"{role!r} already reaches the books themselves. Name a new role.")
        login = quote(role, safe="")
        if new_password or not exists:
            login += ":" + _set_password(connection, role, exists=exists)
        connection.execute(sql.SQL(_GRANTS).format(role=sql.Identifier(role)))
        info = connection.info
        address = f"postgresql://{login}@{quote(info.host, safe='')}:{info.port}/{quote(info.dbname, safe='')}"
        return address + _checks_of_the_server(owner_url)


def _checks_of_the_server(url: str) -> str:
    """The part of an address that says how TLS is checked, without which the auditor would trust any server."""
    given = conninfo_to_dict(url)
    kept = {name: value for name, value in given.items() if name in ("sslmode", "sslrootcert")}
    return f"?{urlencode(sorted(kept.items()), safe='/', quote_via=quote)}" if kept else ""


def _set_password(connection: Connection, role: str, *, exists: bool) -> str:
    password = secrets.token_hex(24)
    # Hashed here, so that the password is in no statement that the server might log.
    hashed = connection.pgconn.encrypt_password(password.encode(), role.encode()).decode()
    statement = sql.SQL("ALTER ROLE {} PASSWORD {}" if exists else "CREATE ROLE {} LOGIN PASSWORD {}")
    try:
        connection.execute(statement.format(sql.Identifier(role), hashed))
    except errors.InsufficientPrivilege:
        raise Forbidden(
            "cannot_manage_roles",
            f"The owner may not manage roles. Have your administrator make the login {role!r}, then run this again.",
        ) from None
    return password
