"""The ids of patrons, dealers, tables and shoes as logs write them."""

import re
from functools import lru_cache

from service.imports.faults import quoted
from service.imports.files.lines import plain
from service.names import plain_id, sent_id
from service.refusals import Invalid

_ROUNDED = re.compile(r"[0-9][.,][0-9]+[eE]\+[0-9]+")
_SPREADSHEET_ERROR = re.compile(r"#(N/[ABD]|NV|Н/Д|GETTING_DATA|[¡¿]?[^\W\d_]+(/0)?[!?])")  # In any language.
_BEYOND_ASCII = re.compile("([A-Za-z]?)([^\0-\x7f\xa0]{2,})([A-Za-z]?)")
_MOST_ACCENTS_TOGETHER = 3


@lru_cache(maxsize=4096)
def read_name(text: str | None, field: str, may_be_garbled: bool) -> str | None:
    """A name `may_be_garbled` if its file was taken for Windows-1252, as nearly any bytes can be."""
    if not text:
        return None
    if _ROUNDED.fullmatch(text):
        detail = f"A spreadsheet has rounded this {field}'s id to {quoted(text)}. Export the column as text."
        raise Invalid(f"bad_{field}", detail)
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise Invalid(f"bad_{field}", f"This {field} is a spreadsheet's error, {text}. Mend its formula.")
    if may_be_garbled and _is_garbage(text):
        detail = (
            f"This {field} has come out as {quoted(text)}, so the file is not Windows-1252. Name its encoding, as in "
            "--encoding gb18030, big5 or cp949."
        )
        raise Invalid(f"bad_{field}", detail)
    try:
        sent = sent_id(str(text))
    except ValueError as error:
        raise Invalid(f"bad_{field}", f"{quoted(text)} cannot name a {field}. {error}") from None
    # A shoe's label is hashed into stored keys, and a table may have been set up under just this spelling.
    # What cannot be cleaned is refused later, and only if its hand is not in the books already.
    return sent if field in ("shoe", "table") else plain_id(sent) or sent


def _is_garbage(name: str) -> bool:
    """Accented letters sit within a Latin word and share its case. The bytes of another script come in runs."""
    for before, run, after in _BEYOND_ASCII.findall(name):
        word = before + run + after
        has_one_case = word.islower() or word.isupper() or word.istitle()
        if not (word != run and len(run) <= _MOST_ACCENTS_TOGETHER and run.isalpha() and has_one_case):
            return True
    return False


@lru_cache(maxsize=256)
def shoe_label(name: str) -> str:
    """The same however a spreadsheet saved it: 007, 7 and 7.0 are one."""
    whole = re.fullmatch(r"0*([0-9]+)(?:[.,]00?)?", plain(name))
    return whole[1] if whole else plain(name).casefold()
