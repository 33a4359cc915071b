"""Leaving out the rows that a log marks as void, and counting them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from service.imports.cells.words import read_void
from service.imports.files.columns import STATUS_FIELDS, Layout
from service.imports.rows.records import Block, Record, is_within
from service.refusals import Invalid

_UNMARKED = "The row above is void and gives this wager's hand, so this one may be void too. Give it a status."
_OF_A_VOID_HAND = "Line {} marks this hand as void, and this row does not. Give all its rows one status."


class Voids:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._first: int | None = None
        self._void_hands: dict[frozenset[tuple[str, str]], tuple[int, str]] = {}
        self.rows = 0

    def left_out_of(self, blocks: Iterable[Block]) -> Iterable[Block]:
        if not self._layout.has(*STATUS_FIELDS):
            return blocks
        hands = _runs(blocks) if self._layout.has("number") else _lines(blocks)
        return (block for hand in hands for block in self._standing(hand))

    def doubted(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """For a second pass: a void hand may have more rows elsewhere in the file, which do not say so."""
        for block in blocks:
            if self._void_hands and (void := self._void_hands.get(frozenset(block.cells.items()))):
                line, field = void
                for record in block.records:
                    if field not in dict(record.statuses):
                        record.doubt = _OF_A_VOID_HAND.format(line)
            yield block

    def notes(self) -> Iterator[str]:
        if self.rows:
            yield f"Rows marked void, and left out: {self.rows:,}, first at line {self._first}."

    def _standing(self, hand: Sequence[Block]) -> Iterator[Block]:
        """A hand may be written only beside its first wager. If that row goes, the rows below it still need it."""
        cells, void = hand[0].cells, _void_of_the_hand(hand)
        if void and self._layout.has("number"):
            self._void_hands[frozenset(cells.items())] = void
        has_lost_its_head = False
        for block in hand:
            kept = [record for record in block.records if self._stands(record, void)]
            if block is hand[0]:
                has_lost_its_head = not kept
            elif has_lost_its_head:
                for record in kept:
                    if not record.statuses and block.cells != cells:
                        record.doubt = _UNMARKED
            if kept:
                yield Block({**cells, **block.cells} if has_lost_its_head else block.cells, kept)

    def _stands(self, record: Record, void_of_the_hand: tuple[int, str] | None) -> bool:
        if not _voiding_fields(record):
            if void_of_the_hand is None or record.fault:
                return True
            line, field = void_of_the_hand
            if field in dict(record.statuses):
                record.doubt = _OF_A_VOID_HAND.format(line)
                return True
        self.rows, self._first = self.rows + 1, self._first or record.line
        return False


def _runs(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """Each block, with those below it that say nothing more of their hand."""
    run: list[Block] = []
    for block in blocks:
        if run and not (run[0].cells and is_within(block.cells, run[0].cells)):
            yield run
            run = []
        run.append(block)
    if run:
        yield run


def _lines(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """With no numbers each line is a hand, however like the one above it."""
    for block in blocks:
        for _, records in groupby(block.records, attrgetter("line")):
            yield [Block(block.cells, list(records))]


def _void_of_the_hand(hand: Sequence[Block]) -> tuple[int, str] | None:
    """The line and field that void all of it. A row that is of nobody's wager can speak only of the hand."""
    for block in hand:
        for record in block.records:
            for field in _voiding_fields(record):
                if field == "hand_status" or not (record.has_wager or record.patron or record.seat):
                    return record.line, field
    return None


def _voiding_fields(record: Record) -> list[str]:
    try:
        return [field for field, cell in record.statuses if read_void(cell, field)]
    except Invalid as refusal:
        record.doubt = refusal.detail
        return []
