"""The player's spans, labels, colours, notes and controls, on eight houses."""

import numpy as np
import pytest
from pytest import approx

from benchmarks.student import unpack
from playground.player.scenes import rates_scene, scaling_scene, train_scene
from playground.session import Session
from tests.playground.test_grips import AGE, HOUSES, PRICE, SIZE, opened, scaled
from tests.ui.by_the_book import cost, curvatures, descend, read
from tests.ui.on_screen import BLUE, GREEN, GREY, ORANGE, PINK, rings_of
from ui import plots
from ui.player.curve import step_axis
from ui.player.live import style_of
from ui.player.message import pack, to_json

A = scaled(HOUSES)
OPTIMUM = np.linalg.lstsq(A, PRICE)[0]
BEST, FIRST = cost(A, PRICE, OPTIMUM), np.mean(PRICE**2) / 2
PATH, LIMIT, RED = descend(A, PRICE, 0.15, 20), 2 / curvatures(A)[-1], "#dc4b1e"


def sent(scene):
    return unpack(pack(to_json(scene)))


def train(has_3d=True, **changes):
    session = opened(**changes)
    return sent(train_scene(session.workspace, session.settings, has_3d))


def generated(**changes):
    (session := Session()).change(**{"iterations": 5} | changes)
    scene = sent(train_scene(session.workspace, session.settings, True))
    return scene, session.workspace.prepared(session.settings)


def layout(panel):
    own = panel["figure"]["layout"]
    return own.get("scene", own)


def span(panel, letter):
    axis = layout(panel)[f"{letter}axis"]
    return 10 ** np.array(axis["range"]) if axis["type"] == "log" else np.array(axis["range"])


def titles(panel, letters="xy"):
    return [layout(panel)[f"{letter}axis"]["title"]["text"] for letter in letters]


def traces(panel):
    return {trace["name"]: trace for trace in panel["figure"]["data"]}


def drawn(panel):
    """Each trace's name, colour and way of moving, without the contours."""
    return [
        (
            each["name"],
            (each.get("line") or each.get("marker") or each).get("color"),
            each.get("live", {}).get("motion"),
        )
        for each in panel["figure"]["data"]
        if each["name"] != "contours"
    ]


def values(panel):
    return {each["name"]: each["value"] for each in panel["controls"]}


def options(panel):
    return {each["name"]: list(dict(each["options"] or [])) for each in panel["controls"]}


def padded(numbers, share):
    return np.array([min(numbers), max(numbers)]) + np.ptp(numbers) * np.array([-share, share])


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


def test_the_fit_over_one_column_spans_the_houses_and_zero():
    panel = train(fit_3d=False, fit_x="age")["panels"][2]
    assert titles(panel) == ["age", "price"] and panel["touch"] is None
    assert span(panel, "x") == approx(padded(AGE, 0.06))
    assert span(panel, "y") == approx(padded([0, 588], 0.06))
    assert drawn(panel) == [("Training", GREY, None), ("fit", BLUE, "blend")]
    dots, fit = panel["figure"]["data"]
    assert np.c_[dots["x"], dots["y"]] == approx(np.c_[AGE, PRICE])
    assert fit["x"] == approx(np.linspace(8, 62, 160))
    assert fit["live"]["bounds"] == approx(padded(span(panel, "y"), 1e4))
    assert panel["note"] == "1 other feature held at the mean."
    assert values(panel) == {"fit_view": "fit", "fit_x": "age", "fit_3d": False}
    logged = train(fit_3d=False, log_target=True)["panels"][2]
    assert span(logged, "y") == approx(padded(np.log(PRICE), 0.06))


