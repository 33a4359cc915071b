"""A first pass over a log, for what no single row can tell."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from service.imports.amounts import amount_readings
from service.imports.columns import TIME_FIELDS, Layout
from service.imports.customs import Poll
from service.imports.files import Log, Record
from service.imports.options import DateOrder, DecimalMark, Reading
from service.imports.times import day_readings, has_short_year, split_time
from service.refusals import Invalid


class Precision(StrEnum):
    """How finely a log tells the time. The letters are stored, in idempotency keys."""

    DAY = "d"
    MINUTE = "m"
    SECOND = "s"


@dataclass(frozen=True, slots=True)
class Survey:
    """`width` is the most cells that a sound row has, and `narrowest` the fewest that a row with an amount has.

    `cut_line` is a last row that stops short. `short_date` is a date whose year was taken to come last, unasked.
    """

    rows: int
    width: int
    narrowest: int
    cut_line: int | None
    short_date: str | None
    date_order: DateOrder
    decimal_mark: DecimalMark
    precision: Precision


def survey(log: Log, reading: Reading, tick: Callable[[], None]) -> Survey:
    dates: Poll[DateOrder] = Poll("ambiguous_date", "Give --date-order dmy or --date-order mdy.")
    marks: Poll[DecimalMark] = Poll("ambiguous_amount", "Give --decimal-mark point or --decimal-mark comma.")
    widths: Counter[int] = Counter()
    precisions = {Precision.DAY}
    times_above = last = None
    narrowest = len(log.layout.headers)
    for record in log.records():
        tick()
        widths[record.width] += 1
        last = record
        if record.width < narrowest and "amount" in record.cells:
            narrowest = record.width
        if (times := tuple(map(record.cells.get, TIME_FIELDS))) != times_above:
            precisions.add(_poll_times(dates, record, log.layout))
            times_above = times
        for field in ("amount", "paid"):
            if text := record.cells.get(field):
                marks.count(amount_readings(text), record.line, log.layout.header(field), text)
    return Survey(
        rows=widths.total(),
        width=_sound_width(len(log.layout.headers), widths),
        narrowest=narrowest if narrowest < len(log.layout.headers) else max(widths, default=0),
        cut_line=last.line if last and _is_cut(last, widths, log.layout) else None,
        short_date=None if reading.date_order or last is None else _short_date(last),
        date_order=reading.date_order or dates.result(DateOrder.MDY),
        decimal_mark=reading.decimal_mark or marks.result(DecimalMark.POINT),
        precision=max(precisions, key=list(Precision).index),
    )


def _sound_width(header: int, widths: Counter[int]) -> int:
    """Some programs end every row, but not the header, with a separator."""
    return max(header, max(widths, key=widths.__getitem__, default=0))


def _is_cut(last: Record, widths: Counter[int], layout: Layout) -> bool:
    """Whether the last row alone stops before its bet or amount, as when a copy of the file was interrupted."""
    needed = max(layout.places.get(field, -1) for field in ("bet", "amount"))
    return last.width <= needed and len(widths) == 2 and widths[last.width] == 1 and max(widths) > needed


def _short_date(record: Record) -> str | None:
    cells = (record.cells.get(field, "") for field in TIME_FIELDS)
    return next((word for cell in cells for word in cell.split() if has_short_year(word)), None)


def _poll_times(dates: Poll[DateOrder], record: Record, layout: Layout) -> Precision:
    precision = Precision.DAY
    for field in TIME_FIELDS:
        if text := record.cells.get(field):
            try:
                day, clock = split_time(text)
            except Invalid:  # Reported with its row, in the second pass.
                continue
            dates.count(day_readings(day), record.line, layout.header(field), day)
            if clock is not None and precision is not Precision.SECOND:
                precision = Precision.SECOND if clock.second or clock.microsecond else Precision.MINUTE
    return precision
