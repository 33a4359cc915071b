"""Summing a day from the projections."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date

from service.games.rules import Rules
from service.reports.revisions import Covered
from service.reports.tally import Tally, counted_of, play_of
from service.store.database import Session
from service.store.tables import Cover, parse_rules


def bounds(covers: Sequence[Cover]) -> dict[str, list[str] | list[int]]:
    """The parameters that limit a query to what `covers` covers."""
    return {"tables": [cover.setup.table for cover in covers], "seqs": [cover.seq for cover in covers]}


def sum_day(session: Session, covers: Sequence[Cover], day: date) -> tuple[Covered, ...]:
    """Each table's figures for the day, from its entries up to the one that `covers` names.

    Those entries never change, so the queries agree with each other even while the tables are in play.
    """
    within = {**bounds(covers), "day": day}
    tallies: dict[str, Tally] = defaultdict(Tally)
    versions = set()
    for row in session.rows("day_play", **within):
        tallies[row.table_id].add_play(row.prior_period, play_of(row._asdict()))
    for row in session.rows("day_counts", **within):
        tallies[row.table_id].add_counts(row.prior_period, row.shift, counted_of(row._asdict()))
    for row in session.rows("day_wagers", **within):
        if row.bet is not None:
            tallies[row.table_id].add_wagers(
                row.prior_period, row.rules_version, row.bet, row.wagers, row.action, row.net
            )
            versions.add((row.table_id, row.rules_version))
        elif row.patron is not None:
            tallies[row.table_id].add_patron(row.patron, row.net)
    outstanding = dict(session.rows("day_outstanding", **within))
    rules = read_rules(session, covers, versions)
    return tuple(
        Covered(
            (table := cover.setup.table),
            cover.setup.game,
            cover.setup.currency,
            cover.seq,
            cover.hash,
            tallies[table].close(rules[table].__getitem__, outstanding[table]),
        )
        for cover in covers
    )


def read_rules(
    session: Session, covers: Sequence[Cover], versions: Collection[tuple[str, int]]
) -> Mapping[str, Mapping[int, Rules]]:
    """Some versions of some tables' rules, by table and version."""
    currencies = {cover.setup.table: cover.setup.currency for cover in covers}
    rules: dict[str, dict[int, Rules]] = {table: {} for table in currencies}
    asked = {"tables": [table for table, _ in versions], "versions": [version for _, version in versions]}
    for table, version, text in session.rows("rules_versions", **asked):
        rules[table][version] = parse_rules(text, currencies[table]).rules
    return rules
