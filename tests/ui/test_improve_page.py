"""Each tab of Improve, and using or undoing its result."""

import re
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
from pytest import approx
from sklearn.linear_model import Lasso

from playground.session import Session
from playground.views import feature_table
from tabular.model import model_from_bytes
from tests.ui.by_the_book import Book, read
from tests.ui.the_town import HELD, HOUSES


def typical_error(app):
    model = model_from_bytes(app.visit("evaluate", evaluate_tab="export").download("Model as JSON"))
    return 100 * np.median(abs(model.predict(HOUSES) / HOUSES["price"] - 1)[HELD])


def stairs(app):
    return app.chart(app.get("plotly_chart")[0].proto.id.split("-")[-1])


def test_one_click_gives_a_model_that_every_page_can_use_and_undo_takes_it_back(in_town):
    app = in_town()
    assert "Improve it in one click" in app.get("page_link")[0].proto.label
    mine, first = app.settings, typical_error(app)
    before, after = re.search(
        r"(\S+)% typical error → (\S+)%, on 100 held-out rows", app.visit("improve").text
    ).groups()
    chart = stairs(app)
    assert "Left out: id, as it numbers the rows" in app.text
    assert "Left out: price per sqft, as it gives the answer away" in app.text
    assert chart["layout"]["yaxis"]["ticktext"][:2] == ["First guess", "The log of the target"]
    last = typical_error(app.click("Use this model"))
    assert chart["Held out"]["x"][[0, -1]] == approx([first, last], rel=0.02)
    assert (read(before), read(after)) == approx((first, last), rel=0.04) and last < first / 3
    assert "log(price) from" in app.text and len(chart["Cross-validated"]["x"]) > 7

    (reader := Session()).open_link(dict(parse_qsl(app.kept["address"])))
    assert reader.settings == app.settings
    costs = app.visit("train").scene["runs"][0]["frames"]["cost"]
    assert costs[-1] < costs[0] / 2
    app.click("Pin this run")
    for page, state in (
        ("compare", {}),
        ("data", {}),
        ("predict", {}),
        ("evaluate", {"evaluate_tab": "residuals"}),
    ):
        assert not app.visit(page, **state).error
    assert "95% prediction interval" in app.visit("predict").text
    assert app.visit("improve").click("Undo").settings.problem == mine.problem
    assert app.settings.descent == mine.descent

    table = app.visit("compare", compare_tab="pinned").click("Score the models").table("Model")
    assert list(100 * table["Held-out typical error"]) == approx([last, first])
    assert "the same 400 cross-validated rows and 100 held-out rows" in app.text


def test_a_step_can_be_switched_off_and_shows_its_picture(in_town):
    app = in_town().visit("improve", **{"picture log": True})
    search = app.session.workspace._results["search"][1]
    before, after = (next(iter(app.chart(f"log {place}").values())) for place in (0, 1))
    for trace, start in ((before, "Before"), (after, "After")):
        error = 100 * np.median(abs(trace["y"] / trace["x"] - 1))
        assert trace["name"] == f"{start}: {error:.3g}%" and sorted(trace["x"]) == sorted(
            HOUSES["price"].drop(HELD)
        )
    app.set("idea location", False)
    assert "switched off" in app.get_by_key("idea location").label
    assert not app.click("Use this model").settings.terms.location
    assert app.set("idea location", True).click("Use this model").settings.terms.location == (
        "lat",
        "long",
    )
    assert app.session.workspace._results["search"][1] is search


def test_a_stopped_search_offers_what_it_has_and_can_carry_on(in_town):
    app = in_town().visit("improve")
    app.tab.stopped_search = app.session.workspace._results["search"][1]
    app.set("idea shrinkage", False)
    assert app.main.toggle[-1].key == "idea shrinkage"
    assert app.click("Use this model").settings["log_target"] and not app.settings["shrinkage"]
    assert app.click("Carry on").main.toggle[-1].key == "idea location"


def test_a_suspect_value_can_be_made_a_gap(in_town):
    frame = HOUSES.copy()
    frame.loc[[1, 8], "age"], frame.loc[2, "price"] = 9999, 1.8e12
    app = in_town(frame)
    assert "price has a value that is far beyond the rest" in app.text
    price, age = app.visit("improve").main.checkbox
    assert age.label == "age = 9999 looks like a code for “unknown”: data rows 2 and 9"
    app.set(price.key, True).set(age.key, True)
    assert "1 with no target left out · 2 with gaps filled" in app.text


