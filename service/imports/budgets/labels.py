"""What a budget's words mean: its labels of figures, its totals, and what a title says of the whole."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from service.imports.cells.amounts import is_unit
from service.imports.cells.months import month_in
from service.imports.faults import Unreadable, quoted
from service.imports.files.lines import plain, squeezed
from service.reports.finance.comparatives import LOADABLE, ComparativeBasis

_OTHER_LABELS = {
    "win": "tablewin gamingwin baccaratwin housewin",
    "handle": "wagered amountwagered",
    "theoretical_win": "theo theowin theoretical",
    "drop": "tabledrop",
    "rolling_volume": "rollingchipvolume rollingturnover",
    "gross_revenue": "ggr grossgamingrevenue grossrev",
    "net_revenue": "ngr netgamingrevenue netrev",
    "programme_commission": "programcommission junketcommission",
    "comps": "complimentaries",
    "gaming_tax": "tax taxes gamingtaxes gamingduty",
}
_FIGURES = {
    name.removesuffix("s"): key for key in LOADABLE for name in (squeezed(key), *_OTHER_LABELS.get(key, "").split())
}
_FIELDS = {
    name: field
    for field, names in {
        "month": "month period date monthyear yearmonth monthending monthend 月份 月",
        "year": "year 年 年份",
        "figure": "figure measure metric line lineitem item account kpi",
        "amount": "amount value",
        "property": "property propertyid casino",
        "currency": "currency ccy currencycode",
        "basis": "basis scenario",
    }.items()
    for name in names.split()
}
_BASES = {
    ComparativeBasis.BUDGET: r"budget(?:ed|s)?|plan(?:ned)?|预算|預算",
    ComparativeBasis.ACTUAL: r"actuals?|实际|實際",
}
_UNITS = re.compile(r"(?:(?<![A-Za-z])|(?<=\bk))(?:[A-Z]{0,3}[$€£¥₩₱₹]|[A-Z]{3}(?=(?:k|mn?)?(?![A-Za-z])))")
_SCALES = {
    1000: r"(?:\bin |[¤(] ?)thousands?\b|[¤(] ?['’]?000|(?<![\d,.])(?:['’]000|000['’]?(?=s\b))|[¤(] ?k(?! ?\w)|\bk¤|千",
    1_000_000: r"(?:\bin |[¤(] ?)millions?\b|[¤(] ?m[mn]?(?! ?\w)|百[万萬]",
}
"""Each stands after "in", a bracket or a currency, for which ¤ stands. "A 2 million jackpot" names no scale."""
_OTHER_SCALE = re.compile(
    r"(?<!\d)(?<!\d )\b(?:cents|pence|(?:thousand|[mb]illion|lakh|crore)s?|bn)\b|(?<!\d)[万萬亿億]", re.IGNORECASE
)
_WORDS_TOO = {"ALL", "BOB", "CUP", "MAD", "PEN", "TOP", "TRY"}  # Currencies, but also words of a title in capitals.
_FILLER = re.compile(r"\b(?:in|total|less)\b", re.IGNORECASE)
_QUARTER_OR_YEAR = r"(?:fy|cy)?(?:\d{4}|\d\d)"
_TOTAL = re.compile(
    r".*\b(?:(?:sub)?totals?|sum|summe|gesamt|ytd|average|quarter|(?:full )?year|annual)\b.*|[合总總小][计計]"
    rf"|(?:{_QUARTER_OR_YEAR}\W*)?(?:[qh][1-4]|[1-4][qh])(?:\W*{_QUARTER_OR_YEAR})?|(?:fy|cy)[\W\d]*|\d{{4}}",
    re.IGNORECASE,
)
_RATIO = re.compile(r"%|\b(?:hold|rate|margin|edge|percent(?:age)?|growth)\b", re.IGNORECASE)
_NAMES_A_YEAR = re.compile(rf"{'|'.join(_BASES.values())}|\bFY|\byear\b|^\d{{4}}$", re.IGNORECASE)
_DATED = re.compile(r"\d+[-/.]\d+[-/.]\d+|([^\W\d]+)\.?(?: \d\d?,)? \d{4}")
_YEAR = re.compile(r"(?<![\d/-])(\d{4})(?![\d/–]|-\d)|\bFY ?'?(\d\d)(?![\d/–-])")


@dataclass(frozen=True, slots=True)
class Said:
    """What a label or a title says beside a figure's name. `rest` is its text without that."""

    rest: str
    bases: frozenset[ComparativeBasis]
    units: frozenset[str]
    scale: int | None

    @classmethod
    def by(cls, text: str) -> Self:
        text = plain(text).replace("_", " ")
        units = frozenset(unit for unit in _UNITS.findall(text) if is_unit(unit) and unit not in _WORDS_TOO)
        text, scale = _UNITS.sub(lambda unit: "¤" if unit[0] in units else unit[0], text), None
        for factor, pattern in _SCALES.items():
            text, found = re.subn(rf"(?i)(?:{pattern})(?:['’]?s\b)?", " ", text)
            scale = factor if found else scale
        bases = frozenset(basis for basis, words in _BASES.items() if re.search(rf"(?i)\b(?:{words})\b", text))
        text = re.sub(rf"(?i)\b(?:{'|'.join(_BASES.values())})\b", " ", text)
        return cls(text.replace("¤", " ").strip(), bases, units, scale)


def figure_named(label: str, named: Mapping[str, str]) -> str | None:
    """`named` gives figures their labels, or with "" no label at all, and comes before anything recognised."""
    if key := next((key for key, each in named.items() if each and squeezed(each) == squeezed(label)), None):
        return key
    key = _FIGURES.get(squeezed(_FILLER.sub("", Said.by(label).rest)).removesuffix("s"))
    return None if key in named or "%" in label else key


def field_named(header: str) -> str | None:
    said = Said.by(header)
    return _FIELDS.get(squeezed(said.rest)) if squeezed(said.rest) or not said.bases else "amount"


def is_total(label: str) -> bool:
    """Whether this heads a sum of months, such as Total, Q3 or FY2026."""
    return _TOTAL.fullmatch(plain(Said.by(label).rest)) is not None


def is_ratio(label: str) -> bool:
    return _RATIO.search(label.replace("_", " ")) is not None


def years_named(title: str) -> set[int]:
    """The year that a title is about, and not that of a date on which it was made."""
    if not _NAMES_A_YEAR.search(title):
        return set()
    undated = _DATED.sub(lambda found: found[0] if found[1] and not month_in(found[1]) else " ", title)
    return {int(long or f"20{short}") for long, short in _YEAR.findall(undated)}


def check_scale(text: str) -> None:
    if _OTHER_SCALE.search(Said.by(text).rest):
        raise Unreadable(
            "scaled_amounts",
            f"{quoted(text)} names a scale that cannot be read. Give whole units of money, or write 'in thousands' or "
            "'in millions'.",
        )
