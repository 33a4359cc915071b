"""A table's shoes, with their figures and hands."""

from collections.abc import Sequence

from service.books.documents import Document
from service.books.shoe import Shoe
from service.books.table import Table
from service.floor.entries import shown
from service.money import nearest
from service.refusals import NotFound
from service.reports.figures import PLAY_FIGURES, Figures, cells
from service.reports.sheets import Column, Kind, row_document, text
from service.reports.tally import expected_win, play_of
from service.store.database import Database, Session
from service.store.pages import MAX_LIMIT, Page, page
from service.store.tables import StoredShelf, load_table

COLUMNS = (text("table"), Column("shoe", "Shoe", Kind.COUNT), Column("opened_at", "Opened", Kind.TIME))


def list_shoes(database: Database, table_id: str, after: int, limit: int) -> Page[Document]:
    with database.snapshot() as session:
        table = load_table(session, table_id).table
        shoes = StoredShelf(session, table.setup, Shoe).page(after, limit + 1)
        return page(_described(session, table, shoes), limit, lambda shoe: (shoe["shoe"],))


def read_shoe(database: Database, table_id: str, number: int) -> Document:
    """`hands` has the first thousand, which is many times what a real shoe deals."""
    with database.snapshot() as session:
        table = load_table(session, table_id).table
        hands = session.rows("shoe_hands", table=table_id, shoe=find_shoe(table, number).number, limit=MAX_LIMIT)
        return _described(session, table, [table.shoes[number]])[0] | {"hands": [shown(row.text) for row in hands]}


def find_shoe(table: Table, number: int) -> Shoe:
    shoe = table.shoes.find(number)
    if shoe is None:
        raise NotFound("unknown_shoe", f"This table has no shoe {number}; it has had {table.shoes.count}.")
    return shoe


def _described(session: Session, table: Table, shoes: Sequence[Shoe]) -> list[Document]:
    within = {"table": table.setup.table, "shoes": [shoe.number for shoe in shoes]}
    plays = {row.shoe: play_of(row._asdict()) for row in session.rows("shoe_figures", **within)}
    wagers = session.rows("shoe_wagers", **within)
    described = []
    for shoe in shoes:
        actions = [(row.rules_version, row.bet, row.action) for row in wagers if row.shoe == shoe.number]
        expected = nearest(expected_win(actions, lambda version: table.rules[version].rules))
        figures = Figures(plays[shoe.number], theoretical_win=expected) if shoe.number in plays else Figures()
        place = row_document({"table": table.setup.table, "shoe": shoe.number, "opened_at": shoe.starts_at})
        described.append(place | {"figures": row_document(cells(figures, table.setup.currency, PLAY_FIGURES))})
    return described
