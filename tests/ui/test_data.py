"""The Data page and the filters, against pandas."""

import numpy as np
import pytest
from pytest import approx

CODES = (
    b"id,zip,built,sold,garden,price\n"
    b"12345678901234567,02134,1900,2020-03-01,yes,212112.42\n"
    b"12345678901234569,10001,2015,2021-11-30,no,99819\n"
    b"12345678901234571,10002,1987,2021-01-05,yes,755000\n"
)


def test_columns_rows_and_chart_follow_the_filter(on_sales, sales):
    app = on_sales("data").set("filters", ["area"]).set("filter area from", "2000")
    kept = sales[sales["area"] >= 2000]
    assert f"{len(sales) - len(kept)} filtered out (keeping area ≥ 2000)" in app.text
    table = app.table("Correlation")
    for name in ("area", "rooms", "SalePrice"):
        column = kept[name]
        expected = [column.min(), column.max(), column.corr(kept["SalePrice"])]
        assert list(table.loc[name, ["Lowest", "Highest", "Correlation"]]) == approx(expected)
    assert "Gaps" not in table  # there are none
    assert table.loc["garden", "Values"] == f"{(kept['garden'] == 'yes').mean():.0%} yes"
    assert (
        table.loc["sold", "Values"] == f"{kept['sold'].min().date()} to {kept['sold'].max().date()}"
    )
    assert list(table["Use"][["Id", "SalePrice", "area"]]) == ["", "target", "feature"]
    dots = app.chart("against")["rows"]
    assert (list(dots["x"]), list(dots["y"])) == (list(kept["area"]), list(kept["SalePrice"]))
    assert list(app.visit("data", data_tab="rows").table("Id").index) == list(kept["Id"])
    assert list(app.download_table("Download the table")["Id"]) == list(kept["Id"])

    app.set("filter_gaps", True).visit("data", data_tab="columns")
    assert (
        f"{len(sales) - len(kept) - 3} filtered out (keeping area ≥ 2000, or no value)" in app.text
    )
    assert app.table("Gaps").loc["area", "Gaps"] == 3


def test_both_ends_of_a_filter_are_kept(on_sales, sales):
    app = on_sales("data", filters=(("rooms", 2.0, 4.0), ("sold", None, 18_993.0)))
    kept = sales["rooms"].between(2, 4) & (sales["sold"] <= "2022-01-01")
    assert f"{(~kept).sum()} filtered out (keeping 2 ≤ rooms ≤ 4, sold ≤ 2022-01-01)" in app.text


def test_values_are_shown_and_saved_as_they_were_typed(open_app):
    app = open_app().upload("codes.csv", CODES).visit("data")
    written = app.table("Lowest", written=True)
    assert list(written.loc["built", ["Lowest", "Highest"]]) == ["1900", "2015"]
    assert list(written.loc["price", ["Lowest", "Highest"]]) == ["99,819", "755,000"]
    rows = app.visit("data", data_tab="rows").dataframe[0].value
    assert (
        ",".join(map(str, rows.iloc[0]))
        == "12345678901234567,02134,1900.0,2020-03-01,yes,212112.42"
    )
    assert rows["price"].max() == 755_000  # a number, so it sorts as one
    saved = app.download("Download the table").decode("utf-8-sig").replace('"', "")
    assert saved == CODES.decode()


def test_ranges_before_and_after_scaling(on_sales, book):
    app = on_sales("data", data_tab="scaling")
    X, Z = book.X, book.Z[:, :-1]
    expected = [X.min(0), X.max(0), X.mean(0), X.std(0), Z.min(0), Z.max(0)]
    assert approx(np.array(expected)) == app.table("Shift").to_numpy().T
    for key, values in (("Befor", X), ("After", Z)):
        ends = np.array(app.chart(key)["range"]["x"], float).reshape(3, 3)[:, :2]
        assert approx(np.array([values.min(0), values.max(0)])) == ends.T


def test_a_broken_model_is_said_once_and_the_table_still_shows(open_app):
    app = open_app(logs='["age"]')
    assert len(app.error) == 1 and "has no log" in app.error[0].value
    assert len(app.visit("data").error) == 1 and len(app.table("Kind")) == 7


@pytest.mark.parametrize(
    ("column", "typed", "bound"),
    [
        ("rate", "0,5", 0.5),
        ("rate", "1.500", 1.5),
        ("rate", "1,500", 1.5),
        ("price", "500.000", 500_000),
        ("price", "500,000", 500_000),
        ("price", "450k", 450_000),
        ("price", "1.250.000,50 €", 1_250_000.5),
        ("lot", "1.500", "Type 1.5 or 1500"),
        ("price", "cheap", "is not a number"),
        ("rate", "5%", "another unit"),
    ],
)
def test_a_bound_is_read_like_its_column_or_asked_about(open_app, column, typed, bound):
    rows = b"rate,lot,price\n0.25,0,90000\n2.5,9000,800000\n3,40,1400000\n4,7,1500000\n"
    app = (
        open_app()
        .upload("t.csv", rows)
        .set("filters", [column])
        .set(f"filter {column} from", typed)
    )
    said = isinstance(bound, str)
    assert app.settings.selection.filters == ((column, None if said else bound, None),)
    assert not said or bound in app.sidebar.warning[0].value.replace("\\", "")
    assert app.set(f"filter {column} from", "").settings.selection.filters[0][1] is None


def test_rows_and_ridge_are_typed_in_any_language(open_app):
    app = open_app().set("rows", "10.000").set("ridge", "0,5")
    assert (app.settings.data.rows, app.settings.descent.ridge) == (10_000, 0.5)
