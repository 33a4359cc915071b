"""Telling a wrong report that still stands from one that a sound revision has superseded."""

from datetime import date

from service.audit.checks.claims import ReportPlace
from service.audit.checks.faults import Check, Faults, Superseded


class WrongReports:
    """One table's. Only a report that is as it was sealed comes here, so a forged one is never excused."""

    def __init__(self, property_id: str, table: str) -> None:
        self._property, self._table = property_id, table
        self._wrong: list[tuple[ReportPlace, int, str]] = []
        self._sound: dict[date, list[int]] = {}

    def add_wrong(self, report: ReportPlace, seq: int, differs: str) -> None:
        self._wrong.append((report, seq, differs))

    def add_sound(self, report: ReportPlace) -> None:
        if report.revision is not None:
            self._sound.setdefault(report.day, []).append(report.revision)

    def judge(self, faults: Faults) -> list[Superseded]:
        """Once every report is checked. Those that nothing supersedes go to `faults`."""
        superseded = []
        for report, seq, differs in self._wrong:
            number = report.revision
            if number is not None and (later := [each for each in self._sound.get(report.day, ()) if each > number]):
                superseded.append(Superseded(self._property, report.day, number, self._table, min(later), differs))
            else:
                faults.add(Check.REPORT, seq, f"in {report.name}, {differs}")
        return superseded
