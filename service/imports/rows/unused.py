"""Watching the columns that are not read, so that no stake or void in one of them is passed over."""

import re
from collections.abc import Mapping, Sequence

from service.imports.cells.amounts import is_no_stake, size_of
from service.imports.cells.words import bet_in, is_no, is_yes, outcome_in, says_void
from service.imports.faults import quoted
from service.imports.files.columns import POINTS, STAKE_FIELDS, Layout, field_of, recognise
from service.imports.files.lines import Line, squeezed
from service.imports.files.mentions import OF_NO_MONEY, OF_SIDE_BETS, OF_STAKES, OF_SUMS, OF_VOIDS
from service.imports.options import Reading
from service.imports.rows.records import Record
from service.imports.vocabulary import words
from service.refusals import Invalid

# Up to these, a number may as well be a yes, or a hand's total.
_YES, _TOTAL = 1, 9
_ASKS_IF_VALID = words("statuses")["valid_headers"]
_NESTED = ("{", "[")
_FIGURE_OR_ERROR = re.compile(r"[1-9]|^#")


class UnusedColumns:
    """Sorts the columns by their headers, once, and then looks at each line for what those may hold."""

    def __init__(self, layout: Layout, reading: Reading) -> None:
        self._layout = layout
        left_out = {field for field, header in reading.columns.items() if not header}
        headers = _unread(layout, reading, left_out)

        self._remarks = [] if "status" in left_out else list(headers)
        self._void_flags = [place for place in self._remarks if OF_VOIDS.in_header(headers[place])]
        self._valid_flags = [place for place in self._remarks if squeezed(headers[place]) in _ASKS_IF_VALID]

        wants_wagers = layout.has_wagers or left_out.isdisjoint(("bet", "amount"))
        spares = {place for _, place in layout.spares}  # `Spares` watches those.
        self._others = [
            place
            for place, header in headers.items()
            if wants_wagers and place not in spares and not OF_NO_MONEY.in_header(header)
        ]
        self._of_money = [place for place in self._others if OF_STAKES.in_header(headers[place])]
        stakes = _columns_of_stakes(layout, headers) if wants_wagers else []
        self._of_stakes = [(place, field, most) for place, field, most in stakes if field not in left_out]
        self._has_none = not (headers or self._of_stakes)

    def watch(self, line: Line, record: Record) -> None:
        if self._has_none:
            return
        cells = line.cells
        if len(cells) < len(self._layout.headers):
            cells = cells + [""] * len(self._layout.headers)
        if (place := self._void_mark(cells)) is not None and not any(says_void(cell) for _, cell in record.statuses):
            raise self._stop_for_void(line, place)
        if not record.has_wager and (places := self._wager(cells)):
            raise self._stop(line, "seems to have a wager", places)
        for place, field, most in self._of_stakes:
            if size_of(cells[place]) > most:
                raise self._stop(line, "seems to have a stake", {field: place})

    def _void_mark(self, cells: Sequence[str]) -> int | None:
        for place in self._void_flags:
            if not (is_no(cells[place]) or is_no_stake(cells[place])):
                return place
        for place in self._valid_flags:
            if is_no(cells[place]):
                return place
        if OF_VOIDS.in_text(" ".join([cells[place] for place in self._remarks])):
            return next(place for place in self._remarks if OF_VOIDS.in_text(cells[place]))
        return None

    def _wager(self, cells: Sequence[str]) -> dict[str, int]:
        """The places of what looks like a wager, in a row where none was read."""
        bets = [place for place in self._others if bet_in(cells[place])]
        amounts = [place for place in self._of_money if _FIGURE_OR_ERROR.search(cells[place])]
        amounts += [place for place in self._others if _is_nested_wager(cells[place])]
        if not amounts and any(self._may_be_a_bet(cells, place) for place in bets):
            least = 0 if self._layout.has_wagers else _TOTAL
            amounts = [place for place in self._others if size_of(cells[place]) > least]
        if not amounts:
            return {}
        if bets:
            return {"bet": bets[0], "amount": amounts[0]}
        return {_stake_field(self._layout.headers[amounts[0]]) or "amount": amounts[0]}

    def _may_be_a_bet(self, cells: Sequence[str], place: int) -> bool:
        """With no header to go by, a column that only repeats the winner must not pass for the bet."""
        if not self._layout.has("outcome"):
            return True
        return outcome_in(cells[place]) != outcome_in(cells[self._layout.places["outcome"]])

    def _stop_for_void(self, line: Line, place: int) -> Invalid:
        cell = line.cells[place]
        field = "status" if says_void(cell) else "voided"
        mend = None if says_void(cell) or is_yes(cell) else "Give the log a column Status, of settled or void"
        return self._stop(line, "seems to be marked void", {field: place}, mend)

    def _stop(self, line: Line, what: str, places: Mapping[str, int], mend: str | None = None) -> Invalid:
        headers = {field: quoted(self._layout.headers[place]) for field, place in places.items()}
        found = " and ".join(f"{quoted(line.cells[place])} under {headers[field]}" for field, place in places.items())
        if mend is None and any(line.cells[place].startswith(_NESTED) for place in places.values()):
            mend = 'Give each hand one list of "bets", with a "bet" and an "amount" in each'
        elif mend is None:
            mend = "Read it with " + " ".join(f"--map {field}={header}" for field, header in headers.items())
            if used := self._layout.headers_of(*places):
                mend += f" in place of {quoted(used[-1])}, put the two under one header"
        return Invalid(
            "unread_column",
            f"Line {line.number} {what}, which would not be read: {found}. {mend}, or leave it out with "
            f"--ignore {[*headers.values()][-1]}.",
        )


