"""A fitted model's flags, explanations, inputs and file, at their edges."""

import io
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy import nan
from pytest import approx
from scipy import stats

from tabular import InputError, ReadOptions, command, load_model
from tabular.model import model_from_bytes
from tabular.model.assessment import assess, row_blocks
from tabular.model.explanation import explain, influence, typical_house
from tabular.model.formula import Target
from tabular.model.scoring import score_file
from tests.models import trained

VERSION_1 = Path(__file__).with_name("model_v1.json")
LINE = trained("x,price\n1,1\n2,2\n3,3\n")
# price = a + 10 pool + 100 (zone is 2) + days since the first of January
MIXED = trained(
    "a;pool;zone;sold;price\n1,5;no;1;01.01.2020;1,5\n2;yes;1;13.01.2020;24\n3;no;1;03.01.2020;5\n"
    "4;no;2;02.01.2020;105\n5;yes;2;07.01.2020;121\n6;no;1;01.01.2020;6\n",
    kinds=(("zone", "category"),),
)
HOUSE = {"a": [2], "pool": [0], "zone": ["1"], "sold": ["2020-01-01"]}
NEGATIVE = "the prediction is negative, and no price in training was"
FAR = "the prediction is far from every price in training"


def scored(model, data, **options):
    return score_file(model, data, "new.csv", ReadOptions(**options))


@pytest.mark.parametrize(
    ("low", "high", "flags"),
    [
        (10, 30, {-0.01: NEGATIVE, -1e-12: FAR, 4.99: FAR, 5: "", 60: "", 60.01: FAR}),
        (0, 30, {-0.01: NEGATIVE, -1e-12: "", 0: ""}),
        (-10, 30, {-15.01: FAR, -15: "", -1: ""}),
        (-30, -10, {-45.01: FAR, -44: "", 0: "", 0.01: FAR}),
        (None, None, {-0.01: "the prediction is negative", 0: "", 1e9: ""}),
        (1, None, {1e9: ""}),
        (None, 1, {1e9: ""}),
    ],
)
def test_a_price_far_from_trainings_is_flagged(low, high, flags):
    wide = (replace(LINE.features[0], low=-1e9, high=1e9),)
    model = replace(
        LINE, w=np.ones(1), b=0.0, features=wide, target=Target("price", low=low, high=high)
    )
    assert model.flags(pd.DataFrame({"x": list(flags)})) == list(flags.values())


def test_a_price_or_an_interval_past_float64_is_left_out():
    model = trained("x,price\n1,3\n2,7\n3,21\n", log_target=True)
    rows = assess(model, pd.DataFrame({"x": [600.0, 900]})).rows
    assert rows.isna().to_numpy()[:, :3].tolist() == [[False, False, True], [True] * 3]
    assert [
        text.startswith("no prediction: the result is too large") for text in rows["flags"]
    ] == [False, True]


def test_an_interval_at_any_confidence():
    model, house = trained("x,price\n-1,0\n0,3\n1,0\n"), pd.DataFrame({"x": [0]})
    margin = stats.t.ppf(0.75, 1) * np.sqrt(6 * (1 + 1 / 3))
    assert np.ravel(model.interval(house, 0.5)) == approx([1 - margin, 1 + margin])
    for confidence in (0, 1, 1.5):
        with pytest.raises(InputError, match="Use a share"):
            model.interval(house, confidence)
    with pytest.raises(InputError, match="not cross-validated"):
        replace(model, uncertainty=None).interval(house)
    assert repr(model) == "<Model of price from 1 terms, by the exact least-squares fit>"


def test_blocks_are_sized_by_the_wider_of_terms_and_columns(monkeypatch):
    monkeypatch.setattr("tabular.model.assessment.BLOCK_CELLS", 6)
    model = trained("x,price\n1,1\n2,2\n3,3\n", degrees=(("x", 2),))
    assert row_blocks(model, 6) == [slice(0, 3), slice(3, 6)]


