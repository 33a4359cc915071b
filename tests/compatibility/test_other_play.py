"""Days that were stored before rolling chips were known have the non-rolling figures too."""

import json

import pytest

from tests.casino import part
from tests.compatibility.golden_play import DAY, NEXT_DAY
from tests.compatibility.test_golden import HERE, books, database_name  # noqa: F401


@pytest.fixture
def golden():
    return HERE / "format_1"


@pytest.fixture
def drop_where_patrons_bank(owner):
    """The fixture's chemin de fer dropped nothing, so this is its day as it would be with 70 dropped and 5 short."""
    query = "SELECT revision, totals, text FROM revisions WHERE day = %s ORDER BY revision DESC"
    revision, totals, text = owner.execute(query, [DAY]).fetchone()
    day = json.loads(text)
    (table,) = (each for each in day["tables"] if each["game"] == "chemin_de_fer")
    (total,) = (each for each in totals if each["currency"] == table["currency"])
    for figures in (table["books"]["figures"], total["figures"]):
        figures["counted"] |= {"drop": "70.00", "counted_win": "-5.00"}
    row = [DAY, revision + 1, json.dumps(totals), json.dumps(day, separators=(",", ":"))]
    owner.execute("INSERT INTO revisions VALUES ('lv', %s, %s, now(), %s, %s)", row)


def test_an_old_days_other_play_is_that_of_its_house_banked_tables(drop_where_patrons_bank, books):  # noqa: F811
    for rows in (books.report("2026-07")["totals"], books.report(NEXT_DAY)["year_to_date"]):
        dollars, euros = ({row["currency"]: row for row in rows}[code] for code in ("USD", "EUR"))
        # The box held 11,200, and markers of 900 were issued, of which 200 were repaid in cash.
        assert part(dollars, "non_rolling_drop", "non_rolling_win") == ("11900.00", dollars["counted_win"])
        assert part(euros, "drop", "non_rolling_drop", "non_rolling_win") == ("70.00", "0.00", "0.00")
