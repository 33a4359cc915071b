"""What the players at a table are shown: its limits and its roads, and no patron, stake or win."""

from collections import Counter
from dataclasses import dataclass

from service.books.actors import Actor
from service.floor.state import table_state
from service.games.banked.hands import Tableau
from service.games.drawing import Outcome
from service.games.roads import Roads, roads
from service.games.rules import Game, Rules
from service.reports.tables.shoes import shoe_roads
from service.store.books import list_tables
from service.store.database import Database
from service.store.pages import Page, page


@dataclass(frozen=True, slots=True)
class Score:
    """The shoe so far. Banque has one for each `tableau`, and any other game just one, whose `tableau` is null."""

    tableau: Tableau | None
    player: int
    banker: int
    tie: int
    roads: Roads


@dataclass(frozen=True, slots=True)
class Board:
    table: str
    name: str | None
    game: Game
    currency: str
    digits: int
    rules: Rules
    shoe: int | None
    scores: tuple[Score, ...]


@dataclass(frozen=True, slots=True)
class BoardListed:
    table: str
    property: str
    game: Game


def read_board(database: Database, table: str) -> Board:
    state = table_state(database, table)
    tableaux = (Tableau.RIGHT, Tableau.LEFT) if state.game is Game.BACCARAT_BANQUE else (None,)
    scores = tuple(
        _score(tableau, shoe_roads(database, table, state.shoe, tableau) if state.shoe else roads([]))
        for tableau in tableaux
    )
    return Board(state.id, state.name, state.game, state.currency, state.digits, state.rules, state.shoe, scores)


def _score(tableau: Tableau | None, drawn: Roads) -> Score:
    won = Counter(bead.outcome for bead in drawn.bead_plate)
    return Score(tableau, won[Outcome.PLAYER], won[Outcome.BANKER], won[Outcome.TIE], drawn)


def list_boards(database: Database, actor: Actor, after: str, limit: int) -> Page[BoardListed]:
    with database.session() as session:
        setups = [cutoff.setup for cutoff in list_tables(session, None, actor.tables, after, limit + 1)]
    boards = [BoardListed(setup.table, setup.property, setup.game) for setup in setups]
    return page(boards, limit, lambda board: (board.table,))
