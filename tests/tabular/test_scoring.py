"""A file to score is read as the training file was."""

import csv
import io
import random

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pytest import approx

from core import InputError
from tabular import ReadOptions, read_table
from tabular.model import model_from_bytes
from tabular.model.scoring import score_file
from tests.models import opened, trained

DAYS = ["2022-01-20", "2022-03-15", "2023-07-28", "2023-12-13", "2023-02-14"]


def prices(model, data, **options):
    data = data.encode() if isinstance(data, str) else data
    return list(score_file(model, data, "new.csv", ReadOptions(**options)).results["prediction"])


def by_date(layout):
    """The price is the number of days since 2022."""
    days = pd.to_datetime(DAYS)
    rows = [f"{day:{layout}},{(day - pd.Timestamp('2022')).days}" for day in days]
    return trained("sold,price\n" + "\n".join(rows))


def saved_as(frame, rng):
    """One of the ways in which people save a table, and a correction that they might make."""
    mark, group = rng.choice([(".", ""), (".", ","), (",", "."), (",", " "), (",", "")])
    layout = rng.choice(["%Y-%m-%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y"])
    unit, percent = rng.choice(["", " m²"]), rng.choice(["", "%"])

    def number(value):
        return "" if np.isnan(value) else f"{value:,g}".translate({44: group, 46: mark})

    cells = frame.assign(
        größe=[number(value) and number(value) + unit for value in frame["größe"]],
        lot=frame["lot"].map(number),
        rate=frame["rate"].map(number) + percent,
        sold=frame["sold"].dt.strftime(layout),
    )
    rows = [list(cells), *cells.astype(str).to_numpy().tolist()]
    rows = rng.choice([rows, rows, [["Sales of the year"], [], *rows], rows[1:]])
    rows.insert(rng.randrange(4, 20), rng.choice([[""] * len(frame.columns), []]))
    correction = rng.choice(
        [{}, {}, {"date_order": "day first"}, {"decimal_marks": (("lot", rng.choice(".,")),)}]
    )
    if rng.random() < 0.1:
        book, out = openpyxl.Workbook(), io.BytesIO()
        book.active.append(["A cover", 1])
        sheet = book.create_sheet("Sales")
        for row in rows:
            sheet.append(row)
        book.save(out)
        return out.getvalue(), correction
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",;\t")).writerows(rows)
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp850"])
    correction |= {"encoding": encoding} if encoding == "cp850" else {}
    return text.getvalue().encode(encoding), correction


@pytest.mark.parametrize("seed", range(120))
def test_a_training_file_in_any_form_gets_its_training_predictions(seed):
    rng, numbers = random.Random(seed), np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "price": numbers.integers(100, 900, 30),
            "größe": numbers.integers(60, 400, 30) / 2,
            "lot": numbers.integers(1001, 9000, 30).astype(float),
            "rate": numbers.integers(1, 30, 30).astype(float),
            "sold": pd.to_datetime(
                {"year": 2021, "month": numbers.integers(1, 13, 30), "day": rng.choice([7, 25])}
            ),
            "town": numbers.choice(["Köln", "Münster", "NA"], 30),
        }
    )
    frame.loc[7, "größe"] = np.nan
    data, correction = saved_as(frame, rng)
    table = read_table(data, "sales", ReadOptions(**correction))
    target, *features = table.kinds
    workspace, settings = opened(data, target=target, features=tuple(features), **correction)
    model = workspace.model(settings)
    expected = model.fitted(workspace.prepared(settings).X)
    found = np.array(prices(model_from_bytes(model.to_bytes()), data))
    assert len(found) == 31 and found[~np.isnan(found)] == approx(expected, rel=1e-12)
    assert model.predict(table.frame) == approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    ("layout", "new", "day"),
    [
        ("%Y-%m-%d", "sold;area\n01.11.2023;100,0\n", "2023-11-01"),
        ("%m/%d/%Y", "sold,area\n01.11.2023,100\n", "2023-11-01"),
        ("%d/%m/%Y", "sold,area,exported\n01/11/2023,100,12/25/2023\n", "2023-11-01"),
        ("%m/%d/%Y", "sold;area\n01/11/2023;100,5\n", "2023-01-11"),
        ("%d/%m/%Y", "sold,area\n01/11/2023,1\n12/25/2023,1\n", "2023-01-11"),
        ("%Y-%m-%d", "sold,exported\n01/11/2023,25/12/2023\n", "2023-11-01"),
    ],
)
def test_a_date_follows_its_own_column_then_training_then_the_file(layout, new, day):
    assert prices(by_date(layout), new)[0] == approx(
        (pd.Timestamp(day) - pd.Timestamp("2022")).days
    )


