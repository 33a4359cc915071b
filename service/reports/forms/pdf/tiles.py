"""A row of tiles, each with one figure in large type."""

from collections.abc import Sequence

from service.reports.forms.front import Tile
from service.reports.forms.pdf.paper import MARGIN, MUTED, WARNING, WASH, Paper

TILE_HEIGHT = 42
_NOTE, _GAP, _PADDING = 11, 6, 8


def draw_tiles(paper: Paper, tiles: Sequence[Tile]) -> None:
    width = (paper.epw + _GAP) / len(tiles) - _GAP
    height = TILE_HEIGHT + _NOTE * any(tile.note for tile in tiles)

    def fitting(size: float, texts: Sequence[str], *, bold: bool = False) -> float:
        paper.pen(size, bold=bold)
        return size * min(1, (width - 2 * _PADDING) / max(1, *map(paper.get_string_width, texts)))

    large = fitting(13, [tile.figure for tile in tiles], bold=True)
    small = fitting(7.5, [text for tile in tiles for text in (tile.heading, tile.note)])
    for index, tile in enumerate(tiles):
        x = MARGIN + index * (width + _GAP)
        paper.set_fill_color(WASH)
        paper.rect(x, paper.y, width, height, "F")
        paper.pen(small, WARNING if tile.incomplete else MUTED)
        paper.put(x + _PADDING, paper.y + _PADDING, tile.heading)
        paper.pen(large, bold=True)
        paper.put(x + _PADDING, paper.y + TILE_HEIGHT / 2, tile.figure)
        if tile.note:
            paper.pen(small, MUTED)
            paper.put(x + _PADDING, paper.y + TILE_HEIGHT - 4, tile.note)
    paper.ln(height)
