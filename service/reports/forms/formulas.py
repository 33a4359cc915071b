"""Which cells of a workbook follow from others, and by what formula.

A formula is worked out exactly as it is written, and is used only if that gives the report's own figure. So where
figures were rounded one by one, as a translation's are, or a budget names only some, the cell stays a plain number.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import isclose

from xlsxwriter.utility import quote_sheetname, xl_col_to_name, xl_rowcol_to_cell

from service.reports.periods.results import RATIOS
from service.reports.periods.trade import CURRENT
from service.reports.sheets import Cell, CellType, Row, Sheet

_EXACT_DIGITS = 13  # A spreadsheet adds in binary. Below this, its error rounds away.
_LONGEST = 8000  # Excel refuses a formula of over 8,192 characters.

_SUMS = {
    "win": "gross_win + commission_charged - commission_forgiven",
    "luck": "win - theoretical_win",
    "net_revenue": "gross_revenue - programme_commission - rebates - discounts - comps",
    "contribution": "net_revenue - gaming_tax - bad_debt",
    "change": "win - earlier_win",
    "mix": "change - volume - luck",
    "closing": "opening + debit - credit",
    "cash_in": "buy_ins + markers_repaid",
}
_GROSS_REVENUE = "win - mispaid + over_short + cagnotte"
_PARTS = {"totals": ("tables", "properties"), "games": ("tables",), "revenue": ("revenue_months", "properties")}
"""The sections whose rows add up to another's."""

Number = int | float | Decimal


@dataclass(frozen=True, slots=True)
class _Term:
    """Part of a formula and what it comes to. `size` is that of all that was added or subtracted to get there."""

    text: str
    value: Number | None
    size: float = 0


class _NoFormula(Exception):
    """A rule does not apply to this cell."""


@dataclass(frozen=True, slots=True)
class _SheetRow:
    """A row of a worksheet. `seen_from` is the section whose formula refers to it."""

    sheets: Mapping[str, Sheet]
    section: str
    index: int
    row: Row
    seen_from: str

    def __getitem__(self, key: str) -> _Term:
        value = self.row.get(key)
        if not isinstance(value, Number):
            raise _NoFormula
        return _Term(self.address(key), value, abs(float(value)))

    def address(self, key: str) -> str:
        return f"{self._prefix}{xl_rowcol_to_cell(self.index + 1, self._across(key))}"

    def column(self, key: str) -> str:
        """Always as a range, since not every spreadsheet takes one cell for one."""
        letters, last = xl_col_to_name(self._across(key)), len(list(self.sheets[self.section].rows)) + 1
        return f"{self._prefix}${letters}$2:${letters}${last}"

    def beside(self, section: str, **cells: Cell) -> list["_SheetRow"]:
        """The rows of a section that are in this row's currency, and have these cells."""
        wanted = {"currency": self.row.get("currency"), **cells}.items()
        rows = enumerate(self.sheets[section].rows if section in self.sheets else ())
        return [
            _SheetRow(self.sheets, section, index, row, self.seen_from) for index, row in rows if wanted <= row.items()
        ]

    def one(self, section: str, **cells: Cell) -> "_SheetRow":
        if len(found := self.beside(section, **cells)) != 1:
            raise _NoFormula
        return found[0]

    @property
    def _prefix(self) -> str:
        return "" if self.section == self.seen_from else f"{quote_sheetname(worksheet_name(self.section))}!"

    def _across(self, key: str) -> int:
        return [column.key for column in self.sheets[self.section].columns].index(key)


def worksheet_name(section: str) -> str:
    return section.replace("_", " ").capitalize()


def formulas(sheet: Sheet, sheets: Sequence[Sheet]) -> Iterator[tuple[tuple[int, str], str]]:
    """Each formula of a sheet, after its row's index and its column's key. None holds a user's text."""
    by_name, rules = {each.name: each for each in sheets}, (*_RULES.get(sheet.name, ()), _ratio, _within_row)
    keys = [column.key for column in sheet.columns if column.kind in (CellType.MONEY, CellType.COUNT, CellType.RATIO)]
    for index, row in enumerate(sheet.rows):
        line = _SheetRow(by_name, sheet.name, index, row, sheet.name)
        for key in keys:
            if formula := next(filter(None, (_formula(rule, line, key) for rule in rules)), None):
                yield (index, key), formula


def _formula(rule: Callable[[_SheetRow, str], _Term], line: _SheetRow, key: str) -> str | None:
    try:
        term, figure = rule(line, key), line.row.get(key)
    except _NoFormula:
        return None
    if len(term.text) > _LONGEST:
        return None
    if isinstance(figure, float):
        return f"={term.text}" if term.value is not None and isclose(term.value, figure, abs_tol=1e-12) else None
    if term.value != figure:
        return None
    if not isinstance(figure, Decimal):
        return f"={term.text}"
    digits = len(f"{figure:f}".partition(".")[2])
    return f"=ROUND({term.text},{digits})" if term.size < 10 ** (_EXACT_DIGITS - digits) else None


