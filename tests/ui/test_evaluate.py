"""Every figure on Evaluate, against statsmodels, scikit-learn and a literal loop."""

import re

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics
from statsmodels.stats.outliers_influence import variance_inflation_factor

from core import least_squares
from tests.ui.by_the_book import Book, descend, read, with_ones


def scores(observed, predicted, guess):
    def three(values):
        measures = metrics.r2_score, metrics.root_mean_squared_error, metrics.mean_absolute_error
        return [measure(observed, values) for measure in measures]

    typical = np.median(np.abs(predicted / observed - 1))
    of_log = metrics.root_mean_squared_error(np.log(observed), np.log(predicted))
    return [
        typical,
        *three(predicted),
        of_log,
        np.corrcoef(observed, predicted)[0, 1] ** 2,
        *three(guess),
    ]


@pytest.mark.parametrize(("model", "log"), [("exact", False), ("exact", True), ("descent", False)])
def test_scores(on_sales, sales, model, log):
    book = Book(sales, log)
    app = on_sales("evaluate", model=model, log_target=log, rate=0.1, iterations=12, folds=4)

    def outcome(training, rows):
        X, y = book.numbers(training, training), book.target(training)
        A, B = (with_ones((x - X.mean(0)) / X.std(0)) for x in (X, book.numbers(rows, training)))
        fitted = B @ (np.linalg.lstsq(A, y)[0] if model == "exact" else descend(A, y, 0.1, 12)[-1])
        guess = np.full(len(rows), training["SalePrice"].mean())
        return np.array([rows["SalePrice"], np.exp(fitted) if log else fitted, guess])

    table = app.table("RMSE")
    assert list(table.loc["Training"]) == approx(scores(*outcome(book.training, book.training)))
    assert list(table.loc["Held out"]) == approx(scores(*outcome(book.training, book.held)))
    pooled = np.hstack([outcome(*fold) for fold in book.folds(4)])
    assert list(table.loc["4-fold cross-validation"]) == approx(scores(*pooled))
    written = app.table("RMSE", written=True).map(read)
    assert written.to_numpy()[:, 1:] == approx(table.to_numpy()[:, 1:], rel=5e-4, abs=5e-5)
    actual, fitted, _ = outcome(book.training, book.held)
    errors, blind = abs(fitted / actual - 1), abs(book.training["SalePrice"].median() / actual - 1)
    assert (
        f"On 24 held-out rows, the typical error is {100 * np.median(errors):.2g}%, and "
        f"{np.mean(errors <= 0.1):.0%} are within 10%. "
        f"Always guessing the median gives {100 * np.median(blind):.2g}%."
    ) in app.text
    assert (f": {book.ols.rsquared_adj:.4f}." in app.text) == (model == "exact")


def test_weights_and_their_statistics(on_sales, book):
    app = on_sales("evaluate", rate=0.1, iterations=12)
    table, scaled = app.table("Exact"), descend(book.Z, book.y, 0.1, 12)[-1]
    assert list(table.index) == ["area", "rooms", "garden", "b (bias)"]
    inflation = [variance_inflation_factor(with_ones(book.X), j) for j in range(3)]
    expected = {
        "Exact": book.ols.params,
        "Standard error": book.ols.bse,
        "t": book.ols.tvalues,
        "p": book.ols.pvalues,
        "95% low": book.ols.conf_int()[:, 0],
        "95% high": book.ols.conf_int()[:, 1],
        "VIF": [*inflation, np.nan],
    }
    assert list(table) == list(expected)
    assert approx(np.array([*expected.values()]), nan_ok=True) == table.to_numpy().T
    assert list(app.table("Exact", True)["Exact"].map(read)) == [
        float(f"{w:.6g}") for w in book.ols.params
    ]
    assert list(table["p"]) == approx(book.ols.pvalues, rel=1e-9, abs=0)
    assert f"F(3, 92) = {book.ols.fvalue:.4g} and p = {book.ols.f_pvalue:.1e}." in app.text
    table = app.set("model", "descent").table("Exact")
    assert approx(np.array([scaled, book.original(scaled), book.ols.params])) == table.to_numpy().T
    assert "is converging, so it has not reached" in app.text
    app.set("model", "exact")
    assert "Standard error" not in app.set("ridge", "2").table("Exact")


