from types import SimpleNamespace

import pytest

from service.refusals import Unavailable
from workers import outages


@pytest.fixture
def warnings_at(monkeypatch):
    """Fail at each of these seconds, and return those at which a warning was logged."""
    now, warned = [], []
    monkeypatch.setattr(outages, "_last_seen", {})
    monkeypatch.setattr(outages, "time", SimpleNamespace(monotonic=lambda: now[-1]))
    monkeypatch.setattr(outages, "_log", SimpleNamespace(warning=lambda *_, **__: warned.append(now[-1])))

    def fail(seconds):
        for second in seconds:
            now.append(second)
            with outages.waiting_out_outages():
                raise Unavailable("database_unavailable", "The database cannot be reached.")
        return warned

    return fail


def test_each_outage_is_one_warning_however_long_it_lasts(warnings_at):
    assert warnings_at([*range(0, 600, 2), *range(4000, 4010, 2)]) == [0, 4000]


def test_any_other_error_is_not_hidden():
    with pytest.raises(ZeroDivisionError), outages.waiting_out_outages():
        raise ZeroDivisionError
