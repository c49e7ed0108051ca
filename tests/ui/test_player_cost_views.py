"""The contours, the bowl and the cut: their spans, labels and notes."""

import numpy as np
import pytest
from pytest import approx

from tests.playground.eight_houses import AGE, PRICE, SIZE
from tests.ui.by_the_book import cost, curvatures, descend, read
from tests.ui.on_screen import BLUE, GREEN, GREY, ORANGE, rings_of
from tests.ui.panels import (
    LIMIT,
    OPTIMUM,
    PATH,
    RED,
    A,
    drawn,
    generated,
    layout,
    options,
    padded,
    span,
    titles,
    traces,
    train,
    values,
)


def test_each_contour_has_the_cost_in_its_name_and_the_view_holds_the_path():
    panel = train()["panels"][1]
    rings = rings_of(panel)
    assert len(rings) == 13
    for name, (x, y) in list(rings.items())[3:]:
        points = np.c_[x, y, np.full(len(x), OPTIMUM[2])]
        assert cost(A, PRICE, points) == approx(read(name[4:]), rel=1e-3)
    assert drawn(panel) == [
        ("path", BLUE, "trail"),
        ("now", BLUE, "head"),
        ("optimum", GREEN, None),
    ]
    cross, live = traces(panel)["optimum"], traces(panel)["path"]["live"]
    assert [*cross["x"], *cross["y"]] == approx(OPTIMUM[:2])
    assert (live["x"], live["y"], live["last"]) == ("across", "up", None)
    both = np.vstack([descend(A, PRICE, share * LIMIT, 400)[:, :2] for share in (0.1, 0.95)])
    middle, half = (both.min(0) + both.max(0)) / 2, 0.68 * np.ptp(both, axis=0).max()
    for letter, centre in zip("xy", middle, strict=True):
        assert span(panel, letter) == approx([centre - half, centre + half], abs=0.5)
    assert layout(panel)["yaxis"]["scaleanchor"] == "x" and panel["touch"] == {"kind": "ball"}
    low, high = curvatures(A[:, :2])
    assert panel["note"].startswith(
        f"Click to choose the start. The contours are {np.sqrt(high / low):.2g} times as long as "
        "wide. 1 other parameter held at the optimum (×)."
    )


def test_the_view_widens_to_hold_a_distant_start():
    panel = train(start=(("w:size", 10.0),))["panels"][1]
    across = span(panel, "x")
    assert np.ptp(across) / 2 == approx(1.1 * (10 * SIZE.std() - across.mean()))


@pytest.mark.parametrize(("rate", "steps"), [(0.01, 60), (2.0, 8)])
def test_the_zoom_fits_the_first_steps_and_has_no_ball(rate, steps):
    panel = train(first_steps=True, rate=rate, iterations=90)["panels"][1]
    path = descend(A, PRICE, rate, steps)
    for letter, along in zip("xy", path.T, strict=False):
        assert span(panel, letter) == approx(padded(along, 0.12))
    assert "scaleanchor" not in layout(panel)["yaxis"] and panel["touch"] is None
    assert traces(panel)["path"]["live"]["last"] == 60 and values(panel)["first_steps"]
    assert "stretched to fit the first 60 steps." in panel["note"] and "Click" not in panel["note"]
    assert len(rings_of(panel)) == 9


def test_the_contours_note_knows_circles_and_a_path_that_seems_to_climb():
    note = train(features=("size",))["panels"][1]["note"]
    assert note == "Click to choose the start. The contours are circles."
    assert "contours are" not in train(loss="huber")["panels"][1]["note"]
    # With age held at its best, size's weight passes its own best and comes back.
    pair = {"across": "w:size", "up": "b", "rate": 0.5}
    start = ("w:age", 20.0), ("w:size", OPTIMUM[0] / SIZE.std())
    b = OPTIMUM[2] - 20 * AGE.mean() - start[1][1] * SIZE.mean()
    assert "seem to climb" in train(start=(*start, ("b", b)), **pair)["panels"][1]["note"]
    assert "seem to climb" not in train(rate=0.01)["panels"][1]["note"]
    assert "seem to climb" not in train(rate=5.0)["panels"][1]["note"]


