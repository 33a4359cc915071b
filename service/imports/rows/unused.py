"""Watching the columns that are not read, so that no stake or void in one of them is passed over."""

import re
from decimal import Decimal

from service.imports.cells.amounts import size_of
from service.imports.cells.words import bet_in, outcome_in, says_void
from service.imports.faults import quoted
from service.imports.files.columns import STAKE_FIELDS, Layout, recognise
from service.imports.files.lines import Line, plain, squeezed
from service.imports.options import Reading
from service.imports.rows.records import Record
from service.imports.vocabulary import words
from service.refusals import Invalid

# Up to these, a number may as well be a yes, or a hand's total.
_YES, _TOTAL = Decimal(1), Decimal(9)


def _holds(header: str, listed: list[str]) -> bool:
    """A Latin word must stand by itself. Other scripts put no space between words."""
    parts = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain(header)).casefold())
    return any(word in parts if word.isascii() else word in header for word in listed)


def _stake_field(header: str) -> str | None:
    """The field that a header like "Tie" or "Tie Bet" would be, if its column held stakes."""
    bet = bet_in(header)
    return f"{bet}_bet" if bet else next(iter(recognise([header], Reading()).places.keys() & STAKE_FIELDS), None)


class UnusedColumns:
    """`places` are those that it watches: not what was left out on purpose, nor what `Spares` watches."""

    def __init__(self, layout: Layout, reading: Reading) -> None:
        self._layout = layout
        ignored = set(map(squeezed, reading.ignored))
        left_out = {field for field, header in reading.columns.items() if not header}
        claimed = recognise(layout.headers, Reading()).places
        taken = {*layout.places.values(), *(claimed[field] for field in left_out if field in claimed)}
        headers = {
            place: header
            for place, header in enumerate(layout.headers)
            if place not in taken and squeezed(header) not in ignored
        }
        spares = {place for _, place in layout.spares}
        self.places = list(headers)
        self._wants_voids = "status" not in left_out
        self._wants_wagers = layout.has_wagers or left_out.isdisjoint(("bet", "amount"))
        fields = {place: _stake_field(header) for place, header in headers.items()}
        self._of_a_bet = {place: field for place, field in fields.items() if field and field not in left_out}
        stakes = words("stakes")
        self._of_money = [
            place for place in headers if place not in spares and _holds(headers[place], stakes["headers"])
        ]
        # Beside a column for each bet, another column of money is most likely one more bet.
        own = [place for place in self._of_money if not _holds(headers[place], stakes["derived"])]
        self._of_other_bets = own if layout.has(*STAKE_FIELDS) else [p for p in own if _holds(headers[p], ["side"])]

    def watch(self, line: Line, record: Record) -> None:
        cells = {place: line.cells[place] for place in self.places if place < len(line.cells) and line.cells[place]}
        has_wager = bool(record.bet or record.amount or record.stakes)
        if self._wants_voids and has_wager and not any(says_void(cell) for _, cell in record.statuses):
            for place, cell in cells.items():
                if says_void(cell):
                    raise self._stop(line, "marks its wager as void", status=place)
        if not self._wants_wagers:
            return
        for place, field in self._of_a_bet.items():
            if size_of(cells.get(place, "")) > _YES:
                raise self._stop(line, "seems to have a stake", **{field: place})
        for place in self._of_other_bets:
            if size_of(cells.get(place, "")) and has_wager:
                raise self._stop(line, "seems to have one more stake", NAME_bet=place)
        if not has_wager:
            self._look_for_a_wager(line, cells)

    def _look_for_a_wager(self, line: Line, cells: dict[int, str]) -> None:
        told = self._layout.places.get("outcome", len(line.cells))
        winner = outcome_in(line.cells[told]) if told < len(line.cells) else None
        bets = [place for place, cell in cells.items() if bet_in(cell)]
        amounts = [place for place in self._of_money if size_of(cells.get(place, ""))]
        # With no header to go by, a column that repeats the winner must not pass for the bet.
        if not amounts and winner and any(bet_in(cells[place]) != bet_in(winner) for place in bets):
            amounts = [place for place, cell in cells.items() if place > bets[0] and size_of(cell) > _TOTAL]
        if amounts:
            raise self._stop(line, "seems to have a wager", **({"bet": bets[0]} if bets else {}), amount=amounts[0])

    def _stop(self, line: Line, what: str, **places: int) -> Invalid:
        headers = {field: self._layout.headers[place] for field, place in places.items()}
        found = " and ".join(
            f"{quoted(line.cells[place])} under {quoted(headers[field])}" for field, place in places.items()
        )
        options = " ".join(f"--map {field}={quoted(header)}" for field, header in headers.items())
        mend = f"Read it with {options}"
        if self._layout.has(*places):
            mend = "Give it the same headers as the other rows have"
        return Invalid(
            "unread_column",
            f"Line {line.number} {what}, which would not be read: {found}. {mend}, or leave it out with "
            f"--ignore {quoted(list(headers.values())[-1])}.",
        )
