"""Evaluate's labels, colours, formats and controls."""

import numpy as np
import pytest
from pytest import approx

from tests.ui.by_the_book import read
from tests.ui.on_screen import GREEN, GREY, PINK, axes, hints, labels, looks, rounded, said


def test_the_scores_and_weights_are_named_explained_and_rounded(on_sales, book):
    app = on_sales("evaluate", iterations=None)
    assert labels(app.main.tabs) == ["Overview", "Residuals", "More rows?", "Export"]
    assert app.get_by_key("model").options == ["Exact fit", "Gradient descent"]
    assert said(app.main.markdown)[::2] == [
        "Showing the exact least-squares fit.",
        "**What the weights of the exact fit mean**",
    ]
    assert said(app.main.caption)[3:4] == [
        f"Adjusted R² of SalePrice: {book.ols.rsquared_adj:.4f}. "
        "Each fold is filled, pooled and scaled from its own training rows."
    ]
    held, written = app.table("RMSE"), app.table("RMSE", written=True)
    three = ["R²", "RMSE", "MAE"]
    assert list(held) == [
        "Typical error",
        *three,
        "RMSE of log",
        "r²",
        *(f"Baseline {name}" for name in three),
    ]
    assert list(written["Typical error"].map(read)) == rounded(100 * held["Typical error"], 2)
    for name in list(held)[1:]:
        if "²" in name:
            shown = (f"{round(value, 4) + 0:.4f}" for value in held[name])
            assert list(written[name]) == [each.replace("-", "−") for each in shown]
        else:
            assert list(written[name].map(read)) == rounded(held[name], 4)
    assert set(hints(app, "RMSE")) == {*three, "r²", "Baseline R²", "Typical error", "RMSE of log"}
    assert hints(app, "RMSE")["MAE"].startswith("Mean absolute error")
    assert set(hints(app, "VIF")) == {"Exact", "t", "p", "VIF"}
    held, written = app.table("VIF")[:3], app.table("VIF", written=True)[:3].map(read)
    for name, digits in zip(held, (6, 4, 3, 2, 4, 4, 3), strict=True):
        assert list(written[name]) == rounded(held[name], digits)

    folds = app.get_by_key("folds")
    assert (folds.label, folds.value, folds.min, folds.max) == ("Folds", 5, 2, None)
    assert app.get_by_key("model").proto.required  # a second click must not leave no model
    assert app.set("folds", 3).table("RMSE").index[-1] == "3-fold cross-validation"
    assert app.set("folds", 21).get_by_key("folds").value == 3 and "20" in app.warning[0].value
    app.set("model", "descent")
    assert "Showing gradient descent after" in app.text and "of the descent mean" in app.text
    assert list(app.table("Exact")) == ["Descent, scaled", "Descent", "Exact"]


def test_too_few_rows_to_cross_validate_leave_the_other_scores(open_app):
    app = open_app(source="three houses", features='["size"]', held_out="0").visit("evaluate")
    assert list(app.table("RMSE").index) == ["Training"] and not app.error
    assert "No cross-validation. 3 training rows are too few for 5-fold" in app.text


def test_slow_work_is_done_on_a_click_and_then_stays(open_app, monkeypatch):
    monkeypatch.setattr("playground.jobs.AT_ONCE_SECONDS", 0)
    app = open_app().visit("evaluate")
    assert list(app.table("RMSE").index) == ["Training", "Held out"]
    assert len(app.click("Cross-validate").run().table("RMSE")) == 3
    assert len(app.set("folds", 4).table("RMSE")) == 2


def test_the_residuals_are_labelled_and_coloured(open_app):
    app = open_app(log_target="true").visit("evaluate", evaluate_tab="residuals")
    chart, box = app.chart("residuals"), app.get_by_key("residuals_against")
    assert looks(chart) == {"Training": ("markers", GREY), "Held out": ("markers", PINK)}
    assert axes(chart) == [
        ("fitted log(price)", "linear"),
        ("actual − fitted log(price)", "linear"),
    ]
    assert chart["layout"]["yaxis"]["zeroline"]
    assert chart["layout"]["yaxis"]["zerolinecolor"] == GREEN
    assert (box.label, box.value) == ("Residuals against", "")
    assert box.options == ["Fitted values", "size", "bedrooms", "floors", "age"]
    assert said(app.main.caption)[1:] == ["If the points curve, a term is missing."]
    assert len(app.get("plotly_chart")) == 1 and not app.dataframe

    app.session.change(log_target=False, rows=2500)
    app.set("residuals_against", "age").visit("evaluate", further=True)
    titles = [title for title, _ in axes(app.chart("residuals"))]
    assert titles == ["age (years)", "actual − fitted price ($1000s)"]
    assert "if they fan out, try a log target. A sample of 2,000 of 2,500 rows" in app.text
    chart = app.chart("quantiles")
    assert looks(chart) == {"normal": ("lines", GREEN), "residuals": ("markers", GREY)}
    assert axes(chart) == [("normal quantile", "linear"), ("residual of price", "linear")]
    x = chart["residuals"]["x"]
    assert list(chart["normal"]["x"]) == [min(x), max(x)]
    assert "Training residuals." in app.text and "**The rows that move the plain" in app.text
    assert list(app.table("Leverage"))[:5] == [
        *("Cook's distance", "Leverage", "Fitted", "price", "size")
    ]


def test_an_exact_fit_of_every_row_has_no_influential_ones(open_app):
    app = open_app(source="three houses", features='["size","age"]', held_out="0")
    app.visit("evaluate", evaluate_tab="residuals", further=True)
    assert "every row decides the fit" in app.text and not app.dataframe


@pytest.mark.parametrize(("noise", "scale"), [("25", "linear"), ("0.5", "log")])
def test_the_best_degree_is_marked_and_can_be_taken(open_app, noise, scale):
    app = open_app(shape="cubic", features='["age","size"]', noise=noise, sweep_degree="4")
    chart = app.visit("improve", improve_tab="degree").chart("degrees")
    assert looks(chart) == {
        "Training": ("lines+markers", GREY),
        "Cross-validated": ("lines+markers", PINK),
        "best": ("markers", GREEN),
    }
    assert axes(chart) == [("degree", "linear"), ("RMSE of price ($1000s)", scale)]
    assert (chart["Training"]["x"], chart["layout"]["xaxis"]["dtick"]) == ([1, 2, 3, 4], 1)
    assert (chart["best"]["x"], chart["best"]["y"]) == ([3], chart["Cross-validated"]["y"][2:3])
    assert "Degree 3 is best" in app.text and not app.main.button[0].disabled
    assert app.click("Use degree 3").settings.terms.degrees == (("size", 3),)
    assert app.main.button[0].disabled
    assert np.array(app.chart("degrees")["Training"]["y"]) == approx(chart["Training"]["y"])


def test_the_search_follows_its_controls(open_app):
    app = open_app(shape="cubic", features='["age","size"]', sweep_degree="3")
    box = app.visit("improve", improve_tab="degree").get_by_key("sweep_features")
    assert (box.label, box.options, box.value) == ("Raise the degree of", ["age", "size"], ["size"])
    assert app.get_by_key("sweep_degree").label == "Up to degree"
    assert app.set("sweep_degree", 2).chart("degrees")["Training"]["x"] == [1, 2]
    assert labels(app.set("sweep_features", ["age"]).main.button) == ["Use degree 1"]