def test_the_surface_needs_webgl_and_two_different_columns():
    panel = train(fit_x="age")["panels"][2]
    assert (titles(panel, "xyz"), panel["note"]) == (["age", "size", "price"], "Drag to rotate.")
    assert np.r_[span(panel, "x"), span(panel, "y")] == approx(
        np.r_[padded(AGE, 0.03), padded(SIZE, 0.03)]
    )
    dots = traces(panel)["Training"]
    assert np.c_[dots["x"], dots["y"], dots["z"]] == approx(np.c_[AGE, SIZE, PRICE])
    assert drawn(panel) == [("Training", GREY, None), ("fit", BLUE, "blend")]
    assert values(panel) == {"fit_view": "fit", "fit_x": "age", "fit_y": "size", "fit_3d": True}
    assert options(panel)["fit_y"] == ["size"]
    flat = train(False)["panels"][2]
    assert flat["note"].endswith("no WebGL, so there is no 3D view.")
    assert list(values(flat)) == ["fit_view", "fit_x"]
    alone = train(False, features=("size",))["panels"][2]
    assert (alone["note"], options(alone)) == ("", {"fit_view": ["fit", "predicted"]})
    assert train(rate=5.0)["panels"][2]["note"].startswith("The fit swings off the chart")


def test_predicted_against_actual_shares_one_span():
    panel = train(fit_view="predicted")["panels"][2]
    perfect, ends = traces(panel)["perfect"], padded([0, 588], 0.06)
    for each in (span(panel, "x"), span(panel, "y"), perfect["x"], perfect["y"]):
        assert each == approx(ends)
    assert titles(panel) == ["actual price", "predicted price"]
    assert drawn(panel) == [("perfect", GREEN, None), ("Training", GREY, "blend")]
    assert (values(panel), panel["note"]) == ({"fit_view": "predicted"}, "")


def test_a_large_table_is_sampled_and_the_note_counts_what_is_drawn():
    scene, data = generated(rows=1000, fit_3d=False, batch_size=65)
    panel = scene["panels"][2]
    assert panel["note"] == (
        "A sample of 500 of 1,000 rows is drawn. 3 other features held at the mean. "
        "Rings mark 64 of this step's rows."
    )
    assert [colour for _, colour, _ in drawn(panel)] == [GREY, PINK, BLUE, BLUE]
    for name, rows, count in (("Training", data.training, 400), ("Held out", data.held, 100)):
        y = traces(panel)[name]["y"]
        assert len(y) == count and np.isin(y, data.y[rows]).all()
    lit = scene["runs"][0]["frames"]["batch 1"].reshape(6, 64)
    assert list(lit[0]) == list(lit[1]) != list(lit[2])
    assert "Rings mark this step's rows." in generated(batch_size=64)[0]["panels"][2]["note"]
    assert "Rings" not in train(batch_size=8)["panels"][2]["note"]


def test_houses_that_were_moved_or_added_are_always_in_the_sample():
    moves = [("move", row, (("price", 7000.0 + row),)) for row in range(12)]
    adds = [("add", 0, (("price", 8000.0 + row),)) for row in range(6)]
    scene, _ = generated(rows=5000, held_out=0, fit_3d=False, edits=(*moves, *adds))
    assert (traces(scene["panels"][2])["Training"]["y"] >= 7000).sum() == 18


def test_moving_houses_leaves_room_around_them():
    scene = train(hand="houses", edits=(("move", 0, ()),))
    panel = scene["panels"][2]
    assert span(panel, "x") == approx(padded(SIZE, 0.3))
    assert span(panel, "y") == approx(np.array([-0.04, 1]) * 1.3 * 588)
    assert traces(panel)["fit"]["x"][[0, -1]] == approx(padded(SIZE, 0.3))
    assert drawn(panel)[:2] == [("errors", RED, "errors"), ("Training", GREY, "houses")]
    errors = traces(panel)["errors"]
    assert not errors["live"]["squares"] and "fill" not in errors
    assert (panel["touch"]["kind"], panel["touch"]["across"]) == ("houses", True)
    assert panel["note"] == "1 other feature held at the mean. Errors use each house's own."
    assert values(panel) == {"fit_x": "size"}
    hand = [scene["hand"][key] for key in ("mode", "errors", "sliders", "has_start", "edits")]
    assert hand == ["houses", "segments", [], False, 1]
    rooted = train(hand="houses", fit_x="age", functions=(("age", "sqrt"),))["panels"][2]
    assert traces(rooted)["fit"]["x"][[0, -1]] == approx([8, 62])


