"""The learning curve's spans, axes and colours."""

import numpy as np
import pytest
from pytest import approx

from playground.player.comparisons import rates_scene
from tests.playground.eight_houses import PRICE, opened
from tests.ui.by_the_book import cost, read
from tests.ui.on_screen import BLUE, GREEN, PINK
from tests.ui.panels import (
    BEST,
    FIRST,
    PATH,
    A,
    drawn,
    generated,
    layout,
    sent,
    span,
    titles,
    traces,
    train,
    values,
)
from ui import plots
from ui.player.curve import step_axis
from ui.player.live import style_of


def test_the_curve_spans_its_costs_and_marks_the_optimum():
    scene = train(step=3)
    panel = scene["panels"][0]
    assert [each["title"] for each in scene["panels"]] == ["Learning curve", "Cost contours", "Fit"]
    assert (titles(panel), panel["note"], panel["touch"]) == (["step", "cost J"], "", None)
    assert span(panel, "x") == approx([-0.4, 20.6])
    assert span(panel, "y") == approx([-0.03 * FIRST, 1.25 * FIRST])
    assert drawn(panel) == [("Training", BLUE, way) for way in ("whole", "trail", "head")]
    where = {"run": 0, "motion": "head", "x": "step", "y": "cost", "leftmost": 0}
    assert traces(panel)["Training"]["live"] == where
    (goal,) = layout(panel)["shapes"]
    assert [goal[key] for key in ("x0", "x1", "y0", "y1")] == approx([0, 1, BEST, BEST])
    assert (goal["label"]["text"], goal["line"]["color"]) == ("optimum", GREEN)
    assert values(panel) == {"curve": "cost", "log_steps": False, "log_cost": False}
    assert scene["step"] == {"name": "step", "value": 3}
    assert scene["iterations"] == {"name": "iterations", "value": 20, "otherwise": 20}


@pytest.mark.parametrize(
    ("changes", "logs"),
    [
        ({"iterations": 100}, [False, False]),
        ({"iterations": 101}, [True, False]),
        ({"iterations": 101, "log_steps": False, "log_cost": True}, [False, True]),
        ({"rate": 5.0}, [False, True]),
        ({"rate": 1e9, "iterations": 500}, [True, True]),
        ({"curve": "distance"}, [False, True]),
        ({"curve": "distance", "log_steps": True, "log_cost": False}, [True, False]),
    ],
)
def test_the_curves_axes_turn_logarithmic_unless_the_user_has_chosen(changes, logs):
    panel = train(**changes)["panels"][0]
    assert [layout(panel)[name]["type"] == "log" for name in ("xaxis", "yaxis")] == logs
    assert [values(panel)[name] for name in ("log_steps", "log_cost")] == logs
    assert traces(panel)["Training"]["live"]["leftmost"] == 0.4 * logs[0]


def test_the_distance_is_drawn_down_to_where_it_counts_as_converged():
    scene = train(curve="distance")
    panel, tolerance = scene["panels"][0], 1e-12 * PRICE.var() / 2
    assert scene["runs"][0]["frames"]["distance"] == approx(cost(A, PRICE, PATH) - BEST)
    assert span(panel, "y") / [tolerance, FIRST - BEST] == approx([0.5, 2])
    (goal,) = layout(panel)["shapes"]
    assert (goal["label"]["text"], goal["y0"] / tolerance) == ("converged", approx(1))
    assert titles(panel)[1] == "J − best J"


@pytest.mark.parametrize(
    ("end", "ticks"),
    [
        (9_999, ["1", "10", "100", "1,000"]),
        (10**4, ["100", "10,000", "1,000,000"]),
        (10**6, ["1,000", "1,000,000", "1e9"]),
    ],
)
def test_a_log_axis_of_steps_labels_each_tick_with_its_value(end, ticks):
    axis = step_axis(end, True, "pass")
    assert axis["ticktext"][: len(ticks) + 1] == ["0", *ticks] and axis["title"]["text"] == "pass"
    assert axis["tickvals"] == [0.4, *map(read, axis["ticktext"][1:])]
    assert 10 ** np.array(axis["range"]) == approx([0.34, 1.3 * end])


@pytest.mark.parametrize("log", [False, True])
def test_a_diverging_rate_leaves_the_chart_of_the_others(log):
    session = opened(rates=(0.1, 5.0), log_cost=log, compare_step=2)
    scene = sent(rates_scene(session.workspace, session.settings))
    (panel,) = scene["panels"]
    assert drawn(panel)[1::3] == [
        ("α = 0.1", plots.SERIES[0], "trail"),
        ("α = 5 (diverges)", plots.SERIES[1], "trail"),
    ]
    lines = panel["figure"]["data"][1::3]
    assert [(each["line"]["dash"], each["live"]["run"]) for each in lines] == [
        ("solid", 0),
        ("dash", 1),
    ]
    room = [BEST / 2, FIRST * (FIRST / BEST) ** 0.6] if log else [-0.03 * FIRST, 2.5 * FIRST]
    assert span(panel, "y") == approx(room)
    assert scene["runs"][1]["verdict"]["kind"] == "diverging"
    assert scene["step"] == {"name": "compare_step", "value": 2}


def test_runs_past_the_last_colour_differ_by_their_dash():
    styles = [style_of("one of several", place) for place in range(32)]
    assert len(set(styles)) == 32 and [colour for colour, _ in styles] == [*plots.SERIES] * 4


def test_the_held_out_curve_is_pink_and_only_beside_the_cost():
    scene, data = generated(cost="mse", rate=0.1)
    panel = scene["panels"][0]
    assert drawn(panel)[1::3] == [("Held out", PINK, "trail"), ("Training", BLUE, "trail")]
    assert drawn(panel)[-1] == ("lowest", PINK, None)
    assert "lowest held-out cost, at step 5<" in traces(panel)["lowest"]["hovertemplate"]
    assert scene["runs"][0]["frames"]["held"][0] == approx(np.mean(data.y[data.held] ** 2))
    assert list(traces(generated(curve="distance")[0]["panels"][0])) == ["Training"]
    panel = generated(rate=5.0, log_steps=True)[0]["panels"][0]
    assert (traces(panel)["lowest"]["x"], panel["touch"]) == ([0.4], None)


def test_hubers_held_out_cost_follows_the_convention():
    scene, data = generated(loss="huber", delta=10.0, cost="mse")
    prices = data.y[data.held]
    assert prices.min() > 10
    assert scene["runs"][0]["frames"]["held"][0] == approx(np.mean(20 * prices - 100))