def test_the_table_of_features(in_town):
    app = in_town().visit("improve", improve_tab="features")
    session = app.session
    rows = feature_table.rows(session.workspace, app.settings).set_index("Column")
    assert list(rows.index[rows["Use"]]) == ["area", "age", "lat", "long", "garden", "style"]
    assert rows["Histogram"]["area"] == list(np.histogram(HOUSES["area"], 16)[0])
    assert rows["Histogram"]["style"] == list(HOUSES["style"].value_counts())
    table, settings = session.workspace.table(app.settings.data), app.settings
    for name, cells in [
        ("area", {"Transform": "log(x)"}),
        ("age", {"Bends": 2}),
        ("zipcode", {"Transform": "a category"}),
        ("lat", {"Use": False}),
    ]:
        settings, notices = feature_table.changed(settings, table, name, cells)
        assert not notices
    labels = [term.label for term in session.workspace.problem(settings).design.terms]
    assert labels[:3] == ["log(area)", "age", "long"] and "zipcode=98007" in labels
    assert sum(label.startswith("max(0, age") for label in labels) == 2
    rows = feature_table.rows(session.workspace, settings).set_index("Column")
    assert (rows["Transform"]["area"], rows["Transform"]["zipcode"], rows["Bends"]["age"]) == (
        "log(x)",
        "a category",
        2,
    )
    assert "style" in feature_table.changed(settings, table, "style", {"Bends": 3})[1][0]


def test_more_terms_and_a_filter_on_a_category(in_town):
    app = in_town().visit("improve", improve_tab="terms")
    app.set("interactions", ["area", "garden"]).set("slopes", ["style × age"]).set(
        "ratios", ["age / area"]
    )
    app.set("location", ["lat", "long"]).set("bumps", "10").set("hold", True)
    assert "price from 21 terms" in app.text and app.settings["ratios"] == (("age", "area"),)
    app.set("filters", ["style"]).set("filter style", ["flat", "farm"])
    assert (
        f"{(HOUSES['style'] == 'villa').sum()} filtered out (keeping style = flat or farm)"
        in app.text
    )
    assert not app.set("features", ["area"]).settings.terms.location and not app.error


def test_many_features_are_a_button_to_the_table(open_app):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 21))).add_prefix("f")
    app = open_app().upload("wide.csv", frame.to_csv(index=False).encode())
    app.set("features", list(frame)[:20]).click("20 features")
    assert app.tab.page == "improve" and app.settings["improve_tab"] == "features"


def test_the_penaltys_picture_and_its_one_click(on_sales, book):
    app = on_sales("improve", improve_tab="penalty", ridge=4.0)
    curve, weights = app.chart("path errors")["Cross-validated"], app.chart("path weights")
    X, fold = book.Z[:, :-1], np.random.RandomState(0).permutation(96) % 5

    def fitted(rows):
        return Lasso(curve["x"][40] / 96, tol=1e-14).fit(X[rows], book.y[rows])

    errors = np.hstack(
        [fitted(fold != k).predict(X[fold == k]) - book.y[fold == k] for k in range(5)]
    )
    assert curve["y"][40] == approx(np.sqrt(np.mean(errors**2)))
    assert [weights[name]["y"][40] for name in ("area", "rooms", "garden")] == approx(
        fitted(fold >= 0).coef_
    )
    best = float(f"{curve['x'][curve['y'].argmin()]:.3g}")
    assert weights["layout"]["shapes"][0]["x0"] == best
    app.click(f"Use λ = {best:g}")
    assert (app.settings["lasso"], app.settings["ridge"]) == (
        best,
        0,
    ) and f"lasso λ = {best:g}" in app.text
    exact = Lasso(best / 96, tol=1e-14).fit(X, book.y)
    assert list(app.visit("evaluate").table("Exact")["Exact"]) == approx(
        book.original(np.append(exact.coef_, exact.intercept_))
    )
    assert app.visit("train").scene["runs"][0]["frames"]["scaled"][-4:-1] == approx(
        exact.coef_, abs=1e-4
    )
    app.visit("improve").set("family numbers", "2,5")
    assert app.settings["shrinkage"] == (("numbers", 2.5),)


def test_with_a_log_target_the_degree_is_judged_on_the_log(on_sales, sales):
    chart = on_sales("improve", improve_tab="degree", log_target=True, sweep_degree=2).chart(
        "degrees"
    )
    book = Book(sales, log=True)
    assert chart["Training"]["y"][0] == approx(np.sqrt(np.mean(book.ols.resid**2)))
    assert chart["layout"]["yaxis"]["title"]["text"] == "RMSE of log(SalePrice)"


def test_an_old_link_to_best_degree_opens_it(open_app):
    app = open_app(v="1", evaluate_tab="Best degree").visit("evaluate")
    assert app.tab.page == "improve" and app.chart("degrees")


def test_undo_gives_back_the_users_own_model_after_two_of_improves(in_town):
    mine = (app := in_town().visit("improve")).settings
    app.click("Use this model").set("idea bends", False).click("Use this model").click("Undo")
    assert (app.settings.problem, app.settings.descent) == (mine.problem, mine.descent)
