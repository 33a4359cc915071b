"""A first pass over a log, for what no single row can tell."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from service.imports.cells.amounts import amount_readings
from service.imports.cells.customs import Poll
from service.imports.cells.times import day_readings, has_short_year, split_time
from service.imports.files.columns import STAKE_FIELDS, STATUS_FIELDS, TIME_FIELDS, Layout
from service.imports.options import DateOrder, DecimalMark, Reading
from service.imports.rows.parts import Precision
from service.imports.rows.records import Block, Record
from service.refusals import Invalid


@dataclass(frozen=True, slots=True)
class Survey:
    """`width` is the most cells that a sound row has, and `narrowest` the fewest that a row with an amount has.

    `cut_line` is a last row that stops short. `short_date` is a date whose year was taken to come last, unasked.
    An idle row names a patron or a seat, and no wager. `learnt` is the reading, with the customs that the rows proved.
    """

    rows: int
    idle_rows: int
    first_idle: int | None
    width: int
    narrowest: int
    cut_line: int | None
    short_date: str | None
    date_order: DateOrder
    decimal_mark: DecimalMark
    precision: Precision
    learnt: Reading


def survey(blocks: Iterable[Block], layout: Layout, reading: Reading) -> Survey:
    dates: Poll[DateOrder] = Poll("ambiguous_date", "Give --date-order dmy or --date-order mdy.")
    marks: Poll[DecimalMark] = Poll("ambiguous_amount", "Give --decimal-mark point or --decimal-mark comma.")
    widths: Counter[int] = Counter()
    precisions = {Precision.DAY}
    times_above = last = first_idle = None
    narrowest, idle_rows = len(layout.headers), 0
    for last in blocks:
        if (times := tuple(map(last.cells.get, TIME_FIELDS))) != times_above:
            precisions.add(_poll_times(dates, last, layout))
            times_above = times
        for record in last.records:
            widths[record.width] += 1
            if record.amount or record.stakes:
                narrowest = min(narrowest, record.width)
                _poll_stakes(marks, record, layout)
            elif not record.bet and (record.patron or record.seat):
                idle_rows, first_idle = idle_rows + 1, first_idle or record.line
            if record.paid:
                marks.count(amount_readings(record.paid), record.line, layout.header("paid"), record.paid)
    return Survey(
        rows=widths.total(),
        idle_rows=idle_rows,
        first_idle=first_idle,
        width=_sound_width(len(layout.headers), widths),
        narrowest=narrowest if narrowest < len(layout.headers) else max(widths, default=0),
        cut_line=last.records[-1].line if last and _is_cut(last.records[-1], widths, layout) else None,
        short_date=None if reading.date_order or last is None else _short_date(last.cells),
        date_order=reading.date_order or dates.result(DateOrder.MDY),
        decimal_mark=reading.decimal_mark or marks.result(DecimalMark.POINT),
        precision=max(precisions, key=list(Precision).index),
        learnt=replace(
            reading, date_order=reading.date_order or dates.proven, decimal_mark=reading.decimal_mark or marks.proven
        ),
    )


def _sound_width(header: int, widths: Counter[int]) -> int:
    """Some programs end every row, but not the header, with a separator."""
    return max(header, max(widths, key=widths.__getitem__, default=0))


def _is_cut(last: Record, widths: Counter[int], layout: Layout) -> bool:
    """Whether the last row alone stops before its wager does, as when a copy of the file was interrupted."""
    needed = max(
        layout.places.get(field, -1) for field in ("bet", "amount", "stake_type", *STAKE_FIELDS, *STATUS_FIELDS)
    )
    return last.width <= needed and len(widths) == 2 and widths[last.width] == 1 and max(widths) > needed


def _short_date(cells: Mapping[str, str]) -> str | None:
    words = (word for field in TIME_FIELDS for word in cells.get(field, "").split())
    return next(filter(has_short_year, words), None)


def _poll_stakes(marks: Poll[DecimalMark], record: Record, layout: Layout) -> None:
    for field, stake in (("amount", record.amount), *record.stakes):
        if stake and not stake.isdigit():  # Figures alone say nothing of the decimal mark.
            marks.count(amount_readings(stake), record.line, layout.header(field), stake)


def _poll_times(dates: Poll[DateOrder], block: Block, layout: Layout) -> Precision:
    precision = Precision.DAY
    for field in TIME_FIELDS:
        if text := block.cells.get(field):
            try:
                day, clock = split_time(text)
            except Invalid:  # Reported with its row, in the second pass.
                continue
            dates.count(day_readings(day), block.records[0].line, layout.header(field), day)
            if clock is not None and precision is not Precision.SECOND:
                precision = Precision.SECOND if clock.second or clock.microsecond else Precision.MINUTE
    return precision