def test_an_assumed_date_is_noted_and_can_be_corrected():
    model, new = by_date("%d/%m/%Y"), b"sold,area\n01/02/2022,1\n"
    assert "read day first" in score_file(model, new, "new.csv").table.notes[0]
    assert (prices(model, new), prices(model, new, date_order="month first")) == (
        approx([31]),
        approx([1]),
    )


def test_a_date_that_overrules_training_is_noted_and_can_be_overruled():
    model, new = by_date("%d/%m/%Y"), b"sold,area\n01/02/2022,1\n12/25/2022,1\n"
    assert "read month first" in score_file(model, new, "new.csv").table.notes[0]
    assert prices(model, new, date_order="day first")[0] == approx(31)


def test_a_percentage_kept_as_written_is_not_called_a_fraction():
    model = trained("x\tprice\n0\t0\n10\t10\n30\t30\n")
    (note,) = score_file(model, b"x\tnote\n20%\ta\n", "new.csv").table.notes
    assert "without their unit" in note


@pytest.mark.parametrize(
    ("training", "cell", "value"),
    [
        ("0 10 30", "20%", 20),
        ("0 10 30", "0.5%", 0.5),
        ("0 0.1 0.3", "20%", 0.2),
        ("0 0.1 0.3", "1%", 0.01),
        ("0% 10% 30%", "20", 0.2),
        ("0% 10% 30%", "0.2", 0.2),
        ("850k 1.2m 2m", "1.5m", 1.5e6),
        ("900 1500 2100", "1.700", 1700),
        ("900.5 1500 2100", "1,700", 1700),
        ("0,9 1,5 2,1", "1.700", 1.7),
        ("0 10 30", "95%", "written with %"),
        ("5000 6000 9000", "20%", "written with %"),
        ("50m² 60m² 90m²", "700 sqft", "is in sq ft here.*learnt it in m²"),
    ],
)
def test_a_number_is_on_trainings_scale_or_refused(training, cell, value):
    model = trained("x\tprice\n" + "\n".join(f"{x}\t{x}" for x in training.split()))
    if isinstance(value, str):
        with pytest.raises(InputError, match=value):
            prices(model, f"x\tnote\n{cell}\ta\n")
    else:
        assert prices(model, f"x\tnote\n{cell}\ta\n") == approx([value])


def test_a_corrected_encoding_serves_that_file_and_spares_a_unicode_one():
    text = "größe,ort,price\n1,Köln,5\n2,Köln,6\n1,Zürich,9\n3,Zürich,11\n"
    model = trained(text.encode("cp850"), encoding="cp850")
    for encoding in ("cp850", "utf-8", "utf-16", "cp1252"):
        assert prices(model, text.encode(encoding)) == approx([5, 6, 9, 11])


def test_a_corrected_header_row_and_a_minority_mark_serve_that_file():
    text = "1,2,3\n4,7,11\n2,5,7\n9,1,10\n"
    assert prices(trained(text, header_row=1), text) == approx([11, 7, 10])
    text = "x;price\n1,5;3\n2,5;5\n7.25;4\n8.25;4\n9.25;4\n"
    assert prices(
        trained(text, decimal_marks=(("x", ","),), kinds=(("x", "number"),)), text
    ) == approx([3, 5, 4, 4, 4])


def test_a_headerless_file_has_trainings_columns_with_or_without_the_target():
    model = trained(
        "230,1000,3\n340,1500,4\n420,2000,2\n250,1200,1\n", target="x1", features=("x2", "y")
    )
    for new in ("1650,3\n", "0,1650,3\n", ",1650,3\n", "y,x2\n3,1650\n"):
        assert prices(model, new) == approx([360])
    with pytest.raises(InputError, match="no names and 4 columns"):
        prices(model, "1,1650,3,9\n")
    with pytest.raises(InputError, match="either y or x1 is left out"):
        prices(model, "1650,3,\n")