@pytest.mark.parametrize(
    ("changes", "across", "up"),
    [
        ({}, "w:size", "w:age"),
        ({"up": "w:size"}, "w:age", "w:size"),
        ({"across": "b", "up": "b"}, "b", "w:size"),
        ({"across": "w:gone"}, "w:size", "w:age"),
        ({"hand": "line", "fit_x": "age"}, "w:age", "b"),
    ],
)
def test_the_contours_are_over_two_different_parameters(changes, across, up):
    names = {"w:size": "w: size", "w:age": "w: age", "b": "bias b"}
    panel = train(scaling="none", rate=None, **changes)["panels"][1]
    assert titles(panel) == [names[across], names[up]] and drawn(panel)[0][1] == ORANGE
    chosen = {"cost_view": "contours", "across": across, "up": up, "first_steps": False}
    assert values(panel) == chosen and options(panel)["across"] == list(names)
    assert options(panel)["up"] == [key for key in names if key != across]


def test_the_bowl_covers_the_contours_view_and_needs_webgl():
    flat, panel = train()["panels"][1], train(cost_view="bowl")["panels"][1]
    bowl = traces(panel)["cost"]
    for letter in "xy":
        assert bowl[letter] == approx(np.linspace(*span(flat, letter), 25))
        assert span(panel, letter) == approx(span(flat, letter))
    assert span(panel, "z") == approx(np.max(bowl["z"]) * np.array([-0.03, 1.03]))
    assert drawn(panel)[1:] == [("optimum", GREEN, None), *drawn(flat)[:2]]
    assert panel["note"] == "1 other parameter held at the optimum (×). Drag to rotate."
    assert (values(panel)["cost_view"], panel["touch"]) == ("bowl", None)
    assert options(panel)["cost_view"] == ["contours", "bowl", "cut"]
    without = train(False, cost_view="bowl")["panels"][1]
    assert (without["title"], values(without)["cost_view"]) == ("Cost contours", "contours")
    assert options(without)["cost_view"] == ["contours", "cut"]


def test_the_cut_spans_the_first_curve_and_its_last_step_goes_nowhere():
    scene, across = train(cost_view="cut", across="w:age"), train(across="w:age")["panels"][1]
    panel, frames, ends = scene["panels"][1], scene["runs"][0]["frames"], span(across, "x")
    top = max(cost(A, PRICE, np.array([0, w, 0])) for w in ends)
    assert span(panel, "x") == approx(ends) and span(panel, "y") == approx([-0.1 * top, 1.05 * top])
    assert titles(panel) == ["w: age (scaled)", "cost J"]
    assert values(panel) == {"cost_view": "cut", "across": "w:age"}
    assert [each[1:] for each in drawn(panel)] == [
        (GREY, "blend"),
        (RED, "frame"),
        (BLUE, "frame"),
        (BLUE, "frame"),
        (BLUE, "head"),
    ]
    weight = PATH[:, 1]
    assert frames["next_x"] == approx(np.c_[weight, [*weight[1:], weight[-1]]].ravel())
    assert frames["next_y"][::2] == approx(cost(A, PRICE, PATH))
    reach = np.ptp(ends) * np.array([-0.225, 0.225])
    assert frames["tangent_x"] == approx((weight[:, None] + reach).ravel())
    assert panel["note"].endswith("lands. The curve sinks as the other parameters improve.")
    assert train(cost_view="cut", rate=5.0)["panels"][1]["note"].endswith("next step lands.")


@pytest.mark.parametrize(("rows", "view"), [(2000, "cut"), (2001, "contours")])
def test_hubers_cut_is_offered_up_to_two_thousand_rows(rows, view):
    panel = generated(rows=rows, held_out=0, loss="huber", cost_view="cut")[0]["panels"][1]
    assert values(panel)["cost_view"] == view
    assert ("cut" in options(panel)["cost_view"]) == (view == "cut")
