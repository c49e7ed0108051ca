"""Predict's prices, explanations and flags, against statsmodels."""

import json
import re
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.ui.by_the_book import Book, read, with_ones

FILE_TAB = {"predict_tab": "file"}


def adds_up(app):
    shown = *app.table("Adds", written=True)["Adds"], app.metric[0].value
    *parts, total, price = (Decimal(each.replace(",", "").replace("−", "-")) for each in shown)
    return sum(parts) == total == price


def exported(app):
    return app.visit("evaluate", evaluate_tab="export").download("Model as JSON")


@pytest.mark.parametrize("log", [False, True])
def test_one_house_against_a_typical_one(on_sales, sales, log):
    book, units = Book(sales, log), np.exp if log else np.asarray
    typical = np.median(book.X, axis=0)
    typical[2] = round(typical[2])
    app = on_sales("predict", log_target=log)
    assert read(app.metric[0].value) == approx(
        units(np.append(typical, 1) @ book.ols.params), abs=1e-3
    )
    house = np.array([3100.5, typical[1], 1 - typical[2]])
    app.set("house number area", "3.100,5").set("house yes/no garden", bool(house[2]))
    frame = book.ols.get_prediction(with_ones([typical, house])).summary_frame().map(units)
    start, price = frame["mean"]
    assert read(app.metric[0].value) == approx(price, abs=1e-3)
    low, high = frame[["obs_ci_lower", "obs_ci_upper"]].iloc[1]
    assert f"95% prediction interval: {low:.4g} to {high:.4g}" in app.text

    moves, table = ((house - typical) * book.ols.params[:3])[[0, 2]], app.table("Adds")
    adds = moves / moves.sum() * (price - start)
    assert list(table.index) == ["A typical house", "area", "garden", "This house"]
    assert list(table["Adds"]) == approx([start, *adds, price], abs=2e-3) and adds_up(app)
    assert list(table.loc["area", ["Typical", "Here"]]) == [f"{typical[0]:g}", "3100.5"]
    chart = app.chart("contributions")
    assert (chart[None]["x"], chart["layout"]["yaxis"]["ticktext"]) == (
        approx(adds),
        ["area", "garden"],
    )
    if log:
        changes = app.table("Adds", written=True)["Change"].iloc[1:3].map(read)
        assert list(changes) == approx(100 * np.expm1(moves), rel=5e-3)


def test_two_multiplied_features_share_their_joint_effect(open_app):
    query = {"shape": "frontage × depth", "noise": "0", "products": '["frontage","depth"]'}
    app = open_app(**query, features='["frontage","depth"]').visit("predict")
    frontage, depth = (float(box.value) for box in app.main.text_input)
    app.set("house number frontage", "30").set("house number depth", "200")
    adds = app.table("Adds")["Adds"]
    assert adds["frontage"] == approx(0.04 * (30 - frontage) * (200 + depth) / 2, abs=2e-3)
    assert adds["depth"] == approx(0.04 * (200 - depth) * (30 + frontage) / 2, abs=2e-3)


@pytest.mark.parametrize("log", ["true", "false"])
def test_huge_terms_never_cancel_on_screen(open_app, log):
    query = {"source": "king county", "features": '["sqft_living","grade","lat"]'}
    app = open_app(**query, degrees='[["lat",4]]', log_target=log).visit("predict")
    for name, value in (("lat", "47.31"), ("sqft_living", "2345"), ("grade", "9"), ("lat", "47.7")):
        app.set(f"house number {name}", value)
        assert adds_up(app) and app.table("Adds")["Adds"].abs().max() < 1e6


def test_an_impossible_price_is_flagged(open_app):
    app = open_app().set("source", "king county").visit("predict")
    for name, value in (("sqft_living", "800"), ("grade", "5"), ("lat", "47.3")):
        app.set(f"house number {name}", value)
    assert read(app.metric[0].value) < 0
    assert "the prediction is negative, and no price in training was" in app.text


