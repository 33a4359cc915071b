"""Putting used books back as they were when newly migrated, in far less time than a copy of a database takes."""

import time

from psycopg import sql

_END_OTHER_SESSIONS = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""
_USED_TABLES = """
    SELECT relname, EXISTS (SELECT FROM pg_trigger WHERE tgrelid = pg_class.oid AND tgname = 'append_only')
    FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relname <> 'migrations'
        AND pg_relation_size(oid) > 0
"""
# TRUNCATE makes a new file for every table and index, which is most of what a copy costs.
_DELETE = sql.SQL("DELETE FROM {0}")
_DELETE_APPEND_ONLY = sql.SQL(
    "ALTER TABLE {0} DISABLE TRIGGER append_only; DELETE FROM {0}; ALTER TABLE {0} ENABLE ALWAYS TRIGGER append_only"
)
_RESTART_IDS = "SELECT setval(seqrelid, seqstart, false) FROM pg_sequence"
# VACUUM tells the planner that a table is empty, where a new one is of unknown size.
_FORGET_SIZES = """
    UPDATE pg_class SET reltuples = -1 WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND reltuples >= 0
"""


def empty(owner):
    """`owner` is a connection of the database's owner, on which each statement commits by itself."""
    while owner.execute(_END_OTHER_SESSIONS).rowcount:
        time.sleep(0.002)
    owner.execute("SET session_replication_role = replica")  # Which skips foreign keys, so any order will do.
    for name, append_only in owner.execute(_USED_TABLES).fetchall():
        table = sql.Identifier(name)
        owner.execute((_DELETE_APPEND_ONLY if append_only else _DELETE).format(table))
        owner.execute(sql.SQL("VACUUM {}").format(table))
    owner.execute(_RESTART_IDS)
    owner.execute(_FORGET_SIZES)
