from datetime import UTC, datetime, timedelta

import pytest

from service.events.alerts.watching import look_for_alerts


@pytest.fixture
def floor(api):
    """Two tables at a property whose gaming day began twelve hours ago, so that no test meets its end."""
    began = datetime.now(UTC) - timedelta(hours=12)
    api.add_property(timezone="UTC", day_starts_at=f"{began:%H}:00")
    for table in ("BAC-1", "BAC-2"):
        api.add_table(table, side_bets={"dragon_7": {}})
    return api


@pytest.fixture
def look(floor):
    """Does the workers' job once, and gives what was raised as the API shows it."""
    return lambda: [floor.get(f"/v1/alerts/{alert.id}") for alert in look_for_alerts(floor.database, "lv")]
