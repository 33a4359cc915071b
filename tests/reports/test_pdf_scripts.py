"""Names in any script print as their letters, fold within their column, and leave the figures beside them alone."""

import io
import random
from decimal import Decimal

import pytest
from pypdf import PdfReader

from service.reports.forms.pdf.folding import folded
from service.reports.forms.pdf.fonts import lettering
from service.reports.forms.pdf.runs import runs
from service.reports.forms.rendering import Format, render
from service.reports.report import LedgerHeading, Report, Status
from service.reports.sheets import Sheet, money, text
from tests.reports.test_forms import pdf_text

NAMES = ["สมชาย ศรีสุวรรณวัฒนกุล" * 2, "陳大文", "김민준", "محمد بن عبد الرحمن", "प्रिया श्रीवास्तव", "Щербаков"]


def printed(*names, figures=6, casino="Las Vegas"):
    """Each line has its own amount, in every column of figures."""
    columns = [money(f"amount_{n}") for n in range(figures)]
    rows = [
        {"patron": name, **{column.key: Decimal(f"{1_000_000 + n}.25") for column in columns}}
        for n, name in enumerate(names)
    ]
    heading = LedgerHeading(property="lv", property_name=casino, period="all days", status=Status.OPEN, remarks=())
    return render(
        Report("Listing", heading, [Sheet("listing", "Listing", (text("patron"), *columns), rows)]), Format.PDF
    )


def sizes_of_figures(pdf):
    sizes = set()
    for page in PdfReader(io.BytesIO(pdf)).pages:
        page.extract_text(visitor_text=lambda shown, *state: ".25" in shown and sizes.add(state[-1]))
    return sizes


def test_names_print_as_letters_and_do_not_shrink_their_table():
    pdf = printed(*NAMES, "W" * 64, casino="永利\t皇宮")
    shown = pdf_text(pdf)
    assert "U+" not in shown
    assert set("".join(NAMES) + "永利皇宮") <= set(shown)
    assert shown.count("W") == 64
    assert sizes_of_figures(pdf) == sizes_of_figures(printed("P1")) == {8.5}


def test_what_no_font_has_is_spelt_out_whole_even_over_several_pages():
    pdf = printed("ក" * 500, "P1\u202e")
    assert (pdf_text(pdf).count("[U+1780]"), sizes_of_figures(pdf)) == (500, {8.5})
    assert "P1[U+202E]" in pdf_text(pdf)
    assert len(PdfReader(io.BytesIO(pdf)).pages) > 1


def test_no_name_garbles_the_figures_that_follow_it():
    chance = random.Random(1)
    starts = (0x20, 0x300, 0x590, 0x600, 0x900, 0xB80, 0xE00, 0x1100, 0x2000, 0x4E00, 0xFE00, 0x1F600)
    letters = [chr(start + n) for start in starts for n in range(0x5F)] + ["\u200c", "\u200d", " "] * 30
    names = ["".join(chance.choices(letters, k=chance.randint(1, 8))) for _ in range(150)]
    shown = pdf_text(printed(*names, figures=1))
    assert [name for n, name in enumerate(names) if f"1,000,{n:03}.25" not in shown] == []


@pytest.mark.parametrize(
    ("line", "from_the_left"),
    [
        ("P1 محمد علي 12 | Daily", ["P", "1 ", "12", " ", "علي", " ", "محمد", " | ", "Daily"]),
        ("علی\u200cرضا", ["علی\u200cرضا"]),
        ("مُحَمَّد", ["مُحَمَّد"]),
    ],
)
def test_arabic_runs_from_the_right_and_a_word_is_shaped_whole(line, from_the_left, tmp_path):
    fonts = lettering([line], tmp_path)
    assert [run.text for run in runs(line, [fonts.regular, *fonts.fallbacks])] == from_the_left


def test_a_fold_keeps_words_whole_if_it_can_and_always_a_letter_with_its_vowels():
    assert folded("one two three", 7, len) == ["one two", "three"]
    assert folded("ที่เก่ง", 4, len) == ["ที่", "เก่ง"]