@pytest.mark.parametrize(
    ("change", "price"),
    [
        ({}, 2),
        ({"a": [np.inf]}, 3.5),
        ({"a": ["2,5"]}, 2.5),
        ({"a": ["2.500"]}, 2.5),
        ({"pool": [True]}, 12),
        ({"pool": ["Yes"]}, 12),
        ({"zone": [2.0]}, 102),
        ({"sold": pd.to_datetime(["2020-01-05T00:00+09:00"])}, 6),
        ({"sold": [20200105.0]}, 6),
        ({"sold": ["02/01/2020"]}, 3),
        ({"A": [5]}, 2),
    ],
)
def test_a_frames_column_may_have_any_type(change, price):
    assert MIXED.predict(pd.DataFrame(HOUSE | change)) == approx([price])


def test_a_number_that_is_neither_yes_nor_no_gives_no_price():
    assert np.isnan(MIXED.predict(pd.DataFrame(HOUSE | {"pool": [2]}))).all()


def test_frames_that_cannot_be_priced_and_an_empty_one():
    assert MIXED.predict(pd.DataFrame(columns=list(HOUSE))).shape == (0,)
    with pytest.raises(InputError, match="Pass a pandas DataFrame"):
        LINE.predict([[1]])
    with pytest.raises(InputError, match="two columns named x"):
        LINE.predict(pd.DataFrame({"X": [1], " x": [2]}))


@pytest.mark.parametrize(
    ("gaps", "kind", "price"), [("", "str", 5), ("", "category", 1), (",9\n,9\n", "str", 9)]
)
def test_a_level_that_pandas_took_for_a_gap_is_given_back(gaps, kind, price):
    model = trained("z,price\na,1\na,1\na,1\nNone,5\nNone,5\n" + gaps)
    assert model.predict(pd.DataFrame({"z": ["a", None]}, dtype=kind)) == approx([1, price])


@pytest.mark.parametrize(("shift", "total"), [(0, 7), (-7, 0), (-7.5, -0.5)])
def test_a_typical_total_is_the_total_of_its_typical_parts(shift, total):
    frame = pd.DataFrame({"a": [1, 2, 3, 9, 8], "b": [9, 4, 7, 1, 2]}) + 0.1 * np.array([1, -1])
    frame = frame.assign(total=frame["a"] + frame["b"] + shift, price=[1, 5, 2, 6, 3])
    assert typical_house(trained(frame.round(9).to_csv(index=False))) == {
        "a": 3.1,
        "b": 3.9,
        "total": total,
    }


def test_changes_that_cancel_in_the_log_still_have_their_parts():
    model = trained("a,b,price\n0,0,8\n1,0,16\n0,1,4\n", log_target=True)
    found = explain(replace(model, w=np.array([0.5, -0.5]), b=0.0), {"a": 1.0, "b": 1.0})
    assert (found.typical, found.price, list(found.adds)) == (1, 1, [0.5, -0.5])
    assert found.factors == approx(np.exp([0.5, -0.5]))


def test_influence_is_how_far_each_feature_can_move_the_fit():
    assert influence(MIXED) == approx([4.5, 10, 100, 12])
    assert influence(trained("x,price\n-2,4\n0,0\n1,1\n2,4\n", degrees=(("x", 2),))) == approx([4])


def test_a_saved_model_keeps_its_functions_and_its_reading(tmp_path):
    reading = {"header_row": 2, "decimal_marks": (("x", ","),), "encoding": "cp1250"}
    model = trained("Sales\nx;price\n1;3\n4;6\n9;9\n25;15\n", functions=(("x", "sqrt"),), **reading)
    model.save(tmp_path / "m.json")
    saved = json.loads((tmp_path / "m.json").read_text())
    factor = {"feature": "x", "level": None, "function": "sqrt", "power": 1, "centre": 0}
    factor |= {"shape": "plain", "width": 1}
    assert saved["terms"][1] == {"factors": [factor], "weight": approx(3)}
    assert saved["reading"] == {
        "encoding": "cp1250",
        "sheet": None,
        "unnamed_columns": [],
        "header_row": 2,
        "corrected_marks": ["x"],
    }
    assert saved["target"] == {"name": "price", "log": False, "unit": "", "low": 3, "high": 15}
    assert load_model(tmp_path / "m.json").predict(pd.DataFrame({"x": [16]})) == approx([12])


