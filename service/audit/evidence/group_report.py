"""Checking a group's locked report against the evidence files of its properties, with no database."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

import msgspec

from service.audit.checks.claims import lacking
from service.audit.checks.faults import Check, Faults, Verdict, difference
from service.audit.checks.groups import check_figures, check_rates, check_seals, genuine_lock
from service.audit.checks.parallel import Progress
from service.audit.evidence.verification import FileBooks, verify_file
from service.books.calendar import Period
from service.books.format.documents import Document, to_document
from service.refusals import Refusal
from service.reports.groups.consolidation import Consolidation
from service.reports.groups.group import PeriodLength, rates_in
from service.reports.groups.sealed import GroupLock, SignedLock
from service.reports.groups.sections import PROPERTIES, RATES, REVENUE, TOTALS, group_sheets
from service.reports.periods.trade import periods_compared
from service.reports.report import Status
from service.reports.sheets import Sheet
from service.seals.signing import Keyring

_LARGEST = 64 << 20
_PLACE = ("property", "quarter", "month", "source_currency", "basis")


class _Seal(msgspec.Struct):
    signature: str


class _GroupOutline(msgspec.Struct):
    """What must be there before anything can be checked."""

    group: str
    period: str
    first_day: date
    last_day: date
    seal: _Seal | None
    sealed_text: str | None
    properties: list[Document]


@dataclass(frozen=True, slots=True)
class GroupVerdict:
    """`sheets` are worked out from the evidence, which does not reach back to the periods in `unchecked`."""

    verdict: Verdict
    caption: str = ""
    sheets: Sequence[Sheet] = ()
    unchecked: tuple[str, ...] = ()


def verify_group_report(
    path: Path,
    evidence: Iterable[Path],
    keys: Keyring,
    *,
    known_seals: Iterable[str] = (),
    progress: Progress = lambda done, total: None,
    processes: int | None = None,
) -> GroupVerdict:
    try:
        with path.open("rb") as file:
            report = msgspec.json.decode(file.read(_LARGEST).decode("utf-8-sig"))
        outline = msgspec.convert(report, _GroupOutline)
    except (ValueError, RecursionError):
        faults = Faults()
        faults.add(Check.FILE, None, f"{path.name} is not a group's report in JSON, as `pitbook report` writes it")
        return GroupVerdict(_together([], faults))
    faults = Faults(outline.group)
    if outline.seal is None or outline.sealed_text is None:
        faults.add(Check.SEAL, None, "this report is not locked, so nothing vouches for its rates")
        return GroupVerdict(_together([], faults))
    signed = genuine_lock(outline.sealed_text, outline.seal.signature, keys, "the report's lock", faults)
    if signed is None or (period := _period_of(report, outline, signed, faults)) is None:
        return GroupVerdict(_together([], faults))

    verdicts, files = [], []
    for each in evidence:
        found = verify_file(each, keys, progress=progress, processes=processes)
        named = (replace(fault, property=fault.property or each.name) for fault in found.verdict.faults)
        verdicts.append(replace(found.verdict, faults=tuple(named)))
        files += [found.books] if found.books else []
    checked = GroupVerdict(_together(verdicts, faults))
    if not checked.verdict.faults and (members := _members(files, signed.lock, period, faults)):
        checked = _recomputed(report, outline, signed.lock, period, members, faults)
    absent = lacking(known_seals, [{signed.seal.digest}, *(each.seals for each in files)])
    verdict = _together([*verdicts, Verdict(0, 0, 1, 1, tuple(absent))], faults)
    return GroupVerdict(verdict) if verdict.faults else replace(checked, verdict=verdict)


def _period_of(report: Document, outline: _GroupOutline, signed: SignedLock, faults: Faults) -> Period | None:
    """If the heading is that of a period which this lock covers."""
    lock, group = signed.lock, signed.lock.group
    try:
        span = PeriodLength(len(Period("", outline.first_day, outline.last_day).months()))
        period = span.period(group.calendar, outline.period)
    except (ValueError, Refusal):
        faults.add(Check.REPORT, None, f"{outline.period!r} is not the period that its days say")
        return None
    expected = {
        "group": group.id,
        "group_name": group.name,
        "currency": group.currency.code,
        "first_day": period.first.isoformat(),
        "last_day": period.last.isoformat(),
        "status": Status.LOCKED.value,
        "seal": to_document(signed.seal),
    }
    if differs := difference({name: report.get(name) for name in expected}, expected):
        faults.add(Check.REPORT, None, f"in the report's heading, {differs}")
    if period.last > lock.through:
        faults.add(Check.SEAL, None, f"{lock} does not cover {period.name}")
    return None if faults else period


def _members(files: Sequence[FileBooks], lock: GroupLock, period: Period, faults: Faults) -> dict[str, FileBooks]:
    """Each property's evidence, or else none."""
    members = {each.heading.property: each for each in files}
    for member in dict.fromkeys([*lock.group.properties, *members]):
        given = sum(each.heading.property == member for each in files)
        if member not in lock.group.properties:
            faults.add(Check.FILE, None, f"{member} is not one of this group's properties. Leave its evidence out")
        elif given != 1:
            faults.add(Check.FILE, None, f"it needs one evidence file of {member}, and was given {given}")
        elif not members[member].covers(period):
            faults.add(Check.FILE, None, f"the evidence of {member} must take in {period.first} to {period.last}")
    if not faults:
        check_seals(lock, {member: each.seals for member, each in members.items()}, faults)
    return {} if faults else members


