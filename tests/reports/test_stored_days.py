from dataclasses import replace
from datetime import UTC, date, datetime
from random import Random

import pytest

from service.books.figures import Counted, Play
from service.games.rules import Game
from service.money import Currency
from service.reports.days.revision import Revision, TablePart, revision_text
from service.reports.days.tally import TableDay
from service.reports.figures import BetFigures, Figures
from service.reports.periods.breakdown import Breakdown
from service.reports.periods.stored_days import breakdown_of

TABLES = {"0.50": Currency("USD", 2), "B": Currency("USD", 2), "J": Currency("JPY", 0), "K": Currency("KWD", 3)}
AWKWARD = (0, 1, 5, 10, 50, 100, 105, 1000, 1005, 10_005, 2**53 + 1, 2**63, 2**64 + 1, 10**40 + 1)


def revision(random):
    def number():
        return random.choice((1, -1)) * random.choice(AWKWARD)

    def record(cls):
        return cls(*(number() for _ in cls().values()))

    def figures():
        return Figures(record(Play), record(Counted), number(), number())

    def some(*names):
        return [name for name in names if random.random() < 0.7]

    def books():
        bets = {bet: record(BetFigures) for bet in some("banker", "tie")}
        patrons = {patron: number() for patron in some("P1", "0.05", "张伟")}
        pit = random.choice((None, None, "salon", "0.50"))
        return TableDay(figures(), random.choice((None, figures())), bets, {"1": record(Counted)}, patrons, pit)

    tables = [
        TablePart(table, Game.PUNTO_BANCO, TABLES[table], 1, "00", random.choice((None, books(), books())))
        for table in some(*TABLES)
    ]
    return Revision("lv", date(2026, 7, 4), 1, datetime(2026, 7, 5, tzinfo=UTC), tuple(tables))


@pytest.mark.parametrize("days", [0, 1, 2, 16, 17, 33, 40])
def test_stored_days_add_up_to_what_their_records_do(days):
    random = Random(days)
    revisions = [revision(random) for _ in range(days)]
    expected = Breakdown()
    for each in revisions:
        expected.add(each.tables)
    summed = breakdown_of(map(revision_text, revisions))
    assert [sheet.documents() for sheet in summed.sheets()] == [sheet.documents() for sheet in expected.sheets()]
    for currency in expected.currencies:
        assert summed.patrons[currency] == expected.patrons[currency]


def test_a_figure_that_a_stored_day_leaves_out_is_zero():
    books = TableDay(Figures(Play(hands=1, handle=4750)), None, {"tie": BetFigures(1, 4750)}, {}, {})
    part = TablePart("B", Game.PUNTO_BANCO, TABLES["B"], 1, "00", books)
    whole = revision_text(replace(revision(Random(0)), tables=(part,)))
    short = whole.replace('"cagnotte":"0.00",', "").replace('"drop":"0.00",', "").replace('"ties":0,', "")
    assert short != whole
    assert [sheet.documents() for sheet in breakdown_of([short]).sheets()] == [
        sheet.documents() for sheet in breakdown_of([whole]).sheets()
    ]


def test_a_day_in_a_later_format_is_not_guessed_at():
    with pytest.raises(ValueError, match="needs a later Pitbook"):
        breakdown_of(['{"format":99,"tables":{}}'])
