from collections import Counter

import pytest

from service.games.cards import DECK, copies_per_deck, parse_card


@pytest.mark.parametrize(
    ("sent", "written", "value"),
    [
        ("AS", "AS", 1),
        ("10h", "TH", 0),
        ("td", "TD", 0),
        ("A♠", "AS", 1),
        ("9♥\ufe0f", "9H", 9),
        ("q♢", "QD", 0),
        (" k ", "K", 0),
        (7, "7", 7),
        (1, "A", 1),
        (10, "T", 0),
        (0, "0", 0),
        ("0", "0", 0),
    ],
)
def test_cards_come_in_many_spellings_and_go_out_in_one(sent, written, value):
    card = parse_card(sent)
    assert (str(card), card.value) == (written, value)
    assert parse_card(written) is card


@pytest.mark.parametrize("sent", ["", "S", "11", 11, -1, True, 7.0, None, "0H", "AX", "ASS", "٧", "A" * 10_000])
def test_what_is_not_a_card_is_refused_briefly_with_examples(sent):
    with pytest.raises(ValueError, match=r"is not a card.*10h") as refusal:
        parse_card(sent)
    assert len(str(refusal.value)) < 250


def test_a_card_counts_towards_every_kind_that_it_is_known_to_be():
    kinds = {name: parse_card(name).kinds for name in ("KH", "K", "0", "7D", "7")}
    assert kinds == {"KH": ("KH", "K", "0"), "K": ("K", "0"), "0": ("0",), "7D": ("7D", "7"), "7": ("7",)}


def test_copies_per_deck_are_those_of_a_real_deck():
    held = Counter(kind for card in DECK for kind in card.kinds)
    assert len(held) == 52 + 13 + 1
    assert {kind: copies_per_deck(kind) for kind in held} == held
