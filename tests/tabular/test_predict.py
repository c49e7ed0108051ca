"""Scoring files, model files and the exported script."""

import copy
import csv
import io
import json
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

from core import InputError
from core.scaling import SCALINGS
from tabular.export import to_csv
from tabular.model import load_model, model_from_bytes
from tabular.model.scoring import score_file
from tabular.script import script_archive
from tests import models

VERSION_1 = Path(__file__).with_name("model_v1.json")
FEATURES = ("area", "district", "garden", "sold")


def opened(frame, **changes):
    own = {"target": "SalePrice", "features": FEATURES}
    return models.opened(frame.to_csv(index=False), **own | changes)


def model_of(frame, **changes):
    workspace, settings = opened(frame, **changes)
    return workspace.model(settings)


def test_predictions_and_intervals_agree_with_statsmodels(sales):
    sales = sales.dropna()
    model = model_of(
        sales, features=("area", "district"), log_target=True, functions=(("area", "log"),)
    )
    ours = score_file(model, b"AREA;District\n1.500,5;South\n2.900,0; west\n", "new.csv").results
    theirs = smf.ols("np.log(SalePrice) ~ area + np.log(area) + district", sales).fit()
    new = pd.DataFrame({"area": [1500.5, 2900], "district": ["south", "west"]})
    expected = theirs.get_prediction(new).summary_frame()[["mean", "obs_ci_lower", "obs_ci_upper"]]
    assert ours[["prediction", "low", "high"]].to_numpy() == approx(np.exp(expected).to_numpy())


def test_every_row_is_kept_in_order_with_its_flags(sales):
    sales["double"] = 2 * sales["rooms"]
    model = model_of(
        sales, features=("area", "district", "rooms", "double"), functions=(("area", "sqrt"),)
    )
    rows = [
        ("007,2000,north,3,6", ""),
        ("008,,north,3,6", "area: gap filled"),
        ("009,2000,moon,3,6", "district: category not seen"),
        ("010,90000,north,3,6", "area: outside the training range"),
        ("011,2000,north,3,8", "cannot determine"),
        ("=1+1,-5,north,3,6", "√(area) is undefined"),
    ]
    text = "ref,area,district,rooms,double\n" + "\n".join(row for row, _ in rows)
    scored = score_file(model, text.encode(), "new.csv")
    saved = list(csv.DictReader(io.StringIO(to_csv(scored.joined()).decode("utf-8-sig"))))
    assert [row["ref"] for row in saved] == ["007", "008", "009", "010", "011", "'=1+1"]
    assert all(flag in row["flags"] for row, (_, flag) in zip(saved, rows, strict=True))
    assert saved[0]["flags"] == saved[5]["predicted SalePrice"] == ""
    assert saved[5]["area"] == "-5"
    assert float(saved[0]["predicted SalePrice"]) == approx(90 + 200 + 25 / 2, abs=8)


def test_a_missing_column_is_named(sales):
    with pytest.raises(InputError, match="no column district and sold"):
        score_file(model_of(sales), b"area,garden\n1000,yes\n", "new.csv")


def test_ragged_rows_and_totals_come_back_flagged(sales):
    text = "ref,area\n" + "a,1000\n" * 20 + "1, High St,900\nb,800\nTotal,20800\n"
    results = score_file(model_of(sales, features=("area",)), text.encode(), "new.csv").results
    assert list(results["prediction"].isna()) == [False] * 20 + [True, False, False]
    assert "do not fit" in results["flags"][20] and "a total" in results["flags"][22]


def test_doubtful_cells_are_read_as_in_training():
    days = ["20/01/2022", "15/03/2022", "28/07/2023", "13/12/2023", "14/12/2023"]
    sizes = ["1.200,5 m²", "900 m²", "2.100 m²", "1.700 m²", "800 m²"]
    frame = pd.DataFrame({"size": sizes, "sold": days, "SalePrice": [3, 2, 9, 8, 5]})
    model = model_of(frame, features=("size", "sold"))
    doubtful, plain = (
        score_file(model, b"size\tsold\n" + row, "new.txt").results["prediction"][0]
        for row in (b"1.500\t02/11/2023", b"1500\t2023-11-02")
    )
    assert doubtful == plain
    with pytest.raises(InputError, match=r"size is in sq ft.*learnt it in m²"):
        score_file(model, b"size,sold\n900 sqft,2023-11-02\n", "new.csv")