@pytest.mark.parametrize("end", ["", "\n", "\r\n\r\n\r\n"])
def test_empty_rows_and_repeated_names_come_back_in_place(end):
    model = trained("x,price\n1,2\n2,4\n5,10\n")
    found = prices(model, "id,x,note\n1,1,a\n,,\n2,2,b\nid,x,note\n3,3,c\n,," + end)
    assert found == approx([2, np.nan, 4, np.nan, 6, np.nan], nan_ok=True)


def test_levels_named_like_the_models_own_are_levels_like_any_others():
    levels = {"a": 1, "(Missing)": 2, "": 3, "(other)": 4}
    rows = "".join(f"{level},{price}\n" for level, price in levels.items()) * 3 + "a,1\nrare,9\n"
    model = model_from_bytes(trained("kind,price\n" + rows, features=("kind",)).to_bytes())
    assert prices(model, "kind,price\n" + rows)[:4] == approx([1, 2, 3, 4])
    assert prices(model, "kind,n\nrare,1\nunseen,1\n") == approx([9, 9])


def test_a_row_with_no_prediction_has_no_interval_and_flags_are_capped():
    names = [f"f{n}" for n in range(14)]
    frame = pd.DataFrame(
        np.random.default_rng(0).uniform(1, 2, (40, 15)), columns=[*names, "price"]
    )
    model = trained(
        frame.to_csv(index=False),
        features=tuple(names),
        log_target=True,
        functions=(("f0", "log"),),
    )
    scored = score_file(model, (",".join(names) + "\n0" + "," * 13).encode(), "new.csv")
    row = scored.results.iloc[0]
    assert row[["prediction", "low", "high"]].isna().all()
    flags = row["flags"].split("; ")
    assert (flags[0], flags[10:]) == ("no prediction: log(f0) is undefined", ["and 5 more"])
    assert scored.tally.total() == 15


def test_any_pandas_frame_is_priced_by_name(sales, sales_csv):
    sales["zip"] = np.where(sales["rooms"] > 3, "02134", "10001")
    sales["alley"] = np.where(sales["Id"] % 3, "NA", "paved")
    data = sales.to_csv(index=False).encode()
    features = ("area", "district", "garden", "sold", "zip", "alley")
    model = trained(data, target="SalePrice", features=features, kinds=(("zip", "category"),))
    expected, plain = prices(model, data), pd.read_csv(io.BytesIO(data))
    for frame in (
        plain,
        plain.convert_dtypes(),
        plain.iloc[:, ::-1].rename(columns=str.upper).set_axis(range(500, 620)),
        sales.assign(garden=sales["garden"] == "yes", sold=sales["sold"].dt.tz_localize("UTC")),
        sales.astype(object),
        sales.assign(sold=sales["sold"].dt.date, district=sales["district"].astype("category")),
    ):
        assert model.predict(frame) == approx(expected)
    assert model.predict(plain.head(0)).shape == (0,)
    assert model.flags(plain)[3] == "area: gap filled with the training median"
    with pytest.raises(InputError, match="has no column area"):
        model.predict(plain.drop(columns="area"))


@pytest.mark.parametrize(
    ("name", "cell", "expected"),
    [
        ("area", "abc", "a number"),
        ("area", [1, 2], "a number"),
        ("garden", "maybe", "yes or no"),
        ("garden", 2, "yes or no"),
        ("sold", "soon", "a date"),
    ],
)
def test_an_unreadable_cell_in_a_frame_is_not_priced_as_a_gap(sales_csv, name, cell, expected):
    model = trained(sales_csv, target="SalePrice", features=("area", "garden", "sold"))
    house = {"area": 2000, "garden": 1, "sold": "2021-01-01"}
    cells = [house[name], cell, None, *["", "n/a", pd.NA, pd.NaT] * (cell != 2)]
    frame = pd.DataFrame([house | {name: each} for each in cells], index=range(7, 7 + len(cells)))
    for values in (model.predict(frame), *model.interval(frame)):
        assert list(np.flatnonzero(np.isnan(values))) == [1]
    assert model.flags(frame)[1] == f"no prediction: {name} is not {expected}"
    assert set(model.flags(frame)[2:]) == {f"{name}: gap filled with the training median"}
    assert np.isnan(model.predict(frame[1:2])).all()
