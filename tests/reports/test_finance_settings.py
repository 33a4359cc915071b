"""Finance's dated settings are kept for ever, and a lock fixes those of its months."""

import pytest

from service.books.calendar import Period
from service.refusals import Conflict
from service.reports.finance.settings import in_force
from service.reports.finance.stored import add_setting, read_settings
from service.store.properties import lock_property


def add(casino, month, amount, sort="budget", by="ana"):
    with casino.database.transaction() as session:
        add_setting(session, lock_property(session, "lv"), sort, "USD", Period.month(month), {"win": amount}, by)


def test_a_later_setting_replaces_an_earlier_one_and_both_are_kept(casino):
    add(casino, "2026-07", "1")
    add(casino, "2026-06", "2")
    add(casino, "2026-07", "3", by="bo")
    add(casino, "2026-07", "4", sort="forecast")
    with casino.database.session() as session:
        settings = read_settings(session, "lv")
        assert read_settings(session, "lv", through=Period.month("2026-06").last) == [settings[1]]
    assert [each.number for each in settings] == [1, 2, 3, 4]
    assert [(each.value["win"], each.set_by) for each in in_force(settings, "budget")] == [("2", "ana"), ("3", "bo")]


def test_a_locked_month_and_those_before_it_take_no_setting(casino):
    add(casino, "2026-06", "1")
    casino.lock("2026-06")
    for month in ("2026-06", "2020-01"):
        with pytest.raises(Conflict, match=f"{month} is locked"):
            add(casino, month, "2")
    add(casino, "2026-07", "2")
