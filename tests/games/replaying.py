"""Deciding a table's stored journal again."""

from service.books.entry import Link
from service.books.format import chain
from service.books.replay import Replay
from service.books.table.state import Table
from service.store.books import load_table


def assert_replays(database, name):
    """Each entry comes out again to the byte, and they leave the table as it is stored."""
    with database.session() as session:
        rows = session.rows("journal_page", table=name, after=0, limit=None)
        stored = load_table(session, name).book
    currency = stored.setup.currency
    replay = Replay(Table(stored.setup))
    for row in rows:
        entry = chain.read(row.text, stored.setup)
        assert chain.link(replay.expected(entry), currency).text == row.text
        replay.advance(Link(entry, row.text, chain.digest(row.text)))
    assert replay.book.head == stored.head
