"""What Compare draws around its players."""

import re

from playground.project import MOST_PINS
from tests.ui.by_the_book import curvatures, read, with_ones
from tests.ui.on_screen import BLUE, ORANGE, axes, hints, labels, looks, rounded, said


def test_the_rates_chart_is_labelled_and_coloured(on_sales, book):
    app = on_sales("compare", compare_tab="rates", scaling="minmax")
    chart, box = app.chart("steps by rate"), app.get_by_key("rates")
    assert axes(chart) == [("learning rate α", "log"), ("steps to converge", "log")]
    assert looks(chart) == {
        "Unscaled": ("lines", ORANGE),
        "Scaled": ("lines", BLUE),
        "stable limit": [("lines", ORANGE), ("lines", BLUE)],
        "fastest rate": [("markers", ORANGE), ("markers", BLUE)],
    }
    low, high = (10**end for end in chart["layout"]["yaxis"]["range"])
    assert 0.1 < low < 1 < high / max(chart["Unscaled"]["y"]) < 10
    assert re.fullmatch(r"α = %\{x.*<br>%\{y.* steps", chart["Scaled"]["hovertemplate"])
    assert labels([box]) == ["Learning rates for gradient descent (scaling: min-max)"]
    assert box.value == "0.001, 0.01, 0.1, 1" and "**Steps to converge, for every α**" in app.text
    assert [text.split(":")[0] for text in said(app.main.caption)[-2:]] == ["Unscaled", "Scaled"]


def test_a_stable_limit_is_rounded_one_way_everywhere(on_sales, book):
    app = on_sales("compare", compare_tab="rates", features=("rooms", "garden"))
    designs = with_ones(book.X[:, 1:]), book.Z[:, 1:]
    limits = [2 / curvatures(A)[-1] for A in designs]
    nearest = rounded(limits, 4)
    assert any(a > b for a, b in zip(nearest, limits, strict=True))  # or any rounding would do
    assert [*map(read, re.findall(r"stable below α = (\S+);", app.text))] == nearest
    table = app.visit("compare", compare_tab="scaling").table("Stable limit", written=True)
    assert list(table["Stable limit"][["None", "Z-score"]].map(read)) == nearest
    assert set(hints(app, "Stable limit")) == set(table) - {"Suggested α"}
    assert list(table["Condition number"].map(read)) == rounded(
        app.table("Stable limit")["Condition number"], 3
    )


def test_pins_are_added_restored_and_removed(open_app):
    def pin_button():
        return next(each for each in app.button if each.label == "Pin this run")

    app = open_app(rate="0.1").visit("compare", compare_tab="pinned")
    assert "Pin this run of gradient descent" in app.info[0].value
    assert not pin_button().disabled and not app.dataframe and "Pinned." not in app.text
    app.click("Pin this run")
    assert "Pinned. Change anything" in app.text and not app.info
    assert "It has the cost at every step." in app.text
    app.session.change(rate=0.2, log_target=True)
    assert "costs measure different things" in app.run().text and not pin_button().disabled
    app.click("Pin this run").click("Restore Run 1")
    assert (app.settings.descent.rate, len(app.session.project.pins)) == (0.1, 2)
    assert list(app.click("Remove Run 1").table("verdict").index) == ["Run 2", "Current"]
    for count in range(1, MOST_PINS):
        app.session.pin()
        app.session.change(iterations=count)
    assert f"{MOST_PINS} runs is the most" in app.run().text and pin_button().disabled


def test_a_run_that_cannot_be_made_cannot_be_pinned(open_app):
    app = open_app(logs='["age"]').visit("compare", compare_tab="pinned")
    assert [each.disabled for each in app.main.button] == [True]