def test_each_weights_slider_has_round_ends_that_take_in_the_start():
    scene = train(hand="line", errors="none", fit_view="predicted", start=(("w:age", 50.0),))
    best = np.linalg.lstsq(np.c_[HOUSES, np.ones(8)], PRICE)[0]
    usual = [*(PRICE.std() / HOUSES.std(0)), PRICE.std() + PRICE.mean()]
    for slider, w, size, start in zip(
        scene["hand"]["sliders"], best, usual, [0, 50, 0], strict=True
    ):
        reach = float(f"{max(2 * abs(w), size):.1g}") / 2
        low, high = (float(f"{end:.2g}") for end in (min(w, 0) - reach, max(w, 0) + reach))
        assert (slider["low"], slider["high"]) == approx((low, max(high, start)))
    panel = scene["panels"][2]
    assert panel["touch"] == {"kind": "line", "handles": [24, 135]} and scene["hand"]["has_start"]
    assert "Errors" not in panel["note"]


def test_an_exact_fit_has_no_multiple_of_its_best_cost():
    scene, _ = generated(source="three houses", features=("size", "bedrooms"), held_out=0)
    assert "A cost of 0 is possible." in scene["hand"]["sentence"]
    assert "times" not in scene["runs"][0]["frames"]


def test_a_long_equation_keeps_the_newest_terms_and_counts_the_rest():
    seven = train(degrees=(("size", 4), ("age", 3)))["equation"]
    assert (len(seven["terms"]), seven["more"], seven["target"]) == (7, "", "price")
    more = {"products": ("size", "age"), "functions": (("size", "log"), ("age", "log"))}
    long = train(degrees=(("age", 4), ("size", 5)), **more)["equation"]
    assert (len(long["terms"]), long["more"]) == (6, "6 more terms")
    assert {"size", "age", "size⁵"} <= set(long["terms"]) and "age⁴" not in long["terms"]
    assert sum("log" in term and "age" in term for term in long["terms"]) == 1
    assert sum("size" in term and "age" in term for term in long["terms"]) == 1


def test_the_slider_runs_past_the_stable_limit_and_previews_each_stop():
    scene = train(rate=0.16)
    (slider,), (run,) = scene["sliders"], scene["runs"]
    stops = np.array(slider["stops"], float)
    assert 1 <= stops[0] / (LIMIT / 4000) < 1.15 and 0.87 < stops[-1] / (2.5 * LIMIT) <= 1
    assert stops[slider["stop"]] == 0.16 and (np.diff(stops) > 0).all()
    shown = [slider[key] for key in ("name", "text", "following", "colour")]
    assert shown == ["rate", "0.16", False, BLUE] and run["slider"] == 0
    (limit,) = slider["limits"]
    place = np.interp(np.log(LIMIT), np.log(stops), np.linspace(0, 1, len(stops)))
    assert limit == {"at": approx(place), "text": f"stable limit {LIMIT:.4g}"}
    blown = [each["kind"] == "diverging" for each in run["previews"]["verdicts"]]
    assert blown == list(stops > LIMIT)
    (adam,) = train(optimizer="adam", rate=None)["sliders"]
    assert adam["following"] and not adam["limits"] and adam["text"] == adam["suggested"]
    assert 0.87 < float(adam["stops"][-1]) / (37.5 * float(adam["suggested"])) <= 1


def test_a_run_that_blew_up_does_not_set_the_number_of_steps():
    assert train(rate=5.0, iterations=None)["iterations"]["otherwise"] == 250


