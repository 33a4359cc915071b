import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.names import clean_id, plain_id, visible

PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"
HINDI = "\u0915\u094d\u200d\u0937"
SINHALA = "\u0dc1\u0dca\u200d\u0dbb\u0dd3"
BENGALI = "\u09b0\u200d\u09cd\u09af"


@pytest.mark.parametrize("mark", "\u200b\u200c\u200d\u200e\u200f\u202e\u2060\u2066\ufeff\xad\ufe0f\u3164\U000e0041")
def test_an_invisible_character_is_no_part_of_an_id_and_no_id_by_itself(mark):
    assert {clean_id(each) for each in (f"{mark}P1", f"P{mark}1", f"P1 {mark}")} == {"P1"}
    with pytest.raises(ValueError, match="can be seen"):
        clean_id(mark)


@pytest.mark.parametrize("name", [PERSIAN, HINDI, SINHALA, BENGALI])
def test_a_joiner_that_shapes_a_name_is_kept_and_shown_as_it_is(name):
    assert clean_id(f"\u200c{name}\u200f") == visible(name) == name


def test_a_letter_is_composed_across_an_invisible_character():
    assert clean_id("Zoe\u200b\u0308") == "Zo\xeb"


def test_length_is_counted_on_what_is_stored():
    assert clean_id("e\u0308" * 64) == "\xeb" * 64
    assert clean_id("P\u200b" * 64) == "P" * 64
    assert len(clean_id("\u0958" * 32)) == 64  # Composed, this letter is two characters.
    with pytest.raises(ValueError, match="at most 64 characters, not 128"):
        clean_id("\u0958" * 64)


@given(st.text("Pe \u0308\u200b\u200c\u200d\u200f\u0644\u0627\u064e\u0915\u094d\u093c\u0958\u09b0\u09cd", max_size=8))
def test_a_plain_id_is_composed_trimmed_and_has_nothing_more_to_lose(text):
    plain = plain_id(text)
    assert plain == plain_id(plain) == visible(plain) == unicodedata.normalize("NFC", plain).strip()
