"""Finding the table in a budget's file, whichever way it runs, and giving each amount its month and label."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from service.imports.budgets.labels import Said, field_named, figure_named, is_ratio, is_total
from service.imports.cells.amounts import amount_readings
from service.imports.cells.months import month_in
from service.imports.faults import Rejection, quoted
from service.imports.files.lines import Line, squeezed

_MERGED = ("property", "currency", "basis", "year")
"""A blank here repeats the cell above, as a merged cell does."""
_BLANK = re.compile(r"|n/?a|null|none|nan|tb[cd]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class PlacedAmount:
    """One amount with the words that place it, as they are written. `heading` is that of its column."""

    line: int
    heading: str
    amount: str
    month: str = ""
    figure: str = ""
    property: str = ""
    currency: str = ""
    basis: str = ""
    year: str = ""


@dataclass(slots=True)
class BudgetTable:
    """`titles` stand above the table, and `prose` within or below it. `left_out` names what was passed over."""

    entries: list[PlacedAmount] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    rejections: list[Rejection] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Header:
    """`fields` has the columns that say something of a whole row. `amounts` has what each other column says."""

    line: Line
    fields: dict[str, int]
    amounts: Mapping[int, dict[str, str]]


_Heading = Callable[[Line, Mapping[str, str]], _Header | None]


def find_table(lines: Sequence[Line], named: Mapping[str, str]) -> BudgetTable | None:
    """The table starts at the first header that has a sound row below it. A later header starts another part."""
    for heading in (_one_amount_a_row, _months_down, _months_across):
        parts = list(_parts(lines, heading, named))
        while parts and not any(_is_sound(entry, named) for entry in _read([parts[0]], named).entries):
            del parts[0]
        if parts:
            table = _read(parts, named)
            titles = (cell for line in lines if line.number < parts[0][0].line.number for cell in line.cells if cell)
            table.titles[:0] = titles
            return table
    return None


def _is_amount(cell: str) -> bool:
    return bool(amount_readings(str(cell)))


def _is_sound(entry: PlacedAmount, named: Mapping[str, str]) -> bool:
    return bool(_is_month(entry.month) and figure_named(entry.figure, named))


def _is_month(cell: str) -> bool:
    return month_in(cell) is not None or re.fullmatch(r"0?[1-9]|1[0-2]", cell) is not None


def _fields(line: Line, *wanted: str) -> dict[str, int]:
    found = [(field_named(cell), place) for place, cell in enumerate(line.cells)]
    found.sort(key=lambda pair: squeezed(line.cells[pair[1]]) == pair[0])  # A field's own name is the surest.
    return {name: place for name, place in found if name and name in (*wanted, *_MERGED)}


def _one_amount_a_row(line: Line, _named: Mapping[str, str]) -> _Header | None:
    fields = _fields(line, "month", "figure")
    places = [place for place, cell in enumerate(line.cells) if field_named(cell) == "amount"]
    if not places or not {"month", "figure"} <= fields.keys():
        return None
    return _Header(line, fields, {place: {} for place in places})


def _months_down(line: Line, named: Mapping[str, str]) -> _Header | None:
    amounts = {place: {"figure": cell} for place, cell in enumerate(line.cells) if figure_named(cell, named)}
    if not amounts or any(_is_amount(cell) and not is_total(cell) for cell in line.cells):
        return None
    return _Header(line, _fields(line, "month"), amounts)


def _months_across(line: Line, named: Mapping[str, str]) -> _Header | None:
    months = {place: Said.by(cell).rest if not month_in(cell) else cell for place, cell in enumerate(line.cells)}
    amounts = {place: {"month": cell} for place, cell in months.items() if month_in(cell)}
    others = [cell for place, cell in enumerate(line.cells) if place not in amounts]
    if not amounts or any(figure_named(cell, named) or (_is_amount(cell) and not is_total(cell)) for cell in others):
        return None
    return _Header(line, _fields(line), amounts)


def _parts(lines: Sequence[Line], heading: _Heading, named: Mapping[str, str]) -> Iterator[tuple[_Header, list[Line]]]:
    starts = [(index, header) for index, line in enumerate(lines) if (header := heading(line, named))]
    for (start, header), end in zip(starts, [*(index for index, _ in starts[1:]), len(lines)], strict=False):
        rows = list(lines[start + 1 : end])
        # The column of months or of labels often has no heading, or one that is the table's title.
        if heading is _months_across:
            header.fields["figure"] = _column_of(header, rows, lambda cell: figure_named(cell, named))
        elif "month" not in header.fields:
            header.fields["month"] = _column_of(header, rows, month_in)
        if rows and _names_bases(header, rows[0]):
            second = rows.pop(0)
            for place, said in header.amounts.items():
                said["basis"] = second.cells[place]
        yield header, rows


def _names_bases(header: _Header, row: Line) -> bool:
    """Whether this is a second line of the header, which says of each column that it is budget or actual."""
    return all(Said.by(_cell(row, place)).bases for place in header.amounts)


def _column_of(header: _Header, rows: Sequence[Line], knows: Callable[[str], object]) -> int:
    known = Counter(
        place for row in rows for place, cell in enumerate(row.cells) if place not in header.amounts and knows(cell)
    )
    return max(known, key=known.__getitem__, default=-1)


def _read(parts: Sequence[tuple[_Header, Sequence[Line]]], named: Mapping[str, str]) -> BudgetTable:
    table = BudgetTable()
    for header, rows in parts:
        _note_other_columns(table, header, rows)
        above: dict[str, str] = {}
        for row in rows:
            said = {name: _cell(row, place) for name, place in header.fields.items()}
            merged = (*_MERGED, "month") if "figure" in said else _MERGED
            if _holds_figures(table, header, row, said, named):
                above = {name: cell or (above.get(name, "") if name in merged else "") for name, cell in said.items()}
                _add_entries(table, header, row, above)
    return table


def _add_entries(table: BudgetTable, header: _Header, row: Line, said: Mapping[str, str]) -> None:
    for place, more in header.amounts.items():
        heading, amount = header.line.cells[place], _cell(row, place)
        if _BLANK.fullmatch(amount):  # A workbook's #REF! reads as blank too.
            table.left_out.append(f"line {row.number} (no amount under {quoted(heading)})")
        else:
            table.entries.append(PlacedAmount(row.number, heading, amount, **{**said, **more}))


def _cell(row: Line, place: int) -> str:
    return row.cells[place] if 0 <= place < len(row.cells) else ""


def _holds_figures(
    table: BudgetTable, header: _Header, row: Line, said: Mapping[str, str], named: Mapping[str, str]
) -> bool:
    """If it does not, the table is told what the row is instead."""
    month, label = said.get("month", ""), said.get("figure", "")
    known = _is_month(month) or figure_named(label, named)
    if row.fault:
        table.rejections.append(Rejection(row.number, "bad_line", row.fault))
    elif not known and not any(_is_amount(_cell(row, place)) for place in header.amounts):
        table.prose += filter(None, row.cells)
    elif _is_derived(row, said, named):
        table.left_out.append(f"line {row.number} ({next(filter(None, (month, label, *row.cells)))})")
    elif any(_is_amount(cell) for cell in row.cells[_width(header) :]):
        detail = "This row has more cells than the header. If an amount holds the separator, put it in quotes."
        table.rejections.append(Rejection(row.number, "extra_cells", detail))
    else:
        return True
    return False


def _is_derived(row: Line, said: Mapping[str, str], named: Mapping[str, str]) -> bool:
    """Whether this is a row of totals or of ratios, which Pitbook works out for itself."""
    month, label = said.get("month"), said.get("figure")
    if label and not figure_named(label, named) and (is_total(label) or is_ratio(label)):
        return True
    if month:
        return not _is_month(month) and is_total(month)
    words = row.cells if not label else [said.get("property", "")]
    return any(squeezed(cell) in ("total", "totals", "subtotal", "grandtotal") for cell in words)


def _width(header: _Header) -> int:
    return 1 + max([*header.fields.values(), *(place for place, cell in enumerate(header.line.cells) if cell)])


def _note_other_columns(table: BudgetTable, header: _Header, rows: Sequence[Line]) -> None:
    across = "month" not in header.fields
    for place, cell in enumerate(header.line.cells[: _width(header)]):
        filled = [_cell(row, place) for row in rows if _cell(row, place)]
        if place in header.amounts or (cell and is_total(cell) and not filled):
            continue
        if place in header.fields.values() or not filled:
            table.titles += [cell] * bool(cell and field_named(cell) != squeezed(cell))
        elif across and not is_total(cell) and _may_be_a_month(header, place) and any(map(_is_amount, filled)):
            detail = f"The heading {quoted(cell)} is not a month. Write it like 2026-07."
            table.rejections.append(Rejection(header.line.number, "bad_month", detail))
        else:
            table.left_out.append(f"the column {quoted(cell)}" if cell else f"column {place + 1}")


def _may_be_a_month(header: _Header, place: int) -> bool:
    return min(header.amounts) < place < max(header.amounts) or any(map(str.isdigit, header.line.cells[place]))