def test_each_side_of_the_scalings_has_its_own_rate_unless_they_share_one():
    session = opened(scaling="max", unscaled_rate=1e-7, compare_iterations=4, hand="line")
    scene = sent(scaling_scene(session.workspace, session.settings, True))
    runs = [(run["label"], run["colour"], run["slider"]) for run in scene["runs"]]
    assert runs == [("Unscaled", ORANGE, 0), ("Scaled", BLUE, 1)]
    assert [(each["name"], each["side"], each["following"]) for each in scene["sliders"]] == [
        ("unscaled_rate", "unscaled", False),
        ("scaled_rate", "scaled", True),
    ]
    assert [each["title"] for each in scene["panels"][1:]] == ["Unscaled", "Scaled: divide by max"]
    for place, panel in enumerate(scene["panels"][1:]):
        assert traces(panel)["path"]["live"]["run"] == place and panel["touch"] is None
        assert list(values(panel)) == ["across", "up", "first_steps"]
        assert "Click" not in panel["note"]
    assert values(scene) == {"below": "contours", "same_rate": False}
    assert scene["iterations"] == {"name": "compare_iterations", "value": 4, "otherwise": 4}
    gentlest = scene["sliders"][0]["suggested"]

    session.change(same_rate=True, below="fits")
    scene = sent(scaling_scene(session.workspace, session.settings, True))
    (slider,) = scene["sliders"]
    assert (slider["name"], slider["suggested"]) == ("shared_rate", gentlest)
    assert [each["text"].split()[0] for each in slider["limits"]] == ["unscaled", "scaled"]
    assert all(0 < each["at"] < 1 for each in slider["limits"])
    assert [run["slider"] for run in scene["runs"]] == [0, 0]
    fits = [traces(panel)["fit"] for panel in scene["panels"][1:]]
    assert [(each["color"], each["live"]["run"]) for each in fits] == [(ORANGE, 0), (BLUE, 1)]


@pytest.mark.parametrize(
    ("change", "reset"),
    [
        ({"rate": 0.2}, []),
        ({"edits": (("remove", 0, ()),)}, []),
        ({"log_cost": True}, [0]),
        ({"across": "b"}, [1]),
        ({"first_steps": True}, [1]),
        ({"fit_x": "age"}, [2]),
        ({"scaling": "max"}, [0, 1]),
        ({"log_target": True}, [0, 1, 2]),
    ],
)
def test_a_zoom_is_kept_until_its_picture_is_about_something_else(change, reset):
    session = opened()
    before = to_json(train_scene(session.workspace, session.settings, True))["panels"]
    session.change(**change)
    after = to_json(train_scene(session.workspace, session.settings, True))["panels"]
    assert [i for i in range(3) if before[i]["about"] != after[i]["about"]] == reset


def test_arrays_are_packed_on_multiples_of_eight_bytes():
    data = pack({"a": np.float32([1, 2, 3]), "b": np.array([2**40 + 1]), "c": np.int64(4)})
    assert (int.from_bytes(data[:4], "little") + 4) % 8 == 0 == len(data) % 8
    back = unpack(data)
    assert (list(back["a"]), list(back["b"]), back["c"]) == ([1, 2, 3], [2**40 + 1], 4)


@pytest.mark.parametrize(("zoomed", "consecutive"), [(False, 24), (True, 60)])
def test_previews_have_each_step_that_the_view_shows_closely(zoomed, consecutive):
    scene = train(first_steps=zoomed, iterations=900)
    frames, stops = scene["runs"][0]["previews"]["frames"], scene["sliders"][0]["stops"]
    steps = frames["step"].reshape(len(stops), -1)[0]
    assert list(steps[: consecutive + 1]) == list(range(consecutive + 1))
    assert steps[consecutive + 1] > consecutive + 1 and steps[-1] == 900
    assert (frames["step"].dtype, frames["cost"].dtype) == (np.float64, np.float32)


def test_r_squared_follows_the_run():
    expected = 1 - 2 * cost(A, PRICE, PATH) / PRICE.var()
    assert train()["runs"][0]["frames"]["r2"] == approx(expected)


def test_hubers_held_out_cost_follows_the_convention():
    scene, data = generated(loss="huber", delta=10.0, cost="mse")
    prices = data.y[data.held]
    assert prices.min() > 10
    assert scene["runs"][0]["frames"]["held"][0] == approx(np.mean(20 * prices - 100))


def test_a_long_equation_has_sliders_for_the_weights_that_the_hand_moves():
    scene = train(hand="line", degrees=(("size", 5), ("age", 4)), across="w:size^4")
    labels = [each["label"] for each in scene["hand"]["sliders"]]
    assert labels == [*scene["equation"]["terms"], "b"] and "size⁴" in labels
    assert [each["column"] for each in scene["hand"]["sliders"]] == list(range(7))
    assert scene["hand"]["sliders"][-1]["place"] == 9
