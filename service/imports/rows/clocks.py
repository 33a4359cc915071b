"""The hour that happens twice when the clocks go back."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby, pairwise
from typing import Any

from service.books.calendar import zone
from service.imports.rows.parts import RowGroup
from service.imports.spool import Spool, pack, unpack
from service.imports.tables import Tables

_DAY_S = 86_400


def settle_repeated_times(spool: Spool, tables: Tables) -> None:
    """Give each row in a repeated hour the moment that the order of the rows shows, or else reject it."""
    spool.run(
        "CREATE TEMP TABLE repeated AS SELECT line, table_id, shoe, number, wall FROM parts WHERE wall IS NOT NULL"
    )
    found = spool.rows(f"SELECT * FROM repeated ORDER BY table_id, round(wall / {_DAY_S}), line")
    for (table, _), group in groupby(found, key=lambda row: (row.table_id, round(row.wall / _DAY_S))):
        rows, timezone = list(group), tables[table].setup.calendar.timezone
        turn = _turn(rows)
        in_order = turn is not None and _runs_forward(spool, rows, timezone)
        for index, row in enumerate(rows):
            _settle(spool, row.line, timezone, int(index >= turn) if turn and in_order else None)


def _turn(rows: Sequence[Any]) -> int | None:
    """The row at which the clock falls back, if it does so exactly once, and not in the middle of a hand."""
    falls = [index for index, (above, row) in enumerate(pairwise(rows), start=1) if row.wall < above.wall]
    if len(falls) != 1:
        return None
    before = {(row.shoe, row.number) for row in rows[: falls[0]] if row.number}
    return None if any((row.shoe, row.number) in before for row in rows[falls[0] :]) else falls[0]


def _runs_forward(spool: Spool, rows: Sequence[Any], timezone: str) -> bool:
    """In a log with the newest row first, or in no order, a fall shows nothing."""
    near = "SELECT at FROM parts WHERE table_id = :table AND at IS NOT NULL AND line {} :line ORDER BY line {} LIMIT 1"
    above = spool.row(near.format("<", "DESC"), table=rows[0].table_id, line=rows[0].line)
    below = spool.row(near.format(">", "ASC"), table=rows[0].table_id, line=rows[-1].line)
    moment = datetime.fromtimestamp(rows[0].wall, UTC).replace(tzinfo=zone(timezone)).timestamp()
    return (above is None or above.at < moment) and (below is None or below.at > moment)


def _settle(spool: Spool, line: int, timezone: str, fold: int | None) -> None:
    part = unpack(spool.row("SELECT body FROM parts WHERE line = :line", line=line).body, RowGroup)
    assert part.at is not None
    first, second = (part.at.replace(tzinfo=zone(timezone), fold=each) for each in (0, 1))
    if fold is None:
        part.reject(
            "repeated_time",
            f"{part.at} happened twice in {timezone}, and the order of the rows does not show which is meant. "
            f"Write it as {first} or {second}.",
        )
    part.at = (second if fold else first).astimezone(UTC)
    settled = {"at": part.at.timestamp(), "body": pack(part), "line": line}
    spool.run("UPDATE parts SET at = :at, body = :body WHERE line = :line", **settled)
