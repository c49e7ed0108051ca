"""Predict's boxes, labels, formats and corrections."""

import io
from datetime import date

import numpy as np
import openpyxl
import pandas as pd
from pytest import approx

from tabular import ReadOptions
from tests.ui.by_the_book import read
from tests.ui.on_screen import GREY, axes, formats, labels, said


def exact_houses():
    """Prices that follow one formula, so that every answer is known."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "area": rng.permutation(np.arange(50, 91)),
            "zone": rng.permutation(["north"] * 21 + ["west", "east"] * 10),
            "pool": rng.permutation(["no"] * 30 + ["yes"] * 11),
            "sold": pd.Timestamp("2020-01-01") + pd.to_timedelta(np.arange(41), "D"),
        }
    )
    price = 100 + 2 * frame["area"] + 30 * (frame["pool"] == "yes") + np.arange(41)
    frame["price"] = (price - 50 * (frame["zone"] == "west")).astype(str) + " €"
    frame["area"] = frame["area"].astype(str) + " m²"
    return frame.to_csv(index=False).encode()


def on_exact_houses(open_app, **changes):
    app = open_app().upload("exact.csv", exact_houses())
    app.session.change(features=("area", "zone", "pool", "sold"), held_out=0, **changes)
    return app.visit("predict")


def test_each_kind_of_feature_has_its_own_box_and_its_own_effect(open_app):
    app = on_exact_houses(open_app)
    main = app.main
    assert labels(main.tabs) == ["One house", "A file of houses"]
    boxes = (*main.text_input, *main.selectbox, *main.toggle, *main.date_input)
    assert [(box.label, box.value) for box in boxes] == [
        *(("area (m²)", "70"), ("zone", "north"), ("pool", False), ("sold", date(2020, 1, 21)))
    ]
    assert (boxes[0].help, boxes[1].options) == (
        "Training saw 50 to 90.",
        ["east", "north", "west"],
    )
    assert (main.metric[0].label, main.metric[0].value) == ("Predicted price (€)", "260.000")
    assert "This is that house" in app.text and not main.expander
    assert not app.get("plotly_chart") and len(app.dataframe) == 1 and not app.warning

    app.set("house number area", "80").set("house category zone", "west")
    app.set("house yes/no pool", True).set("house date sold", date(2020, 1, 16))
    assert app.metric[0].value == "255.000" and "This is that house" not in app.text
    assert app.table("Adds", written=True).reset_index().to_dict("list") == {
        "Feature": ["A typical house", "zone", "pool", "area", "sold", "This house"],
        "Typical": ["", "north", "no", "70", "2020-01-21", ""],
        "Here": ["", "west", "yes", "80", "2020-01-16", ""],
        "Adds": ["260.000", "−50.000", "30.000", "20.000", "−5.000", "255.000"],
    }
    chart = app.chart("contributions")
    bars, layout = chart[None], chart["layout"]
    assert (bars["type"], bars["orientation"], bars["marker"]["color"]) == ("bar", "h", GREY)
    assert bars["x"] == approx([-50, 30, 20, -5]) and layout["xaxis"]["zeroline"]
    assert layout["yaxis"]["ticktext"] == ["zone", "pool", "area", "sold"]
    assert axes(chart)[0] == ("added to a typical house's price (€)", "linear")

    assert app.set("house number area", " 1.200 m² ").main.warning[0].value.endswith("1200.")
    assert app.metric[0].value == "255.000"
    app.set("house number area", "91 m²").set("house date sold", date(1990, 1, 1))
    assert said(app.warning)[0].endswith(
        "area: outside the training range; sold: outside the training range"
    )
    assert "“” is not a number" in app.set("house number area", "").text


def test_a_house_with_no_price_says_why(open_app):
    app = open_app(functions='[["size","sqrt"]]').visit("predict").set("house number size", "-4")
    assert said(app.error)[0].startswith("no prediction: √(size) is undefined") and not app.metric


def test_the_features_that_matter_least_are_folded_away(open_app):
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 9, (60, 13))).add_prefix("f")
    frame["price"] = 500 + frame @ np.arange(1, 14)
    app = open_app().upload("t.csv", frame.to_csv(index=False).encode())
    app.session.change(features=tuple(frame)[:12])
    assert len(app.visit("predict").main.text_input) == 12 and not app.main.expander
    app.session.change(features=tuple(frame)[:13])
    assert labels(app.run().main.text_input) == [f"f{n}" for n in range(12, 4, -1)]
    assert labels(app.main.expander) == ["5 other features"]
    app.visit("predict", **{"other features": True})
    assert labels(app.main.expander[0].text_input) == [f"f{n}" for n in range(5)]


def test_a_priced_file_with_its_flags_notes_and_corrections(open_app):
    app = on_exact_houses(open_app, predict_tab="file")
    assert "The file needs these columns: area, zone, pool and sold." in app.text
    new = (
        b"ref,area,zone,pool,sold\n007,60,north,no,01/02/2020\n008,99,west,yes,01/03/2020\n"
        b",,,,\n009,95,south,no,01/04/2020\n"
    )
    app.upload("new.list.csv", new, "houses upload")
    assert "new.list.csv: 4 rows, 3 priced, 3 flagged." in app.text and "needs" not in app.text
    shown, ours = app.dataframe[0].value, ["predicted price", "95% low", "95% high"]
    assert list(shown) == [*ours, "flags", "ref", "area", "zone", "pool", "sold"]
    assert list(shown[ours[0]]) == approx([221, 280, np.nan, 293], nan_ok=True)
    assert list(shown["ref"]) == ["007", "008", "", "009"]
    assert formats(app, "ref") == dict.fromkeys(ours, "%,.3f") | {"area": "%.15g"}
    flags = app.table("Flag", written=True)["Rows"]
    assert (flags.index[0], list(flags)) == ("area: outside the training range", ["2", "1", "1"])
    assert "It was read month first" in app.text and app.get_by_key("houses kind").disabled
    saved = app.download_table("Download with predictions", dtype=str)
    assert list(saved) == ["ref", "area", "zone", "pool", "sold", *ours, "flags"]
    assert list(saved.iloc[0, :5]) == ["007", "60", "north", "no", "01/02/2020"]

    app.set("houses date order", "day first")
    assert app.dataframe[0].value.iloc[0, 0] == approx(251) and "It was read" not in app.text
    assert app.settings.data.reading == ReadOptions()
    app.set("houses header row", 3)
    assert said(app.main.error)[0].startswith("new.list.csv was not priced. new.list.csv has no")
    assert app.get_by_key("houses header row").value == 3 and not app.dataframe
    assert app.get_by_key("houses encoding").value == "ascii"
    app.upload("one.csv", b"area,zone,pool,sold\n60,north,no,2020-01-01\n", "houses upload")
    assert len(app.dataframe) == 1 and "1 row, 1 priced, 0 flagged" in app.text


def test_the_chosen_model_sets_the_price(on_sales):
    app = on_sales("predict", rate=0.01, iterations=1)
    exact = read(app.metric[0].value)
    assert read(app.set("model", "descent").metric[0].value) < exact / 50
    assert "95% prediction interval" in app.text


def test_a_refused_workbook_offers_its_sheets(open_app):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("Other")):
        for row in (["a", "b"], [1, 2]):
            sheet.append(row)
    book.save(out)
    app = open_app().visit("predict", predict_tab="file")
    box = app.upload("new.xlsx", out.getvalue(), "houses upload").get_by_key("houses sheet")
    assert (box.value, box.options) == ("Sheet", ["Sheet", "Other"])
    assert app.set("houses sheet", "Other").get_by_key("houses sheet").value == "Other"


def test_the_chart_grows_with_its_bars(open_app, monkeypatch):
    heights = []
    monkeypatch.setattr("streamlit.plotly_chart", lambda _, height, **more: heights.append(height))
    app = open_app().visit("predict").set("house number size", "900").set("house number age", "1")
    for features in (("size",), ("size", "age")):
        app.session.change(features=features)
        app.visit("data", data_tab="scaling")
    one, two, one_range, _, two_ranges, _ = heights
    assert min(heights) > 100 and 15 < two - one < 40 and 15 < two_ranges - one_range < 40
