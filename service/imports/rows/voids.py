"""Leaving out the rows that a log marks as void, and counting them."""

from collections.abc import Iterable, Iterator, Mapping

from service.imports.cells.words import read_void
from service.imports.files.columns import STATUS_FIELDS, Layout
from service.imports.rows.records import Block, Record
from service.refusals import Invalid

_UNMARKED = "The row above is void and gives this wager's hand, so this one may be void too. Give it a status."


class Voids:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._first: int | None = None
        self.rows = 0

    def left_out_of(self, blocks: Iterable[Block]) -> Iterable[Block]:
        return self._standing(blocks) if self._layout.has(*STATUS_FIELDS) else blocks

    def notes(self) -> Iterator[str]:
        if self.rows:
            yield f"Rows marked void, and left out: {self.rows:,}, first at line {self._first}."

    def _standing(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """A hand may be written only beside its first wager. If that row goes, the rows below it still need it."""
        gone: Mapping[str, str] = {}
        hand_is_void = False
        for block in blocks:
            follows = bool(gone) and self._layout.has("number") and block.cells.items() <= gone.items()
            voiding = [_voiding_fields(record) for record in block.records]
            hand_is_void = (follows and hand_is_void) or any("hand_status" in fields for fields in voiding)
            kept = []
            for record, fields in zip(block.records, voiding, strict=True):
                if fields or (hand_is_void and not record.fault):
                    self.rows, self._first = self.rows + 1, self._first or record.line
                    continue
                if follows and not record.statuses and block.cells != gone:
                    record.doubt = _UNMARKED
                kept.append(record)
            if kept:
                yield Block(gone if follows else block.cells, kept)
            if not follows:
                gone = {} if kept else block.cells


def _voiding_fields(record: Record) -> list[str]:
    try:
        return [field for field, cell in record.statuses if read_void(cell, field)]
    except Invalid as refusal:
        record.doubt = refusal.detail
        return []
