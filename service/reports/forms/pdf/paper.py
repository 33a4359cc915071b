"""Setting text and tables on A4 pages, in fonts that the file carries with it."""

from collections.abc import Iterator, Sequence

from fpdf import FPDF, Align
from fpdf.line_break import Fragment

from service.reports.forms.layout import Exhibit
from service.reports.forms.pdf.folding import folded
from service.reports.forms.pdf.fonts import Lettering
from service.reports.forms.pdf.runs import Run, runs

Colour = tuple[int, int, int]
INK: Colour = (24, 33, 47)
MUTED: Colour = (96, 106, 120)
RULE: Colour = (205, 211, 219)
WASH: Colour = (243, 245, 248)
ACCENT: Colour = (20, 72, 124)
WARNING: Colour = (168, 42, 30)

_Line = Sequence[list[str]]
"""A table's line, with the text of each cell as it is folded."""

MARGIN = 42
_TABLE_SIZE = 8.5
_GUTTER = 14
_HEADING_WIDTH = 62
_TEXT_WIDTHS = (160, 120, 90, 70, 55)  # Words are folded to the first of these at which their table fits.
_DEEPEST_LINE = 40  # A line that is folded more often than this goes on as another, so that a page can hold it.
_KEPT_WHOLE = 30  # A table of up to this many lines is not split over two pages.


class Paper(FPDF):
    def __init__(self, caption: str, running_foot: tuple[str, str], lettering: Lettering) -> None:
        super().__init__(unit="pt", format="A4")
        self._running_foot = running_foot
        self._lettering = lettering
        self._runs: dict[tuple[str, str], list[tuple[Run, float]]] = {}
        self.alias_nb_pages("")  # Or a patron named {nb} would become the number of pages.
        for font in (lettering.regular, lettering.bold, *lettering.fallbacks):
            self.add_font(font.name, "", font.path)
        self.set_title(caption)
        self.set_creator("Pitbook")
        self.set_margins(MARGIN, MARGIN)
        self.set_auto_page_break(True, MARGIN + 10)
        self.c_margin = 0

    def footer(self) -> None:
        self.pen(7, MUTED)
        name, title = map(self._printable, self._running_foot)
        start, *rest = folded(name, self.epw / 3, self._width)
        self.put(MARGIN, self.h - MARGIN + 4, f"{start}{'…' if rest else ''} | {title}")
        self.put(MARGIN, self.h - MARGIN + 4, f"Page {self.page_no()}", self.epw, Align.R)

    def pen(self, size: float, colour: Colour = INK, *, bold: bool = False) -> None:
        self.set_font((self._lettering.bold if bold else self._lettering.regular).name, "", size)
        self.set_text_color(colour)

    def put(self, x: float, y: float, text: str, width: float = 0, align: Align = Align.L) -> None:
        """One line, with its top at `y`. It leaves the place of the next paragraph as it is."""
        if align is not Align.L:
            x += (width - self._width(text)) / (2 if align is Align.C else 1)
        if text.isascii():  # Nearly all is, and this is many times faster than a cell.
            self.text(x, y + 0.8 * self.font_size, text)
            return
        place, body = (self.x, self.y), self.font_family
        for run, ems in self._measured(text):
            self.set_font(run.font.name)
            self.set_text_shaping(features=run.features, direction=run.direction)
            self.set_xy(x, y)
            self.cell(text=run.text)
            x += ems * self.font_size
        self.set_text_shaping(False)
        self.set_font(body)
        self.set_xy(*place)

    def paragraph(self, text: str, size: float = 9, colour: Colour = INK, *, bold: bool = False) -> None:
        self.pen(size, colour, bold=bold)
        for line in folded(self._printable(text), self.epw, self._width):
            if self.will_page_break(size * 1.4):
                self.add_page()
            self.put(MARGIN, self.y + size * 0.2, line)
            self.ln(size * 1.4)

    def heading(self, title: str, room: float) -> None:
        """A section's title, on a page that has `room` for what follows it."""
        self.ln(14)
        if self.will_page_break(room + 20):
            self.add_page()
        self.paragraph(title, 11, ACCENT, bold=True)
        self.ln(3)

    def exhibit(self, exhibit: Exhibit) -> None:
        self.pen(_TABLE_SIZE, bold=True)  # The widest that any of it is set in.
        header = [folded(self._printable(text), _HEADING_WIDTH, self._width) for text in exhibit.header]
        lines, size, widths = self._fit(header, exhibit)
        heights = [size * (1.25 * max(map(len, line)) + 0.45) for line in (header, *(line for _, line in lines))]
        room = sum(heights if len(lines) <= _KEPT_WHOLE else heights[:5])
        if exhibit.title:
            self.heading(exhibit.title, room + 12 * len(exhibit.notes))
        for index, ((place, line), height) in enumerate(zip(lines, heights[1:], strict=True)):
            if self.will_page_break(height):
                self.add_page()
            if index == 0 or self.y == self.t_margin:
                self.pen(size, MUTED, bold=True)
                self._line(header, exhibit.numeric, widths, heights[0], at_bottom=True)
                self.rule(INK)
            self.pen(size, bold=place in exhibit.strong)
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

    def _fit(self, header: _Line, exhibit: Exhibit) -> tuple[list[tuple[int, _Line]], float, list[float]]:
        """The lines with their places in the exhibit, the type's size and the columns' widths.

        Words are folded to make room. A figure is never folded or cut short: the type shrinks instead.
        """
        for room in _TEXT_WIDTHS:
            lines = [
                (place, part)
                for place, line in enumerate(exhibit.lines)
                for part in self._folded(line, exhibit.numeric, room)
            ]
            needed = [
                max((self._width(text) for cell in column for text in cell), default=0) + _GUTTER
                for column in zip(header, *(line for _, line in lines), strict=True)
            ]
            if sum(needed) <= self.epw:
                break
        scale = min(1, self.epw / sum(needed))
        spare = (self.epw - scale * sum(needed)) / len(needed)
        return lines, _TABLE_SIZE * scale, [width * scale + spare for width in needed]

    def _folded(self, texts: Sequence[str], numeric: Sequence[bool], room: float) -> Iterator[_Line]:
        cells = [
            [text] if figure else folded(self._printable(text), room, self._width)
            for text, figure in zip(texts, numeric, strict=True)
        ]
        for start in range(0, max(map(len, cells)), _DEEPEST_LINE):
            yield [cell[start : start + _DEEPEST_LINE] for cell in cells]

    def _width(self, text: str) -> float:
        if text.isascii():
            return self.get_string_width(text)
        return self.font_size * sum(ems for _, ems in self._measured(text))

    def _measured(self, text: str) -> list[tuple[Run, float]]:
        key, lettering = (text, self.font_family), self._lettering
        if key not in self._runs:
            body = lettering.bold if self.font_family == lettering.bold.name else lettering.regular
            self._runs[key] = [(run, run.width_in_ems()) for run in runs(text, [body, *lettering.fallbacks])]
        return self._runs[key]

    def _line(
        self,
        cells: _Line,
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
        return " ".join(text.split()).translate(self._lettering.spellings)

    def _parse_chars(self, text: str, markdown: bool, **_: object) -> Iterator[Fragment]:
        """A run is shaped whole. FPDF would cut it at each joiner or Arabic vowel, and the letters would not join."""
        yield Fragment(text, self._get_current_graphics_state(), self.k)
