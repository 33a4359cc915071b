"""The fonts of a PDF: Source Sans, and for the letters that it lacks the parts of Kurinto that this one file needs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path
from unicodedata import normalize

import regex
import uharfbuzz as harfbuzz

_FOLDER = Path(str(resources.files("weblate_fonts"))) / "static" / "weblate_fonts"
_TURNS_TEXT = regex.compile(r"\p{Bidi_Control}")
"""Obeyed, these would reorder the rest of their line."""


class Font:
    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.stem.lower()
        self.face = harfbuzz.Face(harfbuzz.Blob.from_file_path(path))
        self.letters = frozenset(map(chr, self.face.unicodes))


@dataclass(frozen=True, slots=True)
class Lettering:
    """`spellings` is for `str.translate`: a letter that no font has is spelt out, never dropped."""

    regular: Font
    bold: Font
    fallbacks: list[Font]
    spellings: dict[int, str]


def lettering(texts: Iterable[str], folder: Path) -> Lettering:
    """What it takes to print these texts. The fonts that are made go in `folder`."""
    regular, bold = (_installed(f"source-sans/ttf/SourceSans3-{weight}.ttf") for weight in ("Regular", "Semibold"))
    foreign = {" ".join(text.split()) for text in texts if not text.isascii()}
    letters = set("".join(foreign))
    parts = () if letters <= regular.letters else ("", "SC", "TC", "JP", "KR")
    fonts = [regular, *(_installed(f"kurinto/ttf/KurintoSans{part}-Rg.ttf") for part in parts)]
    spellings = {
        ord(letter): f"[U+{ord(letter):04X}]"
        for letter in letters
        if _TURNS_TEXT.match(letter) or not any(letter in font.letters for font in fonts)
    }
    needed: dict[Font, set[str]] = defaultdict(set)
    for text in foreign:
        for cluster, font in with_fonts(text.translate(spellings), fonts):
            needed[font].update(cluster)
    fallbacks = [_cut_down(font, needed[font], folder) for font in fonts[1:] if font in needed]
    return Lettering(regular, bold, fallbacks, spellings)


def with_fonts(text: str, fonts: Sequence[Font]) -> Iterator[tuple[str, Font]]:
    """Each letter with its marks, and the first font that has them all. If none has, they go one by one."""
    for cluster in regex.findall(r"\X", text):
        if whole := next((font for font in fonts if font.letters.issuperset(cluster)), None):
            yield cluster, whole
        else:
            yield from ((each, next((font for font in fonts if each in font.letters), fonts[0])) for each in cluster)


@cache
def _installed(name: str) -> Font:
    return Font(_FOLDER / name)


def _cut_down(font: Font, letters: set[str], folder: Path) -> Font:
    """These letters with the forms that join them, since the PDF's writer is slow to read a whole font.

    Shaping takes some vowels apart, and puts an empty space in the place of a joiner, so it needs those too.
    """
    wanted = harfbuzz.SubsetInput()
    wanted.unicode_set.update({ord(each) for each in (*letters, *normalize("NFKD", " ".join(letters)), " ")})
    wanted.flags = harfbuzz.SubsetFlags.NOTDEF_OUTLINE
    path = folder / font.path.name
    path.write_bytes(harfbuzz.subset(font.face, wanted).blob.data)
    return Font(path)
