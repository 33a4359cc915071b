import csv
import io
from datetime import datetime
from decimal import Decimal

import openpyxl
import pytest
from pypdf import PdfReader

from service.reports.forms.rendering import Format, render
from service.reports.report import LedgerHeading, Report, Status
from service.reports.sheets import Sheet, money, text
from tests.casino import BANKER_WINS, NIGHT, at

AWKWARD = ["=1+1", "<b>", "张伟", "Zoë", "김민준", "<r>a & b</r>", "{nb}", "-007"]
LEDGERS = ["trial-balance", "general-ledger", "cash-in"]


def csv_rows(content):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def workbook(content):
    return openpyxl.load_workbook(io.BytesIO(content), data_only=True)


def pdf_text(content):
    return "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)


def same_in_csv(written, value):
    return written.removeprefix("'") == ("" if value is None else str(value))


def same_in_xlsx(cell, value):
    if isinstance(cell, datetime):
        return cell.date().isoformat() == value
    return cell == (pytest.approx(float(value), rel=1e-14) if isinstance(cell, int | float) else value)


def test_every_section_of_every_report_is_the_same_in_json_csv_and_xlsx(played):
    compared = 0
    for path in [f"reports/daily/{NIGHT}", "reports/monthly/2026-07", "reports/quarterly/2026-Q3", *LEDGERS]:
        url = f"/v1/properties/lv/{path}"
        document, book = played.get(url), workbook(played.get(url, format="xlsx").data)
        for worksheet in book.worksheets[:-1]:
            section = {} if path in LEDGERS else {"section": worksheet.title.lower().replace(" ", "_")}
            lines = csv_rows(played.get(url, format="csv", **section).data)
            rows = document[section.get("section", "items")]
            standing = {"status": document.get("status", "open"), "revision": document.get("revision")}
            rows = [row | standing | {"final": str(document["final"]).lower()} for row in rows]
            for row, line, cells in zip(rows, lines, worksheet.iter_rows(min_row=2, values_only=True), strict=True):
                assert line.keys() == row.keys()
                for (key, written), cell in zip(line.items(), cells, strict=True):
                    assert same_in_csv(written, row[key]), (path, section, key)
                    assert same_in_xlsx(cell, row[key]), (path, section, key)
                    compared += 1
    assert compared > 1000


def test_a_pdf_shows_the_totals_and_the_seal(played):
    for period in (NIGHT, "2026-07", "2026-Q3"):
        document, response = played.report(period), played.report(period, format="pdf")
        shown = pdf_text(response.data)
        assert response.content_type == "application/pdf"
        for totals in document["totals"]:
            for value in totals.values():
                assert not isinstance(value, str) or value in shown.replace(",", "")
        assert (document["seal"]["signature"] if period == NIGHT else "Not sealed") in shown


def test_a_pdf_leads_with_the_cagnotte_and_says_when_player_banked_drop_dilutes_the_hold(casino):
    casino.add_table("CHEM", game="chemin_de_fer")
    casino.record("shifts", "supervisor", table="CHEM", at=at("14:00"), opener="5000")
    casino.record("movements", table="CHEM", at=at(), type="buy_in", amount="2000")
    casino.record("bank", table="CHEM", at=at(), action="open", patron="P1", seat=1, amount="1000")
    casino.hand(BANKER_WINS, {"patron": "P2", "seat": 2, "banco": True}, table="CHEM", at=at())
    casino.record("shifts/1/close", "supervisor", table="CHEM", at=at("22:00"), closer="3000")
    casino.record("shifts/1/count", "finance", table="CHEM", at=at("23:00"), cash="2000", cagnotte="50")
    casino.close_days(NIGHT)
    for period in (NIGHT, "2026-Q3"):
        shown = " ".join(pdf_text(casino.report(period, format="pdf").data).split())
        assert "Cagnotte 50.00" in shown[: shown.index("Hands" if period == NIGHT else "Quarters compared")]
        assert f"Drop in {period} includes 2,000.00 at player-banked tables." in shown
        assert "Counts by game" in shown


def test_awkward_names_stay_text_in_every_format(played):
    def cash_in(form):
        return played.get("/v1/properties/lv/cash-in", format=form).data

    guarded = {f"'{name}" if name[0] in "=-" else name for name in AWKWARD}
    assert {row["patron"] for row in csv_rows(cash_in("csv"))} == guarded
    _, *cells = workbook(cash_in("xlsx")).active["B"]
    assert {(cell.value, cell.data_type) for cell in cells} == {(name, "s") for name in AWKWARD}
    pdf = played.report("2026-Q3", format="pdf").data
    assert [name for name in AWKWARD if name not in pdf_text(pdf)] == []
    fonts = [font for page in PdfReader(io.BytesIO(pdf)).pages for font in page["/Resources"]["/Font"].values()]
    for font in fonts:
        descriptor = font["/DescendantFonts"][0].get_object()["/FontDescriptor"]
        assert "/FontFile2" in descriptor or "/FontFile3" in descriptor


def test_a_workbook_has_real_numbers_and_dates_in_their_currencys_format(played):
    days = workbook(played.report("2026-07", format="xlsx").data)["Days"]
    header, yen, dollars = days.iter_rows()
    win = [cell.value for cell in header].index("Win")
    assert (yen[0].value.date().isoformat(), yen[0].number_format) == (NIGHT, "yyyy-mm-dd")
    assert (yen[win].value, yen[win].number_format) == (-70000, "[$JPY] #,##0;[$JPY] -#,##0")
    assert dollars[win].number_format == "[$USD] #,##0.00;[$USD] -#,##0.00"
    assert days.freeze_panes == "B2"


def listing(*rows, name="Las Vegas"):
    heading = LedgerHeading(property="lv", property_name=name, period="all days", status=Status.OPEN, remarks=())
    return Report("Listing", heading, [Sheet("listing", "Listing", (text("patron"), money("amount")), rows)])


def test_an_amount_that_excel_would_round_is_written_as_text():
    book = workbook(render(listing({"amount": Decimal("99999999999999.99")}), Format.XLSX))
    assert book.active["B2"].value == "99999999999999.99"


@pytest.mark.parametrize("form", list(Format))
def test_a_period_with_nothing_in_it_comes_in_every_format(casino, form):
    for path in ["reports/daily/2020-01-01", "reports/monthly/1970-01", "reports/quarterly/1970-Q1", *LEDGERS]:
        response = casino.send("GET", f"/v1/properties/lv/{path}?format={form}", "finance")
        assert (response.status_code, bool(response.data)) == (200, True)


def test_an_unknown_section_is_refused_with_those_that_there_are(casino):
    assert "year_to_date" in casino.report(status=422, format="csv", section="tabels")["detail"]
