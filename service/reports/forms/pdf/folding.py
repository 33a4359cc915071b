"""Breaking a text into lines by how wide it prints, since a count of letters says little across scripts."""

from collections.abc import Callable

import regex

_SYLLABLE = regex.compile(r"\[U\+[0-9A-F]+\]|\p{Logical_Order_Exception}?\X")
"""What is never split: a spelt-out code point, or a letter with its marks and any vowel that Thai writes before it."""


def folded(text: str, room: float, width_of: Callable[[str], float]) -> list[str]:
    """Lines no wider than `room`. Only a word that is wider than that by itself is broken."""
    if width_of(text) <= room:
        return [text]
    lines = [""]
    for word in text.split():
        first, *rest = [word] if width_of(word) <= room else _SYLLABLE.findall(word)
        for piece in (f" {first}", *rest):
            if lines[-1] and width_of(lines[-1] + piece) > room:
                lines.append("")
            lines[-1] = (lines[-1] + piece).lstrip()
    return lines