def changed(saved, path, value):
    fields = part = json.loads(saved)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split())
    for step in steps:
        part = part[step]
    part[last] = value
    return json.dumps(fields).encode()


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("version", 0, "no valid version"),
        ("version", "2", "no valid version"),
        ("version", 3, "is version 3, and this app reads up to 2"),
        ("version", 1, "lacks a field of version 1"),
        ("format", "other", "not a Regression Playground model"),
        ("bias", "1", "At 'bias'"),
        ("bias", nan, "damaged"),
        ("extra", 1, "At 'extra'"),
        ("features 0 fill", 1.4, "ranges"),
        ("features 0 fill", 6.1, "ranges"),
        ("features 0 low", -1e300, "ranges"),
        ("features 0 high", 1e300, "ranges"),
        ("features 1 fill", 0.5, "ranges"),
        ("features 3 low", -0.5, "dates"),
        ("features 3 origin", 0, "dates"),
        ("features 3 origin", 9999, "dates"),
        ("features 0 name", "zone", "features"),
        ("features 0 name", "zone=2", "features"),
        ("terms 0 factors", [], "At 'terms.0.factors'"),
        ("terms 0 factors 0 feature", "gone", "terms"),
        ("terms 0 factors 0 function", "eval", "terms"),
        ("terms 0 factors 0 power", 0, "power"),
        ("relation_sizes", [1.0], "relations"),
        ("intervals used", [0, 1, 2, 3, 3], "intervals"),
        ("intervals used", [0, 1, 2, 3, 5], "intervals"),
        ("intervals used", [], "intervals"),
        ("intervals used 0", -1, "used"),
        ("intervals root 0", [1.0], "intervals"),
        ("intervals root", [[1.0] * 5], "intervals"),
        ("intervals sigma", -1, "sigma"),
        ("intervals freedom", 0, "freedom"),
        ("reading header_row", -1, "header_row"),
    ],
)
def test_each_part_of_a_model_file_is_checked(path, value, cause):
    with pytest.raises(InputError, match=cause):
        model_from_bytes(changed(MIXED.to_bytes(), path, value))


def test_a_relation_must_name_a_term_and_survives_saving():
    saved = trained("a,b,price\n1,2,1\n2,4,5\n3,6,4\n").to_bytes()
    flags = model_from_bytes(saved).flags(pd.DataFrame({"a": [2, 2], "b": [4, 5]}))
    assert flags[0] == "" and "there, b always followed from other terms" in flags[1]
    with pytest.raises(InputError, match="relations"):
        model_from_bytes(changed(saved, "relations", [[1.0, 2.0, 3.0]]))


def test_a_model_file_has_a_largest_size(monkeypatch, tmp_path):
    LINE.save(path := tmp_path / "m.json")
    for module in ("file", "model"):
        monkeypatch.setattr(f"tabular.model.{module}.MAX_BYTES", path.stat().st_size)
    assert load_model(path).w == approx([1])
    path.write_bytes(LINE.to_bytes() + b" ")
    with pytest.raises(InputError, match="at most"):
        load_model(path)


def test_version_1_knew_day_first_dates_and_functions():
    old = VERSION_1.read_bytes()
    model = model_from_bytes(old)
    assert (model.features[3].habits.date_order, model.features[3].habits.dotted_dates) == (
        None,
        False,
    )
    old = changed(
        changed(old, "features 3 habits date_order", "day first"), "terms 0 factors 0 form", "sqrt"
    )
    model = model_from_bytes(old)
    assert (model.features[3].habits.date_order, model.design.terms[0].label) == (
        "day first",
        "√(area)",
    )


