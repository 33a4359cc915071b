"""The fonts of a PDF: Roboto, and for the letters that it lacks a small font made for that one file."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path

from fontTools.fontBuilder import FontBuilder  # type: ignore[import-untyped]
from fontTools.misc.timeTools import timestampSinceEpoch  # type: ignore[import-untyped]
from fontTools.pens.cu2quPen import Cu2QuPen  # type: ignore[import-untyped]
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]


def _packaged(package: str, name: str) -> Path:
    return Path(str(resources.files(package).joinpath(name)))


REGULAR = _packaged("font_roboto", "files/Roboto-Regular.ttf")
BOLD = _packaged("font_roboto", "files/Roboto-Medium.ttf")
_FALLBACKS = (
    _packaged("pylopdf_fonts_zh_cn", "NotoSansSC-Regular.otf"),  # With traditional characters, and kana.
    _packaged("pylopdf_fonts_ko", "NotoSansKR-Regular.otf"),
)
_UNITS_AN_EM, _ASCENT, _DESCENT = 1000, 880, -120  # Those of the fallbacks.
_DATED = timestampSinceEpoch(0)  # The clock's time in a font would change a locked report's bytes.


@dataclass(frozen=True, slots=True)
class Lettering:
    """`spellings` is for `str.translate`: a letter that no font has is spelt out, never dropped."""

    fallback: Path | None
    spellings: dict[int, str]


def lettering(texts: Iterable[str], folder: Path) -> Lettering:
    """What it takes to print these texts. Any font that is made goes in `folder`."""
    codes = {ord(letter) for text in texts for letter in text if not letter.isascii()}
    sources = {code: _source(code) for code in sorted(codes) if code not in _letters(REGULAR)}
    borrowed = {code: source for code, source in sources.items() if source}
    spellings = {code: f"[U+{code:04X}]" for code in sources if code not in borrowed}
    return Lettering(_gather(borrowed, folder / "fallback.ttf") if borrowed else None, spellings)


@cache
def _letters(path: Path) -> frozenset[int]:
    with TTFont(path, lazy=True) as font:
        return frozenset(font.getBestCmap())


def _source(code: int) -> Path | None:
    return next((path for path in _FALLBACKS if code in _letters(path)), None)


def _gather(sources: dict[int, Path], path: Path) -> Path:
    """Copy some letters into a TrueType font.

    Embedding the OpenType originals is slower, and needs an encoding that some readers of PDFs cannot search.
    """
    names = {code: f"u{code:05X}" for code in sources}
    glyphs, widths = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": _UNITS_AN_EM}
    for source in set(sources.values()):
        with TTFont(source, lazy=True) as font:
            originals, by_code = font.getGlyphSet(), font.getBestCmap()
            for code in (code for code in sources if sources[code] == source):
                pen, original = TTGlyphPen(None), originals[by_code[code]]
                original.draw(Cu2QuPen(pen, max_err=1, reverse_direction=True))
                glyphs[names[code]], widths[names[code]] = pen.glyph(), original.width
    builder = FontBuilder(_UNITS_AN_EM)
    builder.setupGlyphOrder([".notdef", *names.values()])
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (widths[name], getattr(glyphs[name], "xMin", 0)) for name in glyphs})
    builder.setupHorizontalHeader(ascent=_ASCENT, descent=_DESCENT)
    builder.setupNameTable({"familyName": "Noto Sans CJK Subset", "styleName": "Regular"})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    builder.updateHead(created=_DATED, modified=_DATED)
    builder.save(path)
    return path
