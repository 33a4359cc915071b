"""A line of text as runs, each in one font, script and direction, in the order in which they stand on the page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import uharfbuzz as harfbuzz
from fpdf.bidi import BidiParagraph
from fpdf.enums import TextDirection
from fpdf.unicode_script import UnicodeScript, get_unicode_script

from service.reports.forms.pdf.fonts import Font, with_fonts


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    font: Font
    direction: str

    @property
    def features(self) -> dict[str, bool]:
        """Kurinto's anchors pull a Thai tone mark down onto the vowel below it. Left alone, it stands right."""
        return {"mark": False} if get_unicode_script(self.text[0]) is UnicodeScript.THAI else {}

    def width_in_ems(self) -> float:
        buffer = harfbuzz.Buffer()
        buffer.add_str(self.text)
        buffer.guess_segment_properties()
        buffer.direction = self.direction
        harfbuzz.shape(harfbuzz.Font(self.font.face), buffer, self.features)
        return float(sum(place.x_advance for place in buffer.glyph_positions) / self.font.face.upem)


def runs(text: str, fonts: Sequence[Font]) -> list[Run]:
    """From left to right. The line as a whole runs that way, as the report does."""
    placed = []
    for (font, _, level), group in groupby(_clusters(text, fonts), key=lambda cluster: cluster[2:]):
        texts, places, *_ = zip(*group, strict=True)
        placed.append((min(places), Run("".join(texts), font, "rtl" if level % 2 else "ltr")))
    return [run for _, run in sorted(placed, key=lambda pair: pair[0])]


def _clusters(text: str, fonts: Sequence[Font]) -> Iterator[tuple[str, int, Font, UnicodeScript, int]]:
    """Each with its place from the left, its font, its script and its level, which is odd from right to left."""
    ordered = BidiParagraph(text=text, base_direction=TextDirection.LTR).reorder_resolved_levels()
    found = {each.character_index: (place, each.embedding_level) for place, each in enumerate(ordered)}
    start, place, level = 0, 0, 0
    for cluster, font in with_fonts(text, fonts):
        place, level = found.get(start, (place, level))  # A joiner has no place of its own.
        yield cluster, place, font, get_unicode_script(cluster[0]), level
        start += len(cluster)
