"""What ids, names, reasons and small numbers may be, wherever they come from."""

import re
import unicodedata
from enum import Enum, auto
from typing import Annotated

MAX_ID = 64
MAX_REASON = 1000
MAX_NUMBER = 10**9
MAX_SEAT = 99
MAX_WAGERS = 200
MAX_CARDS = 20


class Input(Enum):
    """Marks a request's field with how it is read, where its type does not say."""

    ID = auto()
    TEXT = auto()
    SEAT = auto()
    INTERNAL = auto()


Id = Annotated[str, Input.ID]
Text = Annotated[str, Input.TEXT]
Seat = Annotated[int, Input.SEAT]

_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LINE_BREAK = re.compile("[\t\n\r\u2028\u2029]")


def clean_text(text: str, limit: int = MAX_REASON) -> str:
    """Free text, without the spaces around it. Raises ValueError with the fix."""
    if len(text) > limit:
        raise ValueError(f"Use at most {limit:,} characters, not {len(text):,}.")
    if found := _UNSTORABLE.search(text):
        raise ValueError(f"Remove the character U+{ord(found[0]):04X}, which is not text.")
    if not (stripped := text.strip()):
        raise ValueError("This cannot be empty.")
    return stripped


def clean_id(text: str, limit: int = MAX_ID) -> str:
    """An id on one line, in composed form, so that two spellings of Zoë share one tab."""
    cleaned = clean_text(text, limit)
    if _LINE_BREAK.search(cleaned):
        raise ValueError("Use one line, with no tabs.")
    return cleaned if cleaned.isascii() else unicodedata.normalize("NFC", cleaned)


def clean_path_id(text: str) -> str:
    """The id of a property, table or key, which is also a segment of URLs."""
    cleaned = clean_id(text)
    if "/" in cleaned or not cleaned.strip("."):
        raise ValueError("This goes in URLs, so it cannot hold a slash or be only dots.")
    return cleaned
