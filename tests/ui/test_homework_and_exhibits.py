"""The homework checker's boxes and buttons, and the charts of the lessons' exhibits."""

import numpy as np
import pytest
from pytest import approx

FOLLOW = "Follow the right run on Train, with your conventions"


def buttons(app):
    return {button.label: button.disabled for button in app.main.button}


def boxes(app):
    return [kind for kind in ("success", "warning", "info") if app.main.get(kind)]


def weights(app, steps, scales_target=False):
    problem = app.session.workspace.problem(app.settings)
    X, y, theta = problem.X, problem.y, np.zeros(5)
    A = np.c_[(X - X.mean(0)) / X.std(0), np.ones(len(y))]
    y = (y - y.mean()) / y.std() if scales_target else y
    for _ in range(steps):
        theta -= 0.05 * A.T @ (A @ theta - y) / len(y)
    return theta


@pytest.fixture
def checker(open_app):
    app = open_app()
    app.session.change(rate=0.05, iterations=1200)
    return app.visit("learn", learn_tab="homework")


def test_each_kind_of_verdict_has_its_own_box(checker):
    assert "predict price from size, bedrooms, floors and age, in that order" in checker.text
    hints = {each.label: each.placeholder for each in checker.main.text_input}
    assert hints == {"Your α": "0.05", "Your steps": "1,200"}
    checker.session.change(answer_steps=9)
    for answer, kinds, is_found in [
        (" \n", [], False),
        (str(weights(checker, 9)), ["success"], True),
        (str(weights(checker, 10)), ["warning"], True),
        ("1.2345 2.3456 3.4567 4.5678 5.6789", ["info"], False),
        ("1" * 4100, ["warning"], False),
    ]:
        assert boxes(checker.set("answer", answer)) == kinds and not checker.players
        assert list(buttons(checker)) == ["Check", *["Show that run"] * is_found]
    assert len(checker.settings["answer"]) == 4000


def test_a_run_is_shown_from_its_end_until_the_answer_changes(checker):
    checker.session.change(answer_steps=9, compare_step=2)
    checker.set("answer", str(weights(checker, 10))).click("Show that run")
    assert checker.settings["compare_step"] is None
    assert buttons(checker) == {"Check": False, "Show that run": True, FOLLOW: False}
    assert list(checker.table("Your code")["Your code"]) == approx(weights(checker, 10))
    assert not checker.set("answer", str(weights(checker, 9, scales_target=True))).players
    assert "The charts are in the target's own units." in checker.click("Show that run").text
    assert checker.players and FOLLOW not in buttons(checker)
    assert "given.  \nBy convention" in checker.success[0].value
    checker.session.change(answer_shown=2)
    assert not checker.run().players


def test_each_of_several_explanations_has_its_own_run(checker):
    problem = checker.session.workspace.problem(checker.settings)
    best = np.linalg.lstsq(np.c_[problem.X, np.ones(160)], problem.y)[0]
    checker.session.change(scaling="none", answer_rate=0.3, answer_steps=10**6)
    assert "5 explanations fit" in checker.set("answer", str(best.round(5))).success[0].value
    assert list(buttons(checker)) == ["Check", *(f"Show run {n}" for n in (1, 2, 3, 4))]
    assert [*buttons(checker.click("Show run 2")).values()][1:5] == [False, True, False, False]
    assert "Perhaps your code uses min-max" in checker.success[0].value.split("\n")[2].replace(
        "\\", ""
    )
    assert checker.click(FOLLOW).settings["scaling"] == "minmax"


def title(chart, axis):
    return chart["layout"][axis]["title"]["text"]


def test_the_refits_charts_mark_the_chosen_degree(open_app):
    app = open_app(lesson="15")
    app.session.change(rows=17)
    fits, parts = app.run().set("refit degree", 3).chart("refits"), app.chart("bias and variance")
    across, up = (fits["40 fits"][axis].reshape(40, 84) for axis in "xy")
    assert np.isnan(up[:, -1]).all() and (across[:, :-1] == np.arange(700, 4801, 50)).all()
    assert fits["their average"]["y"] == approx(up[:, :-1].mean(0))
    truth, total = fits["true curve"]["y"], parts["total, with noise"]["y"]
    room = 0.35 * np.ptp(truth)
    assert fits["layout"]["yaxis"]["range"] == approx([truth.min() - room, truth.max() + room])
    assert total == approx(parts["bias²"]["y"] + parts["variance"]["y"] + 1600)
    assert (parts["now"]["x"], parts["now"]["y"]) == ([3], approx([total[2]]))
    assert list(parts["variance"]["x"]) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert parts["layout"]["yaxis"]["range"] == approx([-0.048 * total[0], 1.6 * total[0]])
    titles = [title(chart, axis) for chart in (fits, parts) for axis in ("xaxis", "yaxis")]
    assert titles == ["size (sq ft)", "price ($1000s)", "degree", "squared error"]
    degree, rows = app.get_by_key("refit degree"), app.get_by_key("refit rows")
    assert (degree.min, degree.max, degree.value, rows.value) == (1, 8, 3, 17)
    assert list(map(int, rows.options)) == [10, 15, 17, 20, 30, 50, 100, 200, 500, 1000]


def test_the_speed_test_labels_each_bar_with_its_time(open_app):
    app = open_app(lesson="8")
    chart = app.chart("speed")
    times = [float(text.removesuffix(" ms").replace(",", "")) for text in chart[None]["text"]]
    assert times == approx([float(f"{time:.2g}") for time in chart[None]["x"]])
    assert len(chart["layout"]["yaxis"]["ticktext"]) == len(times) > 1
    assert title(chart, "xaxis") == "milliseconds" and chart[None]["orientation"] == "h"


@pytest.mark.parametrize(("degree", "kind"), [(10, "linear"), (11, "log")])
def test_the_rows_curve_takes_a_log_axis_when_its_errors_are_far_apart(open_app, degree, kind):
    app = open_app()
    app.session.change(features=("size",), degrees=(("size", degree),))
    chart = app.visit("evaluate", evaluate_tab="rows").chart("more rows")
    across, up = chart["layout"]["xaxis"], chart["layout"]["yaxis"]
    assert (across["type"], up["type"], up["rangemode"]) == ("log", kind, "tozero")
    assert list(across["tickvals"]) == list(chart["Training"]["x"])
    assert title(chart, "xaxis") == "training rows"
    assert title(chart, "yaxis") == "RMSE of price ($1000s)"
    assert "Each point is the median of 7 exact fits" in app.text


def test_slow_refits_wait_for_a_click(open_app):
    app = open_app()
    app.session.change(loss="huber", features=("size",), rows=30)
    assert "On unseen rows" not in app.visit("evaluate", evaluate_tab="rows").text
    assert "On unseen rows" in app.click("Refit on fewer rows").text