def test_a_wide_model_gives_one_price_before_and_after_saving(open_app):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(0, 50, (90, 20)), columns=[f"f{n}" for n in range(20)])
    frame["total"] = frame["f0"] + frame["f1"]
    frame["price"] = 900 + frame.iloc[:, :20] @ np.arange(1, 21) + rng.normal(size=90)
    mine = open_app().upload("wide.csv", frame.to_csv(index=False).encode())
    mine.set("features", list(frame)[:-1])
    loaded = open_app().visit("predict").upload("model.json", exported(mine), "model upload")
    prices = []
    for app in (mine.visit("predict"), loaded):
        assert [box.label for box in app.main.text_input][:2] == ["f19", "f18"] and not app.warning
        for box in list(app.main.text_input):
            app.set(box.key, "7")
        prices.append(app.metric[0].value)
        assert len(app.visit("predict", **{"other features": True}).main.text_input) == 21
    assert prices[0] == prices[1]


def test_a_loaded_model_stands_by_itself(open_app, sales_csv):
    saved = exported(open_app(noise="0", features='["size","age"]'))
    app = open_app().upload("t.csv", b"size,y\n1,2\n2,5\n3,5\n").visit("predict")
    app.set("house number size", "2.5").upload("model.json", saved, "model upload")
    assert "model.json · price from 2 terms · the exact" in app.text and "t.csv" not in app.text
    assert not app.sidebar.selectbox and app.metric[0].label == r"Predicted price (\$1000s)"
    assert app.main.text_input[0].label == "size (sq ft)"
    assert float(app.main.text_input[0].value) == json.loads(saved)["features"][0]["fill"]
    app.set("house number size", "900").click("Back to my model")
    assert app.main.text_input[0].value == "2.5" and "t.csv" in app.text
    assert "sales.csv was not loaded" in app.upload("sales.csv", sales_csv, "model upload").text


def test_a_file_of_houses(on_sales, sales, book):
    new = sales.drop(columns="SalePrice").to_csv(index=False).encode()
    app = on_sales("predict", **FILE_TAB).upload("new.csv", new, "houses upload")
    frame = book.ols.get_prediction(with_ones(book.numbers(sales))).summary_frame()
    expected = frame[["mean", "obs_ci_lower", "obs_ci_upper"]].to_numpy()
    ours = ["predicted SalePrice", "95% low", "95% high"]
    for table in (app.dataframe[0].value, app.download_table("Download with predictions")):
        assert table[ours].to_numpy() == approx(expected)
        assert list(table["Id"]) == list(sales["Id"])
    low, high = book.training["area"].agg(["min", "max"])
    outside = int(((sales["area"] < low) | (sales["area"] > high)).sum())
    assert f"new.csv: 120 rows, 120 priced, {3 + outside} flagged." in app.text
    assert app.table("Flag")["Rows"]["area: gap filled with the training median"] == 3


def test_a_ridge_fits_interval_comes_from_its_errors_out_of_fold(on_sales, book):
    app, errors = on_sales("predict", ridge=5.0), []
    for training, rows in book.folds(5):
        X, y = book.numbers(training, training), book.target(training)
        A, B = ((each - X.mean(0)) / X.std(0) for each in (X, book.numbers(rows, training)))
        errors += list(
            book.target(rows) - y.mean() - B @ np.linalg.solve(A.T @ A + 5 * np.eye(3), A.T @ y)
        )
    ends = read(app.metric[0].value) + np.quantile(errors, [0.025, 0.975], method="weibull")
    shown = re.search(r"interval: (\S+) to (\S+)", app.text).groups()
    assert [*map(read, shown)] == approx(ends, abs=0.06)


def test_predict_shows_the_most_similar_training_houses(on_sales, book):
    app, twin = on_sales("predict"), book.training.iloc[10]
    app.set("house number area", f"{twin['area']:g}").set("house number rooms", str(twin["rooms"]))
    similar = app.set("house yes/no garden", twin["garden"] == "yes").table("Data row")
    assert similar.index[0] == twin["Id"] and similar["SalePrice"].iloc[0] == twin["SalePrice"]
    assert set(similar.index) <= set(book.training["Id"]) and len(similar) == 5
    assert (similar["area"] - twin["area"]).abs().max() < 250