def test_generated_houses_show_their_true_weights(open_app):
    table = open_app(noise="0").visit("evaluate").table("True")
    assert list(table["True"]) == approx([0.11, 40, 15, -1.2, 80]) == list(table["Exact"])
    cubic = open_app(shape="cubic", features='["size"]').visit("evaluate")
    assert "The true price is 0.55·size − 0.0002·size² + 2.6e-8·size³ − 80, plus" in cubic.text


def test_what_the_weights_mean(on_sales, sales):
    said = on_sales("evaluate").table("Other things equal").iloc[:, 0]
    w = Book(sales).ols.params
    assert said["garden"] == f"garden is yes rather than no: SalePrice rises by {w[2]:.4g}."
    direction = "rises" if w[1] > 0 else "falls"
    assert said["rooms"] == f"One more unit of rooms: SalePrice {direction} by {abs(w[1]):.4g}."
    said = on_sales("evaluate", log_target=True).table("Other things equal").iloc[:, 0]
    percent = 100 * np.expm1(Book(sales, log=True).ols.params[2])
    assert said["garden"].endswith(f"rises by {percent:.3g}%.")


def test_meanings_use_units_and_levels(open_app, sales_csv):
    said = open_app(noise="0").visit("evaluate").table("Other things equal").iloc[:, 0]
    assert said["age"] == "One more year of age: price falls by 1.2 ($1000s)."
    app = open_app().upload("sales.csv", sales_csv).set("degree area", 2).visit("evaluate")
    said = app.table("Other things equal").iloc[:, 0]
    assert said["district=south"].startswith("district is south rather than north: SalePrice rises")
    assert "cannot change alone" in said["area²"]


@pytest.mark.parametrize(("degree", "ridge"), [(4, 0), (5, 1), (8, 0)])
def test_the_tables_weights_give_the_librarys_price(open_app, degree, ridge):
    year = np.arange(1990.0, 2021)
    price = (30_000 + 9000 * np.sin(year / 3)).round()
    text = "year,price\n" + "\n".join(f"{a},{b}" for a, b in zip(year, price, strict=True))
    app = open_app().upload("years.csv", text.encode()).set("held_out", 0).set("ridge", str(ridge))
    held = app.set("degree year", degree).visit("evaluate").table("Exact")["Exact"].astype(float)
    written = app.table("Exact", True)["Exact"].map(read)
    assert list(written) == [float(f"{weight:.6g}") for weight in held]
    centre = 2005 * ("(year − 2005)²" in written)
    terms = [2011, *((2011 - centre) ** power for power in range(2, degree + 1)), 1]
    powers = [f"x1^{power + 1}" for power in range(degree)]
    fit = least_squares(year, price, powers, ridge=ridge, scaling="zscore")
    assert held @ terms == approx(fit.predict([2011])[0], rel=2e-5)
    is_enough = written @ terms == approx(held @ terms, rel=1e-3)
    assert is_enough or "6 digits are too few to work out a price by hand" in app.text
    shown = app.visit("predict").set("house number year", "2011").metric[0].value
    assert read(shown) == approx(fit.predict([2011])[0], rel=2e-5)


