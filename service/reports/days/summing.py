"""Summing a day from the projections."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date

from service.books.book import Setup
from service.books.table.state import TableSetup
from service.games.rules import Rules
from service.reports.days.revision import CagePart, Posted, TablePart
from service.reports.days.tally import Tally, counted_of, play_of
from service.store.books import Cutoff
from service.store.database import Session
from service.store.history import parse_rules
from service.store.placings import read_placings


def bounds(cutoffs: Sequence[Cutoff[Setup]]) -> dict[str, list[str] | list[int]]:
    """The parameters that limit a query to the entries up to `cutoffs`."""
    return {"tables": [cutoff.setup.table for cutoff in cutoffs], "seqs": [cutoff.seq for cutoff in cutoffs]}


def sum_day(session: Session, cutoffs: Sequence[Cutoff[TableSetup]], day: date) -> tuple[TablePart, ...]:
    """Each table's figures for the day, from its entries up to the one that `cutoffs` names.

    Those entries never change, so the queries agree with each other even while the tables are in play.
    """
    within = {**bounds(cutoffs), "day": day}
    tallies: dict[str, Tally] = defaultdict(Tally)
    versions = set()
    for row in session.rows("day_play", **within):
        tallies[row.table_id].add_play(row.prior_period, play_of(row._asdict()))
    for row in session.rows("day_counts", **within):
        tallies[row.table_id].add_counts(row.prior_period, row.shift, counted_of(row._asdict()))
    for row in session.rows("day_wagers", **within):
        if row.bet is not None:
            tallies[row.table_id].add_wagers(row.prior_period, row, row.wagers, row.net)
            versions.add((row.table_id, row.rules_version))
        elif row.patron is not None:
            tallies[row.table_id].add_patron(row.patron, row.net)
    outstanding = dict(session.rows("day_outstanding", **within))
    rules = read_rules(session, cutoffs, versions)
    placings = read_placings(session, cutoffs)
    return tuple(
        TablePart(
            (table := cutoff.setup.table),
            cutoff.setup.game,
            cutoff.setup.currency,
            cutoff.seq,
            cutoff.hash,
            tallies[table].close(rules[table].__getitem__, outstanding[table], placings[table].moved_to(day)),
        )
        for cutoff in cutoffs
    )


def sum_cages(session: Session, cutoffs: Sequence[Cutoff[Setup]], day: date) -> tuple[CagePart, ...]:
    """The same, of cages."""
    posted: dict[str, dict[str, Posted]] = defaultdict(dict)
    for row in session.rows("trial_balance", first=day, last=day, **bounds(cutoffs)) if cutoffs else ():
        if row.debit or row.credit:
            posted[row.table_id][row.account] = Posted(row.debit, row.credit)
    return tuple(
        CagePart(each.setup.table, each.setup.currency, each.seq, each.hash, posted.get(each.setup.table))
        for each in cutoffs
    )


def read_rules(
    session: Session, cutoffs: Sequence[Cutoff[Setup]], versions: Collection[tuple[str, int]]
) -> Mapping[str, Mapping[int, Rules]]:
    """Some versions of some tables' rules, by table and version."""
    setups = {cutoff.setup.table: cutoff.setup for cutoff in cutoffs}
    rules: dict[str, dict[int, Rules]] = {table: {} for table in setups}
    asked = {"tables": [table for table, _ in versions], "versions": [version for _, version in versions]}
    for table, version, text in session.rows("rules_versions", **asked):
        rules[table][version] = parse_rules(text, setups[table]).rules
    return rules