def test_a_headerless_file_without_its_target_is_scored():
    frame = pd.DataFrame({"x1": [1, 2, 3, 5], "x2": [4, 1, 1, 0], "SalePrice": [41, 12, 13, 5]})
    scored = score_file(model_of(frame, features=("x1", "x2")), b"2,3\n4,2\n", "new.txt")
    assert list(scored.results["prediction"]) == approx([32, 24])


@pytest.mark.parametrize("cell", ["=A1", "+cmd|x", "-2+3", "@SUM(1)", "\t=1", " =1"])
def test_formulas_stay_text(cell):
    saved = to_csv(pd.DataFrame({cell: pd.Categorical([cell])})).decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(saved))) == [["'" + cell]] * 2


@pytest.mark.parametrize("changes", [{}, {"model": "descent"}, {"ridge": 2.0, "log_target": True}])
def test_a_model_file_predicts_the_same(sales, sales_csv, changes):
    model = model_of(sales, degrees=(("area", 2),), **changes)
    loaded = model_from_bytes(model.to_bytes())
    before, after = (score_file(each, sales_csv, "sales.csv").results for each in (model, loaded))
    pd.testing.assert_frame_equal(before, after, rtol=1e-12)
    assert loaded.method == model.method


def test_a_version_1_file_still_opens():
    model = load_model(VERSION_1)
    house = b"area,district,garden,sold\n2000,south,yes,2021-01-01\n"
    result = score_file(model, house, "house.csv").results.iloc[0]
    assert list(result[["low", "prediction", "high"]]) == approx(
        [340.615, 356.015, 371.414], abs=1e-3
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:300], "damaged, or is not JSON"),
        (lambda text: "[" * 100_000, "damaged, or is not JSON"),
        (lambda text: "[1, 2]", "not a Regression Playground model"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "version 3.*Update"),
        (lambda text: text.replace('"form": 2', '"form": 16'), "power.*less than or equal to 15"),
        (lambda text: text.replace('"bias":', '"base":'), "bias.*required"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        model_from_bytes(change(VERSION_1.read_text()).encode())


def test_random_damage_is_refused_or_harmless(sales_csv):
    rng, original, refused = random.Random(0), json.loads(VERSION_1.read_text()), 0
    for _ in range(200):
        damaged = copy.deepcopy(original)
        parent, key = damaged, rng.choice(list(damaged))
        while isinstance(child := parent[key], list | dict) and child and rng.random() < 0.85:
            parent, key = (
                child,
                rng.choice(list(child) if isinstance(child, dict) else range(len(child))),
            )
        parent[key] = rng.choice([None, "x", -1, 0, 10**400, 1e300, float("nan"), [], {}, True])
        try:
            results = score_file(
                model_from_bytes(json.dumps(damaged).encode()), sales_csv, "s.csv"
            ).results
        except InputError:
            refused += 1
        else:
            assert (np.isfinite(results["prediction"]) | (results["flags"] != "")).all()
    assert refused > 120


@pytest.mark.parametrize("scaling", SCALINGS)
def test_the_exported_script_prints_the_weights_on_screen(sales, scaling, tmp_path):
    name = 'it\'s """ {odd} #1 \\'
    sales[name] = 0.1
    cost = "mse" if scaling in ("max", "mean") else "half_mse"
    changes = {"features": (*FEATURES, name), "degrees": (("area", 2),), "ridge": 1.5}
    workspace, settings = opened(sales, scaling=scaling, cost=cost, held_out=20, **changes)
    run = workspace.run(settings)
    archive = script_archive(workspace.problem(settings), workspace.descent(settings), run)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path)
    output = subprocess.check_output([sys.executable, tmp_path / "train.py"], text=True)
    printed = dict(line.rsplit(": ", 1) for line in output.splitlines())
    expected = np.append(*run.weights_after(run.iterations))
    assert list(map(float, printed.values())) == approx(expected, rel=1e-8, abs=1e-12)
    assert list(printed)[-2:] == [name, "b"]