@pytest.mark.parametrize("log", [False, True])
def test_residuals(on_sales, sales, log):
    book = Book(sales, log)
    app = on_sales("evaluate", evaluate_tab="residuals", log_target=log)
    app.visit("evaluate", further=True)
    for name, rows in (("Training", book.training), ("Held out", book.held)):
        trace = app.chart("residuals")[name]
        assert trace["x"] == approx(book.fitted(rows))
        assert trace["y"] == approx(book.target(rows) - book.fitted(rows))

    chart, errors = app.chart("quantiles"), book.ols.resid
    normal = stats.norm.ppf((np.arange(96) + 0.5) / 96)
    assert (chart["residuals"]["x"], chart["residuals"]["y"]) == (
        approx(normal),
        approx(sorted(errors)),
    )
    assert chart["normal"]["y"] == approx(errors.std() * normal[[0, -1]])

    influence, table = book.ols.get_influence(), app.table("Leverage")
    top = np.argsort(-influence.cooks_distance[0])[:10]
    assert list(table.index) == list(book.training.index[top] + 1)
    assert list(table["Cook's distance"]) == approx(influence.cooks_distance[0][top])
    assert list(table["Leverage"]) == approx(influence.hat_matrix_diag[top])
    fitted = book.ols.fittedvalues[top]
    assert list(table["Fitted"]) == approx(np.exp(fitted) if log else fitted)
    for name in ("SalePrice", "garden"):
        assert list(table[name]) == list(book.training[name].iloc[top])

    against = app.set("residuals_against", "rooms").chart("residuals")["Held out"]
    assert list(against["x"]) == list(book.held["rooms"])


def test_the_error_at_each_degree(on_sales, book):
    app = on_sales("improve", improve_tab="degree", sweep_degree=3, model="descent")

    def errors(training, rows, degree):
        def terms(X):
            return with_ones(
                np.column_stack([X[:, 1:], *((X[:, 0] / 1e3) ** (p + 1) for p in range(degree))])
            )

        w = np.linalg.lstsq(terms(book.numbers(training, training)), book.target(training))[0]
        return terms(book.numbers(rows, training)) @ w - book.target(rows)

    def rmse(splits, degree):
        return np.sqrt(np.mean(np.hstack([errors(*split, degree) for split in splits]) ** 2))

    chart, validated = app.chart("degrees"), [rmse(book.folds(5), degree) for degree in (1, 2, 3)]
    assert chart["Training"]["y"] == approx([rmse([[book.training] * 2], d) for d in (1, 2, 3)])
    assert (chart["Cross-validated"]["x"], chart["Cross-validated"]["y"]) == (
        [1, 2, 3],
        approx(validated),
    )
    assert (chart["best"]["x"], chart["best"]["y"]) == ([1], approx(validated[:1]))
    assert f"a 5-fold error of {validated[0]:.4g}: no degree up to 3 beats it" in app.text


def test_the_highest_degree_tried_is_not_called_unbeaten(open_app):
    app = open_app(shape="cubic", features='["size"]', noise="5", sweep_degree="2")
    assert "A higher one may beat it" in app.visit("improve", improve_tab="degree").text


def test_a_long_search_waits_for_a_click(open_app):
    rows = np.random.default_rng(0).normal(size=(300, 61)).round(3)
    app = open_app().upload("wide.csv", "\n".join(",".join(map(str, row)) for row in rows).encode())
    names = tuple(f"x{n + 1}" for n in range(60))
    app.session.change(features=names, sweep_features=names)
    app.visit("improve", improve_tab="degree")
    assert not app.get("plotly_chart") and "Try each degree" in [each.label for each in app.button]


def test_one_wild_held_out_house_is_named(open_app, sales):
    many = sales.loc[list(sales.index) * 2].reset_index(drop=True)
    wild = Book(many).held.index[3]
    many.loc[wild, "area"] = 90_000
    app = open_app().upload("s.csv", many.to_csv(index=False).encode())
    app.set("features", ["area", "rooms", "garden"]).visit("evaluate")
    book = Book(many)
    squares = (book.fitted(book.held) - book.target(book.held)) ** 2
    share = read(re.search(rf"data row {wild + 1}, makes (\S+) of", app.text)[1])
    assert 100 - share == approx(100 - 100 * squares.max() / squares.sum(), rel=0.34)
    assert re.search(r"outside the training range in area \(90,000\)\.", app.text)
