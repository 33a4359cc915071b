"""A table's shoes, with their figures, hands and roads."""

from collections.abc import Sequence

import msgspec

from service.books.format.documents import Document
from service.books.table.shoe import Shoe
from service.books.table.state import Table
from service.floor.entries import shown_with_corrections
from service.games.banked.hands import Tableau
from service.games.drawing import Outcome
from service.games.roads import Roads, roads
from service.games.rules import Game
from service.money import nearest
from service.refusals import Invalid, NotFound
from service.reports.days.tally import expected_win, play_of
from service.reports.figures import PLAY_FIGURES, Figures, cells
from service.reports.sheets import CellType, Column, row_document, text
from service.store.books import load_table
from service.store.database import Database, Session
from service.store.history import StoredShelf
from service.store.pages import MAX_LIMIT, Page, page

COLUMNS = (text("table"), Column("shoe", "Shoe", CellType.COUNT), Column("opened_at", "Opened", CellType.TIME))


def list_shoes(database: Database, table_id: str, after: int, limit: int) -> Page[Document]:
    with database.snapshot() as session:
        session.plan_by_keys()
        table = load_table(session, table_id).book
        shoes = StoredShelf(session, table.setup, Shoe).page(after, limit + 1)
        return page(_described(session, table, shoes), limit, lambda shoe: (shoe["shoe"],))


def read_shoe(database: Database, table_id: str, number: int) -> Document:
    """`hands` has the first thousand, which is many times what a real shoe deals."""
    with database.snapshot() as session:
        session.plan_by_keys()
        table = load_table(session, table_id).book
        rows = session.rows("shoe_hands", table=table_id, shoe=find_shoe(table, number).number, limit=MAX_LIMIT)
        hands = [shown_with_corrections(row) for row in rows]
        return _described(session, table, [table.shoes[number]])[0] | {"hands": hands}


def shoe_roads(database: Database, table_id: str, number: int, tableau: Tableau | None) -> Roads:
    """In banque each tableau has its own roads, and the right is drawn unless the left is asked for."""
    with database.snapshot() as session:
        session.plan_by_keys()
        table = load_table(session, table_id).book
        banque = table.setup.game is Game.BACCARAT_BANQUE
        if tableau is Tableau.CHEVAL or (tableau and not banque):
            raise Invalid("unknown_tableau", "Only banque has tableaux, and they are right and left.", "/tableau")
        hands = session.rows("shoe_hands", table=table_id, shoe=find_shoe(table, number).number, limit=MAX_LIMIT)
    field = f"{tableau or Tableau.RIGHT}_outcome" if banque else "outcome"
    return roads([Outcome(msgspec.json.decode(row.text)["body"][field]) for row in hands])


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
        actions = [row for row in wagers if row.shoe == shoe.number]
        expected = nearest(expected_win(actions, lambda version: table.rules[version].rules))
        figures = Figures(plays[shoe.number], theoretical_win=expected) if shoe.number in plays else Figures()
        place = row_document({"table": table.setup.table, "shoe": shoe.number, "opened_at": shoe.starts_at})
        described.append(place | {"figures": row_document(cells(figures, table.setup.currency, PLAY_FIGURES))})
    return described
