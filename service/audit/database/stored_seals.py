"""Checking a property's stored seals, revisions and locks against each other."""

from collections.abc import Iterator
from typing import Any

import msgspec
import psycopg

from service.audit.checks.claims import Claims
from service.audit.checks.faults import Check, difference, reason
from service.reports.days.revision import Revision, parse_revision, totals_document
from service.reports.periods.locks import lock_text
from service.seals.seal import Seal, Subject
from service.seals.signing import Keyring
from service.seals.stored import seal_columns
from service.store.database import Session

_PAGE = 4  # A large property's report is a megabyte.


class StoredClaims(Claims):
    """`misfiled` are the sealed revisions whose rows are at odds with their text."""

    misfiled: tuple[Revision, ...] = ()


def read_claims(
    session: Session,
    property_id: str,
    keys: Keyring | None,
    *,
    after: int = 0,
    tables: frozenset[str] | None = None,
    totals: bool = True,
) -> StoredClaims:
    """Checking each revision's `totals` reads all its tables' figures, so it is not worth doing for each table."""
    claims = StoredClaims(property_id, keys, after=after, tables=tables)
    try:
        _read_chain(session, claims, totals)
    except (psycopg.DataError, msgspec.MsgspecError) as error:
        claims.doubtful_days |= claims.days
        claims.fault(f"a seal, revision or lock after seal {claims.last_seal} is out of range: {reason(error)}")
    return claims


def _read_chain(session: Session, claims: StoredClaims, totals: bool) -> None:
    for row in sealed_reports(session, claims.property, claims.last_seal):
        seal = claims.add_seal(row.number, row.text, row.signature)
        if seal is None:
            claims.doubtful_days.add(row.day)
        elif _check_sealed(claims, seal, row) and totals:
            _check_totals(claims, seal.subject, row)
    for row in session.rows("unsealed_reports", property=claims.property):
        claims.doubtful_days.add(row.day)
        claims.fault(f"{Subject(row.day, row.revision, row.period)} has no seal")


def sealed_reports(session: Session, property_id: str, after: int) -> Iterator[Any]:
    while rows := session.rows("sealed_reports", property=property_id, after=after, limit=_PAGE):
        yield from rows
        after = rows[-1].number


def report_text(row: Any) -> str | None:
    """The text of what a row of `sealed_reports` seals, if that is still there."""
    if row.through is None:
        text: str | None = row.revision_text
        return text
    return lock_text(row)


def _check_sealed(claims: StoredClaims, seal: Seal, row: Any) -> bool:
    """Whether the row has a revision that is the sealed one, and can be read."""
    expected = seal_columns(seal)
    if differs := difference({name: getattr(row, name) for name in expected}, expected):
        claims.fault(f"in the row of seal {seal.number}, {differs}")
    if not claims.add_report(seal, report_text(row)) or seal.subject.period is not None:
        return False
    return claims.add_revision(row.revision_text, str(seal.subject), row.revision, seal.subject.revision) is not None


def _check_totals(claims: StoredClaims, subject: Subject, row: Any) -> None:
    try:
        revision = parse_revision(row.revision_text)
    except Exception as error:
        claims.faults.add(Check.REPORT, None, f"{subject} cannot be read: {reason(error)}")
        return
    stored = {"built_at": row.built_at, "totals": row.totals}
    if differs := difference(stored, {"built_at": revision.built_at, "totals": totals_document(revision)}):
        claims.misfiled += (revision,)
        claims.faults.add(Check.PROJECTION, None, f"the row in revisions for {subject} differs: {differs}")