def _recomputed(
    report: Document,
    outline: _GroupOutline,
    lock: GroupLock,
    period: Period,
    members: Mapping[str, FileBooks],
    faults: Faults,
) -> GroupVerdict:
    def is_covered(span: Period) -> bool:
        return all(each.covers(span) for each in members.values())

    def within(rows: Iterable[Document]) -> list[Document]:
        return [row for row in rows if str(row.get("basis")) not in beyond]

    compared = periods_compared(lock.group.calendar, period)
    beyond = {basis: span for basis, span in compared.items() if not is_covered(span)}
    months = {member: each.months(lock.through) for member, each in members.items()}
    books = Consolidation(lock.group, rates_in(lock.rates), months)
    names = dict.fromkeys(members, "") | {str(row.get("property")): str(row.get("name")) for row in outline.properties}
    sheets = group_sheets(books, period, names, lock.rates)
    by_name = {sheet.name: sheet for sheet in sheets}
    check_rates(lock, _rates(_rows(report, RATES)), _rates(by_name[RATES.name].documents()), faults)
    for sheet in () if faults else sheets:  # Other rates are bound to give other figures.
        _check_section(sheet.name, within(_rows(report, sheet)), within(sheet.documents()), faults)
    if is_covered(lock.period):
        check_figures(lock, books, faults)
    shown = [by_name[each.name] for each in (PROPERTIES, REVENUE, TOTALS)]
    unchecked = tuple(span.name for span in beyond.values())
    return GroupVerdict(_together([], faults), f"{lock.group.name}, {period.name}", shown, unchecked)


def _rows(report: Document, sheet: Sheet) -> list[Document]:
    try:
        return msgspec.convert(report.get(sheet.name), list[Document])
    except msgspec.ValidationError:
        return []


def _rates(rows: Sequence[Document]) -> dict[str, Document]:
    named: dict[str, Document] = {}
    for row in rows:
        name = f"rate of {row.get('currency')} for {row.get('month')}"
        named[f"a second {name}" if f"the {name}" in named else f"the {name}"] = row
    return named


def _check_section(name: str, given: Sequence[Document], due: Sequence[Document], faults: Faults) -> None:
    if len(given) != len(due):
        faults.add(Check.REPORT, None, f"the section {name} has {len(given)} rows, and should have {len(due)}")
        return
    for row, expected in zip(given, due, strict=True):
        if differs := difference(row, expected):
            place = [name, *(str(expected[key]) for key in _PLACE if key in expected)]
            faults.add(Check.REPORT, None, f"in {', '.join(place)}: {differs}")


def _together(verdicts: Sequence[Verdict], faults: Faults) -> Verdict:
    return Verdict(
        tables=sum(each.tables for each in verdicts),
        entries=sum(each.entries for each in verdicts),
        reports=sum(each.reports for each in verdicts),
        seals=sum(each.seals for each in verdicts),
        faults=(*(fault for each in verdicts for fault in each.faults), *faults.listed()),
        superseded=tuple(revision for each in verdicts for revision in each.superseded),
    )
