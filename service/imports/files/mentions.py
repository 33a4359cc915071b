"""What a header or a remark speaks of, where it is not one that is read."""

import re

from service.imports.files.lines import plain
from service.imports.vocabulary import words

_LETTERS_ONLY = bytes(byte if bytes([byte]).islower() else ord(" ") for byte in range(256))
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Mention:
    """Any of some words. One in ASCII must stand by itself, but other scripts put no space between words."""

    def __init__(self, *listed: str) -> None:
        self._whole = frozenset(word.encode() for word in listed if word.isascii())
        self._within = re.compile("|".join(re.escape(word) for word in listed if not word.isascii()))

    def in_text(self, text: str) -> bool:
        text = plain(text).casefold()
        if not self._whole.isdisjoint(text.encode(errors="replace").translate(_LETTERS_ONLY).split()):
            return True
        return not text.isascii() and self._within.search(text) is not None

    def in_header(self, header: str) -> bool:
        """Its words may be joined, as in betAmount."""
        return self.in_text(_HUMP.sub(" ", header))


_STAKES, _STATUSES = words("stakes"), words("statuses")
OF_STAKES = Mention(*_STAKES["headers"], *_STAKES["hints"])
OF_SIDE_BETS = Mention(*_STAKES["side_bets"])
OF_SUMS = Mention(*_STAKES["sums"])
OF_NO_MONEY = Mention(*_STAKES["no_money"])
OF_VOIDS = Mention(*_STATUSES["void"], *_STATUSES["doubtful"])
