"""The readers of cards, amounts, dates and words give the right value or a clean refusal."""

from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from service.imports.cells.amounts import amount_readings, read_amount
from service.imports.cells.cards import read_slots
from service.imports.cells.times import read_day, split_time
from service.imports.cells.words import read_bet, read_outcome
from service.imports.options import DateOrder, DecimalMark
from service.refusals import Invalid

RANKS = "A23456789TJQK"
SUITS = {"S": ("♠", "Spades"), "H": ("♥", "Hearts"), "D": ("♦", "Diamonds"), "C": ("♣", "Clubs")}
COURTS = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
CARD_STYLES = [
    lambda rank, suit: rank + suit,
    lambda rank, suit: (rank.replace("T", "10") + suit).lower(),
    lambda rank, suit: rank + SUITS[suit][0] + "\ufe0f",
    lambda rank, suit: SUITS[suit][0] + rank,
    lambda rank, suit: f"{suit}.{RANKS.index(rank) + 1}",
    lambda rank, suit: f"{suit} {rank}",
    lambda rank, suit: f"{COURTS.get(rank, rank)} {SUITS[suit][1]}",
    lambda rank, suit: f"{COURTS.get(rank, rank)} of {SUITS[suit][1]}",
]
LOCALES = {"en_US": "point", "en_IN": "point", "de_CH": "point", "de_DE": "comma", "fr_FR": "comma", "sv_SE": "comma"}
TIME_STYLES = {
    "%Y-%m-%dT%H:%M:%S": "dmy",
    "%Y/%m/%d %H:%M:%S": "mdy",
    "%m/%d/%Y %I:%M:%S %p": "mdy",
    "%d/%m/%y %H:%M:%S": "dmy",
    "%y-%m-%d %H:%M:%S": "ymd",
    "%d.%m.%Y, %H:%M:%S": "dmy",
    "%d %b %Y %H:%M:%S": "mdy",
    "%A, %B %d, %Y %I:%M:%S%p": "dmy",
}


def names(text):
    return [card and str(card) for card in read_slots(text)]


def moment(text, order="dmy"):
    day, clock = split_time(text)
    return datetime.combine(read_day(day, DateOrder(order)), clock).isoformat()


@given(
    st.lists(st.tuples(st.sampled_from(RANKS), st.sampled_from("SHDC")), min_size=1, max_size=6),
    st.sampled_from(CARD_STYLES),
    st.sampled_from([" ", ",", ", ", "|", " | ", "\xa0"]),
)
def test_cards_read_the_same_in_every_spelling(cards, style, gap):
    assert names(gap.join(style(*card) for card in cards)) == [rank + suit for rank, suit in cards]


@pytest.mark.parametrize(
    ("text", "cards"),
    [("0 7 K", ["0", "7", "K"]), ("AS,,-", ["AS", None, None]), ("ASKD", ["AS", "KD"]), ("7.0", ["7"])],
)
def test_points_and_empty_slots_are_kept_as_given(text, cards):
    assert names(text) == cards


@pytest.mark.parametrize("text", ["14", "47", "0S", "H.14", "H.0", "AX", "S", "A K S", "4 H 5", "1.5", "AS?"])
def test_what_is_not_surely_cards_is_refused(text):
    with pytest.raises(Invalid, match="cannot be read as cards"):
        read_slots(text)


@given(st.integers(-(10**11), 10**11), st.sampled_from(list(LOCALES)), st.sampled_from(["{}", "{} €", "USD {}"]))
def test_amounts_read_exactly_as_each_locale_writes_them(cents, locale, frame):
    value = Decimal(cents).scaleb(-2)
    text = frame.format(format_decimal(value, locale=locale))
    assert read_amount(text, DecimalMark(LOCALES[locale])) == value


@given(st.text("0123456789.,", min_size=1, max_size=9))
def test_an_amount_that_is_read_has_its_digits_and_groups_of_three(text):
    for mark, value in amount_readings(text).items():
        point, comma = ".," if mark is DecimalMark.POINT else ",."
        whole, _, fraction = text.partition(point)
        assert value == Decimal(f"{whole.replace(comma, '')}.{fraction}")
        assert comma not in whole or len(whole.rpartition(comma)[2]) == 3


@pytest.mark.parametrize(("text", "value"), [("$1,250", 1250), ("(40.00)", -40), ("-$40", -40), ("2.4e3", 2400)])
def test_an_amount_can_settle_its_own_decimal_mark(text, value):
    assert set(amount_readings(text).values()) == {value}


@pytest.mark.parametrize("text", ["NaN", "inf", "#REF!", "ca. 40", "1,25.00", "4 0", "40k", "--4", "ABC 4", "1e999"])
def test_what_is_not_an_amount_is_refused(text):
    with pytest.raises(Invalid, match="is not an amount"):
        read_amount(text, DecimalMark.POINT)


@given(st.dates(date(2000, 1, 1), date(2060, 1, 1)), st.times(), st.sampled_from(list(TIME_STYLES)))
def test_times_read_the_same_in_every_style(day, clock, style):
    written = datetime.combine(day, clock.replace(microsecond=0))
    assert moment(written.strftime(style), TIME_STYLES[style]) == written.isoformat()


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2026-07-14T21:03:00-07:00", "2026-07-14T21:03:00-07:00"),
        ("2026-07-14 21:03 GMT+0530", "2026-07-14T21:03:00+05:30"),
        ("2026-07-14 21:03:00.25Z", "2026-07-14T21:03:00.250000+00:00"),
        ("14/7/2026 12:05 a.m.", "2026-07-14T00:05:00"),
        ("46217.877083", "2026-07-14T21:03:00"),
        ("1784088180", "2026-07-15T04:03:00+00:00"),
    ],
)
def test_offsets_and_counts_of_days_or_seconds_are_exact(text, meant):
    assert moment(text) == meant


@pytest.mark.parametrize(
    "text", ["14 July 21:03", "July 2026 9:00", "30/02/2026 9:00", "2026-07-14 13:00 PM", "2026-07-14 21:03 CST"]
)
def test_no_part_of_a_time_is_made_up(text):
    with pytest.raises(Invalid, match="is not a date"):
        moment(text)


@given(st.text(max_size=30) | st.text("0123456789-+/.:, APMTZSJulyeE$²٣", max_size=30))
def test_any_text_is_read_or_cleanly_refused(text):
    for read in (read_slots, read_outcome, read_bet, lambda text: read_day(split_time(text).day, DateOrder.DMY)):
        with suppress(Invalid):
            read(text)
    assert all(value.is_finite() for value in amount_readings(text).values())


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("banker", ["B", "BANKER", "banker win", "Banco.", "庄", "ｂａｎｋｅｒ"]),
        ("player", ["p", "Player Wins", "punto", "闲"]),
        ("tie", ["T", "和", "Égalité"]),
    ],
)
def test_winners_and_bets_are_read_in_the_floors_words(meant, spellings):
    assert {str(read(text)) for text in spellings for read in (read_outcome, read_bet)} == {meant}


def test_a_side_bet_is_not_taken_for_its_hand():
    assert read_bet("Player Pair") == "player_pair"
    with pytest.raises(Invalid):
        read_outcome("Player Pair")
