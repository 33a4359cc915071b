"""Setting text and tables on A4 pages, in fonts that the file carries with it."""

from collections.abc import Sequence
from textwrap import wrap

from fpdf import FPDF, Align, XPos, YPos

from service.reports.forms.layout import Exhibit
from service.reports.forms.pdf.fonts import BOLD, REGULAR, Lettering

Colour = tuple[int, int, int]
INK: Colour = (24, 33, 47)
MUTED: Colour = (96, 106, 120)
RULE: Colour = (205, 211, 219)
WASH: Colour = (243, 245, 248)
ACCENT: Colour = (20, 72, 124)

MARGIN = 42
_BODY, _FALLBACK = "body", "fallback"
_TABLE_SIZE = 8.0
_GUTTER = 14
_LETTERS_A_CELL, _LETTERS_A_HEADING = 28, 14
_KEPT_WHOLE = 30  # A table of up to this many lines is not split over two pages.


class Paper(FPDF):
    def __init__(self, caption: str, running_foot: str, lettering: Lettering) -> None:
        super().__init__(unit="pt", format="A4")
        self._running_foot = running_foot
        self._spellings = lettering.spellings
        self.alias_nb_pages("")  # Or a patron named {nb} would become the number of pages.
        self.add_font(_BODY, "", REGULAR)
        self.add_font(_BODY, "B", BOLD)
        if lettering.fallback:
            self.add_font(_FALLBACK, "", lettering.fallback)
            self.set_fallback_fonts([_FALLBACK], exact_match=False)
        self.set_title(caption)
        self.set_creator("Pitbook")
        self.set_margins(MARGIN, MARGIN)
        self.set_auto_page_break(True, MARGIN + 10)
        self.c_margin = 0

    def footer(self) -> None:
        self.pen(7, MUTED)
        self.put(MARGIN, self.h - MARGIN + 4, self._running_foot)
        self.put(MARGIN, self.h - MARGIN + 4, f"Page {self.page_no()}", self.epw, Align.R)

    def pen(self, size: float, colour: Colour = INK, *, bold: bool = False) -> None:
        self.set_font(_BODY, "B" if bold else "", size)
        self.set_text_color(colour)

    def put(self, x: float, y: float, text: str, width: float = 0, align: Align = Align.L) -> None:
        """One line, with its top at `y`. It leaves the place of the next paragraph as it is."""
        if text.isascii():  # Nearly all is, and this is many times faster than a cell.
            slack = 0 if align is Align.L else width - self.get_string_width(text)
            self.text(x + (slack / 2 if align is Align.C else slack), y + 0.8 * self.font_size, text)
            return
        place = self.x, self.y
        self.set_xy(x, y)
        self.cell(width or None, text=self._printable(text), align=align)
        self.set_xy(*place)

    def paragraph(self, text: str, size: float = 9, colour: Colour = INK, *, bold: bool = False) -> None:
        self.pen(size, colour, bold=bold)
        self.multi_cell(0, size * 1.4, self._printable(text), align=Align.L, new_x=XPos.LMARGIN, new_y=YPos.NEXT)

    def heading(self, title: str, room: float) -> None:
        """A section's title, on a page that has `room` for what follows it."""
        self.ln(14)
        if self.will_page_break(room + 20):
            self.add_page()
        self.paragraph(title, 11, ACCENT, bold=True)
        self.ln(3)

    def exhibit(self, exhibit: Exhibit) -> None:
        header = [wrap(text, _LETTERS_A_HEADING) for text in exhibit.header]
        lines = [[_folded(text) for text in line] for line in exhibit.lines]
        size, widths = self._fit([header, *lines])
        heights = [size * (1.25 * max(map(len, line)) + 0.45) for line in (header, *lines)]
        room = sum(heights if len(lines) <= _KEPT_WHOLE else heights[:5])
        if exhibit.title:
            self.heading(exhibit.title, room + 12 * len(exhibit.notes))
        for index, (line, height) in enumerate(zip(lines, heights[1:], strict=True)):
            if self.will_page_break(height):
                self.add_page()
            if index == 0 or self.y == self.t_margin:
                self.pen(size, MUTED, bold=True)
                self._line(header, exhibit.numeric, widths, heights[0], at_bottom=True)
                self.rule(INK)
                self.pen(size)
            if index % 2:
                self.set_fill_color(WASH)
                self.rect(MARGIN, self.y, self.epw, height, "F")
            self._line(line, exhibit.numeric, widths, height)
        self.rule()
        self.ln(3)
        for note in exhibit.notes:
            self.paragraph(note, 7.5, MUTED)

    def rule(self, colour: Colour = RULE) -> None:
        self.set_draw_color(colour)
        self.set_line_width(0.5)
        self.line(MARGIN, self.y, MARGIN + self.epw, self.y)

    def _fit(self, lines: Sequence[Sequence[list[str]]]) -> tuple[float, list[float]]:
        """The type's size and the columns' widths. A figure is never cut short: the type shrinks instead."""
        self.pen(_TABLE_SIZE, bold=True)
        needed = [
            max(map(self._width, {text for cell in column for text in cell}), default=0) + _GUTTER
            for column in zip(*lines, strict=True)
        ]
        scale = min(1, self.epw / sum(needed))
        spare = (self.epw - scale * sum(needed)) / len(needed)
        return _TABLE_SIZE * scale, [width * scale + spare for width in needed]

    def _width(self, text: str) -> float:
        return self.get_string_width(self._printable(text))

    def _line(
        self,
        cells: Sequence[list[str]],
        numeric: Sequence[bool],
        widths: Sequence[float],
        height: float,
        *,
        at_bottom: bool = False,
    ) -> None:
        x, depth = float(MARGIN), max(map(len, cells))
        for index, (texts, right, width) in enumerate(zip(cells, numeric, widths, strict=True)):
            # Words that follow a figure would otherwise run into it.
            indent = self.font_size if index and numeric[index - 1] and not right else 0
            for down, text in enumerate(texts, start=depth - len(texts) if at_bottom else 0):
                y = self.y + self.font_size * (0.35 + 1.25 * down)
                self.put(x + 3 + indent, y, text, width - 6, Align.R if right else Align.L)
            x += width
        self.ln(height)

    def _printable(self, text: str) -> str:
        return " ".join(text.split()).translate(self._spellings)


def _folded(text: str) -> list[str]:
    return wrap(text, _LETTERS_A_CELL) if len(text) > _LETTERS_A_CELL else [text]
