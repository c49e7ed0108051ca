"""What a model's file keeps, and how each part of it is checked."""

import json
from pathlib import Path

import pandas as pd
import pytest
from numpy import nan
from pytest import approx

from tabular import InputError, load_model
from tabular.model import effects, model_from_bytes
from tests import models
from tests.models import trained
from tests.tabular.small_models import LINE, MIXED
from tests.towns import town

VERSION_1 = Path(__file__).with_name("model_v1.json")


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


def test_every_kind_of_factor_and_feature_survives_the_file():
    frame = town(120)
    frame.loc[:5, "age"] = 9999
    model = models.trained(
        frame.to_csv(index=False),
        features=("area", "age", "lat", "long", "zipcode", "style", "garden"),
        codes=(("age", 9999),),
        gaps="mark",
        hold=True,
        as_categories=("zipcode",),
        most_levels=5,
        functions=(("area", "log"), ("age", "log1p")),
        degrees=(("area", 0), ("age", 2)),
        bends=(("area", 2), ("age", 1)),
        interactions=("area", "garden"),
        slopes=(("style", "age"),),
        ratios=(("age", "area"),),
        location=("lat", "long"),
        bumps=4,
        shrinkage=(("levels", 1.0),),
    )
    again = model_from_bytes(model.to_bytes())
    assert (again.features, again.design.terms) == (model.features, model.design.terms)
    assert list(again.predict(frame)) == list(model.predict(frame))
    assert "age is missing" in again.design.names and effects.located_by(again) == ("lat", "long")
    assert not len(model.dependencies.dependent)
    with pytest.raises(InputError):
        model_from_bytes(model.to_bytes().replace(b'"log"', b'"tan"'))