def test_added_columns_take_none_of_the_owners_names():
    joined = scored(LINE, b"x,flags,flags (new),95% low\n2,a,b,c\n").joined()
    assert list(joined)[4:] == ["predicted price", "95% low (new)", "95% high", "flags (new) (new)"]


def test_trainings_sheet_is_tried_first_unless_another_is_chosen():
    def workbook(**sheets):
        book, out = openpyxl.Workbook(), io.BytesIO()
        for name, x in sheets.items():
            sheet = book.create_sheet(name)
            sheet.append(["x"])
            sheet.append([x])
        book.save(out)
        return out.getvalue()

    model, both = replace(LINE, origin=replace(LINE.origin, sheet="B")), workbook(A=1, B=2)
    found = scored(model, both), scored(model, both, sheet="A"), scored(model, workbook(C=3))
    assert [each.results["prediction"][0] for each in found] == approx([2, 1, 3])


def test_a_chosen_header_or_encoding_is_never_replaced_by_trainings():
    model = replace(LINE, origin=replace(LINE.origin, header_row=1, encoding="cp1251"))
    with pytest.raises(InputError, match="has no column x"):
        scored(model, b"x\n1\n2\n", header_row=2)
    assert scored(model, b"x,n\n1,\xe9\n", encoding="cp1252").cells["n"][0] == "é"
    with pytest.raises(InputError, match="empty"):
        scored(model, b"")


def test_a_file_with_no_names_is_told_what_its_columns_are():
    model = trained("1,5,2\n2,3,4\n4,9,8\n5,1,10\n")
    found = scored(model, b"1,2,\n3,7,\n")
    assert found.table.notes[0] == "No row of names was found, so the columns are x1, x2, y."
    assert list(found.results["prediction"]) == approx([2, 6])
    with pytest.raises(InputError, match=r"4 columns\. Give it the training file's 3"):
        scored(model, b"1,2,3,4\n3,7,1,1\n")
    first = trained("1,5,2\n2,3,4\n4,9,8\n5,1,10\n", target="x1", features=("x2", "y"))
    with pytest.raises(InputError, match="either y or x1 is left out"):
        scored(first, b"1,2,\n3,7,\n")
    assert list(scored(first, b",2,6\n,7,8\n").results["prediction"]) == approx([3, 4])


def test_the_commands_options_correct_the_reading(tmp_path, capsysbinary):
    MIXED.save(model := tmp_path / "m.json")
    text = "a,pool,zone,sold,n\n1,no,1,2020-01-01,x\na,pool,zone,sold,é\n2,no,1,01/05/2020,x\n"
    (houses := tmp_path / "h.csv").write_text(text, "cp850")
    options = ["--encoding", "cp850", "--header-row", "3", "--date-order", "month first"]
    assert command.predict([str(model), str(houses), *options]) == 0
    out = capsysbinary.readouterr().out
    assert out.startswith('"a","pool","zone","sold","é"'.encode())
    assert list(pd.read_csv(io.BytesIO(out))["predicted price"]) == approx([6])


def test_a_change_in_a_log_models_price_is_shared_as_the_logs_are():
    model = trained("a,b,price\n0,0,8\n1,0,16\n0,1,32\n", log_target=True)
    found = explain(model, {"a": 1.0, "b": 1.0})
    assert [found.typical, *found.adds, found.price] == approx([8, 56 / 3, 112 / 3, 64])


def test_a_corrected_mark_is_remembered_in_any_case():
    text = "Lot;price\n1.500;15\n2.5;1\n3.5;1\n3,5;1\n900;9\n800;8\n"
    model = trained(text, decimal_marks=(("LOT", ","),))
    assert scored(model, text.encode()).table.frame["Lot"][0] == 1500


def test_a_unicode_training_file_sets_no_encoding_for_others():
    model = replace(LINE, origin=replace(LINE.origin, encoding="utf-16"))
    assert scored(model, "x,Größe\n1,2\n".encode("cp1252")).table.encoding == "cp1252"