def _added(first: _Term, *rest: tuple[str, _Term]) -> _Term:
    """`rest` are terms, each after its sign."""
    terms = [("+", first), *rest]
    value = sum(Decimal(sign + "1") * Decimal(term.value or 0) for sign, term in terms)
    return _Term(first.text + "".join(sign + term.text for sign, term in rest), value, sum(t.size for _, t in terms))


def _total(lines: Sequence[_SheetRow], key: str) -> _Term:
    if not lines:
        raise _NoFormula
    return _added(lines[0][key], *(("+", line[key]) for line in lines[1:]))


def _worked(line: _SheetRow, arithmetic: str) -> _Term:
    first, *rest = arithmetic.split()
    return _added(line[first], *((sign, line[key]) for sign, key in zip(rest[::2], rest[1::2], strict=True)))


def _divided(part: _Term, whole: _Term, *, only_positive: bool = False) -> _Term:
    divisor = float(whole.value or 0)
    defined = divisor > 0 if only_positive else divisor != 0
    text = f'IF({whole.text}{">" if only_positive else "<>"}0,{part.text}/{whole.text},"")'
    return _Term(text, float(part.value or 0) / divisor if defined else None)


def _ratio(line: _SheetRow, key: str) -> _Term:
    if key not in RATIOS:
        raise _NoFormula
    return _divided(*(line[name] for name in RATIOS[key]))


def _within_row(line: _SheetRow, key: str) -> _Term:
    if key not in _SUMS:
        raise _NoFormula
    return _worked(line, _SUMS[key])


def _of_parts(line: _SheetRow, key: str) -> _Term:
    """By criteria, so that it stays right when a reader sorts the parts."""
    shared = [name for name in ("currency", "game") if name in line.row]
    section = next((name for name in _PARTS[line.section] if name in line.sheets), "")
    parts = line.beside(section, **{name: line.row[name] for name in shared})
    if key in RATIOS:
        raise _NoFormula
    total = _total(parts, key)
    criteria = "".join(f",{parts[0].column(name)},{line.address(name)}" for name in shared)
    return _Term(f"SUMIFS({parts[0].column(key)}{criteria})", total.value, total.size)


def _of_quarters_months(line: _SheetRow, key: str) -> _Term:
    place = [each.index for each in line.beside(line.section)].index(line.index)
    if key in RATIOS:
        raise _NoFormula
    return _total(line.beside("months")[3 * place : 3 * place + 3], key)


def _of_taxs_months(line: _SheetRow, key: str) -> _Term:
    return _total(line.beside("tax_months", tax=line.row["tax"]), key)


def _of_translations(line: _SheetRow, key: str) -> _Term:
    if key in RATIOS:
        raise _NoFormula
    place = {name: line.row[name] for name in ("property", "month") if name in line.row}
    return _total(line.beside("translations", **place), key)


def _revenue(line: _SheetRow, key: str) -> _Term:
    if key == "gross_revenue":
        return _worked(line.one("totals"), _GROSS_REVENUE)
    if key == "gaming_tax":
        month = {"month": line.row["month"]} if "month" in line.row else {}
        return _total(line.beside("tax_months" if month else "taxes", **month), "amount")
    return _within_row(line, key)


def _luck(line: _SheetRow, key: str) -> _Term:
    totals = line.one("totals")
    return _divided(line["theoretical_win"], totals["handle"]) if key == "theoretical_rate" else totals[key]


def _running(line: _SheetRow, key: str) -> _Term:
    if not key.startswith("cumulative_"):
        raise _NoFormula
    own = line[key.removeprefix("cumulative_")]
    earlier = [each for each in line.beside(line.section) if each.index < line.index]
    return _added(earlier[-1][key], ("+", own)) if earlier else own


def _current(line: _SheetRow, key: str) -> _Term:
    if line.row["basis"] != CURRENT or key in RATIOS:
        raise _NoFormula
    return line.one("totals" if key in line.one("totals").row else "revenue")[key]


def _change(line: _SheetRow, key: str) -> _Term:
    measure, _, how = key.rpartition("_")
    now, then = (line.one("comparison", basis=basis)[measure] for basis in (CURRENT, line.row["basis"]))
    return (
        _divided(line[f"{measure}_change"], then, only_positive=True) if how == "growth" else _added(now, ("-", then))
    )


def _bridged(line: _SheetRow, key: str) -> _Term:
    if key not in ("win", "earlier_win"):
        raise _NoFormula
    return line.one("comparison", basis=CURRENT if key == "win" else line.row["basis"])["win"]


_RULES: Mapping[str, Sequence[Callable[[_SheetRow, str], _Term]]] = {
    "totals": [_of_parts],
    "games": [_of_parts],
    "properties": [_of_translations],
    "months": [_of_translations],
    "quarters": [_of_quarters_months],
    "revenue": [_revenue, _of_parts],
    "revenue_months": [_revenue],
    "taxes": [_of_taxs_months],
    "luck": [_luck],
    "days": [_running],
    "comparison": [_current],
    "changes": [_change],
    "bridge": [_bridged],
}
"""By section, what is tried before a row's own ratios and sums."""