def _unread(layout: Layout, reading: Reading, left_out: set[str]) -> dict[int, str]:
    """The headers, by place, of the columns that are neither read nor left out on purpose."""
    ignored = set(map(squeezed, reading.ignored))
    claimed = recognise(layout.headers, Reading()).places
    taken = {*layout.places.values(), *(claimed[field] for field in left_out if field in claimed)}
    return {
        place: header
        for place, header in enumerate(layout.headers)
        if place not in taken and squeezed(header) not in ignored
    }


def _columns_of_stakes(layout: Layout, unread: Mapping[int, str]) -> list[tuple[int, str, int]]:
    """Each column that may be of one bet's stakes: its place, its field, and the most that is no stake in it."""
    columns = []
    for place, header in unread.items():
        if field := _stake_field(header):
            columns.append((place, field, _YES))
        elif _is_of_another_bet(header, layout):
            columns.append((place, "NAME_bet", 0 if OF_STAKES.in_header(header) else _YES))
    # Beside the cards, Player and Banker are taken for totals, and then nothing else looks at them.
    for header in layout.headers_of(*POINTS):
        if field := _stake_field(header):
            columns.append((layout.headers.index(header), field, _TOTAL))
    return columns


def _stake_field(header: str) -> str | None:
    """The field that a header like "Tie" or "Tie Bet" would be, if its column held stakes."""
    field = f"{bet}_bet" if (bet := bet_in(header)) else field_of(header)
    return field if field in STAKE_FIELDS else None


def _is_of_another_bet(header: str, layout: Layout) -> bool:
    """Like "Side Bet Amount" or "Amount 2". Beside a column for each bet, "Super 6" or "Other Bets" is enough."""
    if OF_SUMS.in_header(header) or OF_NO_MONEY.in_header(header):
        return False
    is_money, is_other = OF_STAKES.in_header(header), OF_SIDE_BETS.in_header(header)
    if layout.has(*STAKE_FIELDS):
        return is_money or is_other
    return is_money and (is_other or header[-1].isdigit())


def _is_nested_wager(cell: str) -> bool:
    """JSON that is nested more deeply than is read comes as one cell."""
    return cell.startswith(_NESTED) and OF_STAKES.in_header(cell) and bool(_FIGURE_OR_ERROR.search(cell))
