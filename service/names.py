"""What ids, names, reasons and small numbers may be, wherever they come from."""

import json
import re
import unicodedata
from collections.abc import Collection
from enum import Enum, auto
from typing import Annotated

import regex

MAX_ID = 64
MAX_REASON = 1000
MAX_NUMBER = 10**9
MAX_SEAT = 99
MAX_WAGERS = 200
MAX_CARDS = 20


class Input(Enum):
    """Marks a request's field with how it is read, where its type does not say."""

    ID = auto()
    PATH_ID = auto()
    TEXT = auto()
    SEAT = auto()
    INDEX = auto()
    INTERNAL = auto()


Id = Annotated[str, Input.ID]
Text = Annotated[str, Input.TEXT]
Seat = Annotated[int, Input.SEAT]
Index = Annotated[int, Input.INDEX]

_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LINE_BREAK = re.compile("[\t\n\r\u2028\u2029]")
_LONGEST_STORED = 3 * MAX_ID  # Format 1 counted an id's characters before composing, which can make three of one.

_JOINERS = "\u200c\u200d"
_BLANKS = r"\p{Default_Ignorable_Code_Point}\u2800\ufff9-\ufffb"
_NEVER_SEEN = regex.compile(f"(?![{_JOINERS}])[{_BLANKS}]")
# A joiner is needed where it changes the letters beside it: either one after a virama, a joiner before one (Bengali,
# Sinhala), and a non-joiner between two letters that would otherwise join (Persian).
_NEEDED_JOINER = r"""
    (?<=\p{Letter}\p{Mark}*\p{ccc=Virama}) [\u200c\u200d]
    | (?<=[\p{Bengali}\p{Sinhala}]) \u200d (?=\p{ccc=Virama})
    | (?<=[\p{jt=D}\p{jt=L}]\p{jt=T}*) \u200c (?=[\u200c\u200d]*\p{jt=T}*[\p{jt=D}\p{jt=R}])
"""
INVISIBLE = regex.compile(f"(?:{_NEEDED_JOINER})(*SKIP)(*FAIL) | [{_BLANKS}]", regex.VERBOSE)
"""A character that cannot be seen, and that no name needs."""


def clean_text(text: str, limit: int = MAX_REASON) -> str:
    """Free text, without the spaces around it. Raises ValueError with the fix."""
    if len(text) > limit:
        raise ValueError(f"Use at most {limit:,} characters, not {len(text):,}.")
    if found := _UNSTORABLE.search(text):
        raise ValueError(f"Remove the character U+{ord(found[0]):04X}, which is not text.")
    if not (stripped := text.strip()):
        raise ValueError("This cannot be empty.")
    return stripped


def plain_id(text: str) -> str:
    """What can be seen of an id, in composed form, so that all spellings of Zoë share one tab. It may be empty."""
    if text.isascii():
        return text.strip()
    composed = unicodedata.normalize("NFC", _NEVER_SEEN.sub("", text))
    plain = unicodedata.normalize("NFC", INVISIBLE.sub("", composed)).strip()
    return plain if plain == text else plain_id(plain)


def folded_id(text: str) -> str:
    """An id as it is searched for: without its case, spaces and joiners, and with full-width characters made plain."""
    loose = unicodedata.normalize("NFKC", text).casefold()
    return "".join(each for each in loose if not (each.isspace() or each in _JOINERS))


def sent_id(text: str) -> str:
    """An id as format 1 stored it, with any invisible characters. It is for finding what is there, not for storing."""
    trimmed = clean_text(text)
    if _LINE_BREAK.search(trimmed):
        raise ValueError("Use one line, with no tabs.")
    composed = unicodedata.normalize("NFC", trimmed)
    if len(composed) > (MAX_ID if composed.isascii() else _LONGEST_STORED):
        _require_short(plain_id(composed))
    return composed


def clean_id(text: str) -> str:
    """An id as it is stored. Raises ValueError with the fix."""
    if not (plain := plain_id(sent_id(text))):
        raise ValueError(f"Use some character that can be seen. This has only {text.strip()[:8]!a}.")
    _require_short(plain)
    return plain


def _require_short(plain: str) -> None:
    if len(plain) > MAX_ID:
        counted = "" if plain.isascii() else " They are counted in Unicode's composed form, NFC."
        raise ValueError(f"Use at most {MAX_ID} characters, not {len(plain):,}.{counted}")


def fit_for_urls(name: str) -> str:
    """The id of a property, table or key is also a segment of URLs."""
    if "/" in name or not name.strip("."):
        raise ValueError("This goes in URLs, so it cannot hold a slash or be only dots.")
    return name


def sent_path_id(text: str) -> str:
    return fit_for_urls(sent_id(text))


def cage_id(property_id: str, currency: str) -> str:
    """No table's id has a slash."""
    return f"{property_id}/cages/{currency.upper()}"


def sent_book_id(text: str) -> str:
    """A table's id, or a cage's."""
    property_id, is_cage, currency = text.partition(cage_id("", ""))
    return cage_id(sent_path_id(property_id), sent_path_id(currency)) if is_cage else sent_path_id(text)


def spelling_among(stored: Collection[str], sent: str) -> str | None:
    """The stored id that this one means: itself, else its plain form, else one that looks the same."""
    if sent in stored:
        return sent
    plain = plain_id(sent)
    return plain if plain in stored else min((each for each in stored if plain_id(each) == plain), default=None)


def visible(text: str) -> str:
    """Text for people to read, with each invisible character written as JSON would escape it."""
    return text if text.isascii() else INVISIBLE.sub(lambda found: json.dumps(found[0])[1:-1], text)
