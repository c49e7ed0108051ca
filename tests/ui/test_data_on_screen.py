"""The Data page's labels, colours, formats and corrections."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pytest import approx

from tabular import ReadOptions, generate_houses
from tests.ui.by_the_book import read
from tests.ui.on_screen import (
    BLUE,
    GREY,
    ORANGE,
    axes,
    formats,
    hints,
    labels,
    looks,
    rounded,
    said,
)

DATED = (
    "Café list\nlot;sold;zone;price\n1.500;01/02/2024;a;1\n2.250;03/04/2024;b;2\n7;05/06/2024;a;4\n"
)


def test_made_up_prices_are_rounded_and_an_empty_column_is_left_out(open_app):
    app = open_app()
    written = app.visit("data").table("Kind", written=True)
    assert "Values" not in written and written.loc["price", "Lowest"] == "93.366"


def test_every_cell_of_the_columns_table(open_app):
    rows = [
        f"{n},{n % 2 or ''},7,{'yes' if n < 2 else 'no'},{'ab'[n % 2]},lot {n},{10_000 - n}.5"
        for n in range(500)
    ]
    text = "n,odd,same,pool,zone,note,price\n" + "\n".join(rows)
    app = open_app().upload("t.csv", text.encode())
    app.session.change(features=("zone", "n"))
    written = app.visit("data").table("Kind", written=True)
    pool = np.corrcoef(np.arange(500) < 2, -np.arange(500))[0, 1]
    assert list(written) == ["Kind", "Use", "Lowest", "Highest", "Values", "Gaps", "Correlation"]
    assert written.T.to_dict("list") == {
        "n": ["number", "feature", "0", "499", "", "0", "−1.000"],
        "odd": ["number", "", "1", "1", "constant", "250", ""],
        "same": ["number", "", "7", "7", "constant", "0", ""],
        "pool": ["yes/no", "", "", "", "0.4% yes", "0", f"{pool:.3f}".replace("-", "−")],
        "zone": ["category", "feature", "", "", "2 values", "0", "0.000"],
        "note": ["text", "", "", "", "500 values", "0", ""],
        "price": ["number", "target", "9501.5", "10,000.5", "", "0", "1.000"],
    }
    assert list(hints(app, "Kind")) == ["Correlation"]
    box = next(each for each in app.main.selectbox if each.label == "price against")
    assert box.options == ["n", "zone", "odd", "same", "pool"]
    box.set_value("n")
    chart = app.run().chart("against")
    assert axes(chart) == [("n", "linear"), ("price", "linear")]
    assert list(chart["rows"]["x"]) == list(range(500))
    app.session.change(filters=(("n", 2.0, 2.0),))
    assert app.run().table("Kind")["Values"]["odd"] == "empty"


def test_a_long_table_is_drawn_from_a_sample_with_its_units(open_app):
    app = open_app(rows="2500").visit("data")
    assert labels(app.main.tabs) == ["Columns", "Rows", "Scaling"]
    chart, frame = app.chart("against"), generate_houses(2500).frame
    assert axes(chart) == [("size (sq ft)", "linear"), ("price ($1000s)", "linear")]
    assert looks(chart) == {"rows": ("markers", GREY)}
    points = {*zip(chart["rows"]["x"], chart["rows"]["y"], strict=True)}
    assert len(points) == 2000 and points < {*zip(frame["size"], frame["price"], strict=True)}
    assert said(app.main.caption)[1:] == ["A sample of 2,000 of 2,500 rows is drawn."]
    assert not app.main.expander  # made-up houses were not read, so have nothing to correct


def test_made_up_rows_are_rounded_on_screen_and_whole_in_the_download(open_app, monkeypatch):
    monkeypatch.setattr("playground.views.rows.MOST_CELLS", 7 * 150 + 6)
    app, frame = open_app().visit("data", data_tab="rows"), generate_houses().frame
    assert formats(app, "price") == dict.fromkeys(frame, "%.15g") | {"price": "%,.3f"}
    pd.testing.assert_frame_equal(app.dataframe[0].value, frame[:150])
    assert "Only the first 150 of 200 rows are shown" in app.text
    assert app.download_table("Download the table").to_numpy() == approx(frame.to_numpy())


def test_times_of_day_stay_and_fractions_are_no_codes(open_app):
    text = b"at,lot,price\n2020-03-01 09:30,01,1\n2020-03-02 00:00,2.5,2\n,3,4\n"
    app = open_app().upload("t.csv", text).visit("data", data_tab="rows")
    rows = app.dataframe[0].value
    assert (rows["at"][0], list(rows["lot"])) == (pd.Timestamp("2020-03-01 09:30"), [1, 2.5, 3])
    assert formats(app, "lot") == {"lot": "%.15g", "price": "%.15g"}
    assert "Only the first" not in app.text


@pytest.mark.parametrize(
    ("scaling", "name", "colour"), [("minmax", "min-max", BLUE), ("none", "none", ORANGE)]
)
def test_the_ranges_are_titled_and_coloured_by_their_scaling(on_sales, book, scaling, name, colour):
    app = on_sales("data", data_tab="scaling", scaling=scaling)
    sides = [column for column in app.main.columns if column.get("plotly_chart")]
    titles = ["**Before scaling**", f"**After scaling ({name})**"]
    assert [said(side.markdown)[0] for side in sides] == titles
    for key, tint in (("Befor", ORANGE), ("After", colour)):
        chart = app.chart(key)
        assert looks(chart) == {"range": ("lines+markers", tint)}
        assert chart["range"]["marker"]["color"] == tint
        assert axes(chart) == [("range in the training rows", "linear"), ("", "linear")]
        assert np.isnan(np.array(chart["range"]["x"], float)[2::3]).all()  # no line joins two bars
    assert "A term becomes (x − shift) / divisor." in app.text


def test_the_scalings_numbers_are_written_finely_enough_to_use(on_sales, book):
    written = on_sales("data", data_tab="scaling").table("Shift", written=True)
    assert written.index.name == "Term" and list(written.index) == ["area", "rooms", "garden"]
    assert written.map(read).to_dict("list") == {
        "Lowest": list(book.X.min(0)),
        "Highest": list(book.X.max(0)),
        "Shift": rounded(book.X.mean(0), 7),
        "Divisor": rounded(book.X.std(0), 7),
        "Lowest, scaled": rounded(book.Z.min(0)[:3], 4),
        "Highest, scaled": rounded(book.Z.max(0)[:3], 4),
    }


def test_only_the_sample_that_needs_a_credit_has_one(open_app):
    app = open_app(source="king county", features='["grade"]').visit("data")
    assert "harlfoxem under CC0" in app.text and "- Read 21,613 rows and 21 columns" in app.text
    assert "harlfoxem" not in app.upload("t.csv", DATED.encode()).text


def test_each_correction_shows_the_reading_and_changes_only_its_own_part(open_app):
    app = open_app().upload("t.csv", DATED.encode("cp1252")).visit("data")
    (box,) = app.main.expander

    def shown():
        (box,) = app.main.expander
        return {each.label: each.value for each in (*box.selectbox, *box.number_input)}

    assert box.label == "Correct the reading"
    assert shown() == {
        "Encoding": "cp1252",
        "Dates like 01/02/2024": "from the file",
        "Column": "lot",
        "Kind": "number",
        "Decimal mark": ",",
        "Header row (0 for none)": 2,
    }
    encodings, orders, columns, kinds, marks = (each.options for each in box.selectbox)
    assert encodings[:3] == ["cp1252", "utf-8", "utf-16"] and encodings.count("cp1252") == 1
    assert orders == ["from the file", "day first", "month first"]
    assert (columns, len(kinds)) == (["lot", "sold", "zone", "price"], 5)
    assert marks == ["point (1,234.5)", "comma (1.234,5)"]
    assert not any(each.disabled for each in box.selectbox) and box.number_input[0].min == 0
    assert app.table("Lowest")["Highest"]["lot"] == 2250

    assert app.set("reading decimal mark", ".").table("Lowest")["Lowest"]["lot"] == 1.5
    dates = app.set("reading date order", "month first").table("Lowest")["Values"]["sold"]
    assert dates == "2024-01-02 to 2024-05-06" and shown()["Dates like 01/02/2024"] == "month first"
    assert app.set("reading column", "price") and shown()["Decimal mark"] == "."
    assert app.set("reading decimal mark", ",") and shown()["Decimal mark"] == ","
    app.set("reading column", "zone")
    assert shown()["Kind"] == "category" and app.get_by_key("reading decimal mark").disabled
    app.set("reading kind", "text").set("reading column", "lot").set("reading kind", "category")
    app.set("reading encoding", "cp850").set("reading date order", "from the file")
    assert app.settings.data.reading == ReadOptions(
        encoding="cp850",
        kinds=(("zone", "text"), ("lot", "category")),
        decimal_marks=(("lot", "."), ("price", ",")),
    )


def test_another_sheet_finds_its_own_header(open_app):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for sheet, top in ((book.active, [["Old"], ["list"]]), (book.create_sheet("New"), [])):
        for row in [*top, ["area", "price"], [1, 2], [3, 5], [4, 9]]:
            sheet.append(row)
    book.save(out)
    app = open_app().upload("t.xlsx", out.getvalue()).visit("data")
    box = app.get_by_key("reading sheet")
    assert (box.label, box.value, box.options) == ("Sheet", "Sheet", ["Sheet", "New"])
    assert app.set("reading header row", 2).settings.data.header_row == 2
    assert app.set("reading header row", None).get_by_key("reading header row").value == 3
    app.set("reading header row", 2).set("reading sheet", "New")
    assert app.settings.data.reading == ReadOptions(sheet="New")
    assert "(sheet New, names from row 1)" in app.text
