"""Every figure on Train and Compare, against a literal loop."""

import re

import numpy as np
import pytest
from pytest import approx

from tests.ui.by_the_book import cost, curvatures, descend, read, steps_to_converge, with_ones
from tests.ui.on_screen import rings_of


def traces(panel):
    found = {}
    for trace in panel["figure"]["data"]:
        found.setdefault(trace["name"], []).append(trace)
    return found


def drawn(trace, frames, frame):
    """A fit, as the player adds it up."""
    amounts = frames[trace["live"]["amounts"]].reshape(len(frames["step"]), -1)[frame]
    return amounts @ trace["live"]["shapes"].reshape(len(amounts), -1)


def test_the_curve_and_the_equation(on_sales, book):
    scene = on_sales("train", rate=0.1, iterations=12).scene
    frames, path = scene["runs"][0]["frames"], descend(book.Z, book.y, 0.1, 12)
    costs, best = cost(book.Z, book.y, path), book.ols.ssr / 96 / 2
    assert list(frames["step"]) == list(range(13))
    assert (frames["cost"], frames["distance"]) == (approx(costs), approx(costs - best))
    held = book.scaled(book.numbers(book.held)), book.target(book.held)
    assert frames["held"] == approx(cost(*held, path))
    assert frames["r2"] == approx(1 - 2 * costs / book.y.var())
    assert frames["equation"].reshape(13, 4) == approx(np.array([*map(book.original, path)]))
    assert scene["equation"]["terms"] == ["area", "rooms", "garden"]
    curve = scene["panels"][0]
    for name, column in (("Training", "cost"), ("Held out", "held")):
        assert {(t["live"]["x"], t["live"]["y"]) for t in traces(curve)[name]} == {("step", column)}
    layout = curve["figure"]["layout"]
    assert layout["shapes"][0]["y0"] == layout["shapes"][0]["y1"] == approx(best)
    assert layout["yaxis"]["range"][0] <= 0 and layout["yaxis"]["range"][1] > costs[0]
    assert layout["xaxis"]["range"][1] >= 12


def test_the_verdict_and_the_slider(on_sales, book):
    app = on_sales("train", rate=0.1, iterations=25)
    above = cost(book.Z, book.y, descend(book.Z, book.y, 0.1, 25)[-1]) / (book.ols.ssr / 192) - 1
    needed = steps_to_converge(book.Z, book.y, 0.1)
    said = f"after 25 steps the cost is {round(100 * above, -1):.0f}% above its optimum"
    assert f"{said}, and converging takes {needed} steps" in app.scene["runs"][0]["verdict"]["text"]
    slider, limit = app.scene["sliders"][0], 2 / curvatures(book.Z)[-1]
    stops = np.array(slider["stops"], float)
    assert (slider["text"], stops[slider["stop"]]) == ("0.1", 0.1)
    assert slider["limits"][0]["text"] == f"stable limit {limit:.4g}"
    place = slider["limits"][0]["at"] * (len(stops) - 1)
    assert stops[int(place)] <= limit <= stops[int(place) + 1]
    kinds = [verdict["kind"] for verdict in app.scene["runs"][0]["previews"]["verdicts"]]
    assert [kind == "diverging" for kind in kinds] == list(stops > limit)
    done = on_sales("train", rate=0.1, iterations=None).scene["runs"][0]["verdict"]["text"]
    assert (
        done
        == f"Converged in {needed} steps: the cost is at its optimum, {book.ols.ssr / 192:.4g}."
    )


def test_the_path_lies_over_true_contours(on_sales, book):
    scene = on_sales("train", rate=0.1, iterations=12, across="w:garden", up="w:area").scene
    frames, panel = scene["runs"][0]["frames"], scene["panels"][1]
    path, best = descend(book.Z, book.y, 0.1, 12), np.linalg.lstsq(book.Z, book.y)[0]
    found, layout = traces(panel), panel["figure"]["layout"]
    for name in ("path", "now"):
        live = found[name][0]["live"]
        assert (frames[live["x"]], frames[live["y"]]) == (approx(path[:, 2]), approx(path[:, 0]))
    for axis, place, name in (("x", 2, "garden"), ("y", 0, "area")):
        assert layout[f"{axis}axis"]["title"]["text"] == f"w: {name} (scaled)"
        assert found["optimum"][0][axis] == approx([best[place]])
        low, high = layout[f"{axis}axis"]["range"]
        assert low < min(0, best[place]) and max(0, best[place]) < high
    for name, (x, y) in (rings := rings_of(panel)).items():
        points = np.tile(best, (len(x), 1))
        points[:, 2], points[:, 0] = x, y
        assert cost(book.Z, book.y, points) == approx(read(name[4:]), rel=1e-3)
    assert len(rings) > 8 and "2 other parameters" in panel["note"]


def test_the_note_gives_the_valleys_shape(open_app):
    query = {"source": "valley", "held_out": "0", "scaling": "none"}
    app = open_app(**query, features='["size in 100s, centred","bedrooms, centred"]')
    ratio = np.std(np.arange(10, 46, 5)) / np.std([1, 2, 3, 4, 5])
    assert f"{ratio:.2g} times as long as wide" in app.scene["panels"][1]["note"]


@pytest.mark.parametrize("view", ["curve", "surface", "predicted"])
def test_the_fit_passes_through_the_models_predictions(on_sales, book, view):
    choices = {"curve": {"fit_3d": False}, "predicted": {"fit_view": "predicted"}}
    changes = {"fit_x": "rooms", "fit_y": "area"} | choices.get(view, {})
    scene = on_sales("train", rate=0.1, iterations=12, **changes).scene
    frames, found = scene["runs"][0]["frames"], traces(scene["panels"][2])
    parameters = descend(book.Z, book.y, 0.1, 7)[-1]
    for name, rows in (("Training", book.training), ("Held out", book.held)):
        dots, X, y = found[name][0], book.numbers(rows), book.target(rows)
        if view == "predicted":
            assert (dots["x"], drawn(dots, frames, 7)) == (
                approx(y),
                approx(book.scaled(X) @ parameters),
            )
        else:
            expected = [X[:, 1], y] if view == "curve" else [X[:, 1], X[:, 0], y]
            assert np.array([dots[axis] for axis in "xyz" if axis in dots]) == approx(
                np.array(expected)
            )
    if view != "predicted":
        fit = found["fit"][0]
        points = np.tile(book.X.mean(0), (len(fit["x"]), 1))
        points[:, 1], points[:, 0] = fit["x"], fit.get("y", points[:, 0])
        assert drawn(fit, frames, 7) == approx(book.scaled(points) @ parameters)
        assert (min(fit["x"]), max(fit["x"])) == (1, 6)
        layout = scene["panels"][2]["figure"]["layout"]
        axes = layout.get("scene", layout)
        titles = [axes[f"{a}axis"]["title"]["text"] for a in "xyz" if f"{a}axis" in axes]
        assert titles == ["rooms", *["area"] * (view == "surface"), "SalePrice"]


def test_one_step_and_all_the_weights_follow_the_pause(on_sales, book):
    app = on_sales("train", rate=0.1, iterations=12, step=3).visit(
        "train", inside=True, listed=True
    )
    path = descend(book.Z, book.y, 0.1, 12)
    gradient = book.Z.T @ (book.Z @ path[2] - book.y) / 96
    expected = [path[2], gradient, path[3], [*book.X.mean(0), np.nan], [*book.X.std(0), np.nan]]
    assert approx(np.array(expected), nan_ok=True) == app.table("Gradient").to_numpy().T
    assert list(app.table("Gradient", True)["Gradient"].map(read)) == approx(gradient, rel=1e-9)
    costs = re.search(r"Step 3\*\* takes the cost from (\S+) to (\S+)", app.text).groups()
    assert [*map(read, costs)] == approx(cost(book.Z, book.y, path[2:4]), rel=1e-9)
    assert app.chart("weights by step")["w: rooms"]["y"] == approx(path[:, 1])
    assert list(app.table("Descent")["Descent"]) == approx(book.original(path[3]))
    assert "Descent's weights are those at step 3." in app.text and "$m$ = 96" in app.text
    assert r"\frac{1}{2m}" in app.latex[0].value
    assert app.click("Next").settings.view.step == 4


def test_the_equation_shows_what_was_just_added(open_app):
    app = open_app(source="king county", features='["sqft_living","grade","bedrooms","lat"]')
    app.set("features", [*app.settings.selection.features, "floors", "view", "long", "yr_built"])
    assert "yr_built" in app.scene["equation"]["terms"]
    for change, label in (
        ({"degrees": (("lat", 3),)}, "lat³"),
        ({"degrees": (("lat", 3), ("grade", 2))}, "grade²"),
        ({"products": ("lat", "long")}, "lat·long"),
        ({"functions": (("view", "sqrt"),)}, "√(view)"),
    ):
        app.session.change(**change)
        equation = app.run().scene["equation"]
        assert label in equation["terms"]
    assert equation["more"] == f"{13 - len(equation['terms'])} more terms"


def test_the_scalings_side_by_side(on_sales, book):
    app = on_sales("compare", unscaled_rate=1e-7, scaled_rate=0.2, compare_iterations=9)
    X, span = book.X, np.ptp(book.X, axis=0)
    designs = {
        "None": X,
        "Divide by max": X / X.max(0),
        "Min-max": (X - X.min(0)) / span,
        "Mean normalisation": (X - X.mean(0)) / span,
        "Z-score": (X - X.mean(0)) / X.std(0),
        "Z-score, m − 1": (X - X.mean(0)) / X.std(0, ddof=1),
    }
    for name, row in app.table("Stable limit").iterrows():
        A = with_ones(designs[name])
        flattest, *_, steepest = curvatures(A)
        assert row["Stable limit"] == approx(2 / steepest)
        assert row["Condition number"] == approx(steepest / flattest)
        assert 0.18 < row["Suggested α"] * steepest < 0.48
        if name != "None":
            assert row["Steps to converge"] == steps_to_converge(A, book.y, row["Suggested α"])
    for run, A, rate in zip(app.scene["runs"], (with_ones(X), book.Z), (1e-7, 0.2), strict=True):
        assert run["frames"]["cost"] == approx(cost(A, book.y, descend(A, book.y, rate, 9)))
    assert [run["label"] for run in app.scene["runs"]] == ["Unscaled", "Scaled"]
    assert f"descent takes {steps_to_converge(book.Z, book.y, 0.2)} steps instead of" in app.text


def test_no_rate_on_screen_beats_the_fastest(on_sales, book):
    app = on_sales("compare", compare_tab="rates", iterations=9).set("rates", "0,3; 0,05")
    for run, rate in zip(app.scene["runs"], (0.3, 0.05), strict=True):
        assert run["label"] == f"α = {rate}"
        assert run["frames"]["cost"] == approx(
            cost(book.Z, book.y, descend(book.Z, book.y, rate, 9))
        )
    said = r"Scaled: stable below α = (\S+); the fastest rate, (\S+), takes (\d+) steps"
    limit, fastest, fewest = map(float, re.search(said, app.text).groups())
    assert (
        limit == approx(2 / curvatures(book.Z)[-1], rel=1e-3) and limit < 2 / curvatures(book.Z)[-1]
    )
    assert steps_to_converge(book.Z, book.y, fastest) == fewest
    assert min(steps_to_converge(book.Z, book.y, a) for a in np.linspace(0.5, 1.5, 300)) >= fewest
    chart = app.chart("steps by rate")
    curve = chart["Scaled"]
    for rate, steps in zip(curve["x"][185:205], curve["y"][185:205], strict=True):
        assert steps == steps_to_converge(book.Z, book.y, rate)
    assert (chart["fastest rate"][1]["x"], chart["fastest rate"][1]["y"]) == ([fastest], [fewest])


def test_pins_and_their_history(on_sales, book):
    app = on_sales("compare", compare_tab="pinned", rate=0.1, iterations=12).click("Pin this run")
    app.session.change(rate=0.02, iterations=5000)
    table, path = app.run().table("verdict"), descend(book.Z, book.y, 0.1, 12)
    costs, held = cost(book.Z, book.y, path), book.target(book.held)
    held_cost = cost(book.scaled(book.numbers(book.held)), held, path[-1])
    assert dict(table.loc["Run 1"]) == {
        "α": 0.1,
        "iterations": 12,
        "verdict": "converging",
        "steps to converge": steps_to_converge(book.Z, book.y, 0.1),
        "final cost": approx(costs[-1]),
        "training R²": approx(1 - 2 * costs[-1] / book.y.var()),
        "held-out R²": approx(1 - 2 * held_cost / held.var()),
    }
    assert app.scene["runs"][0]["frames"]["cost"] == approx(costs)
    history = app.download_table("Download the history")
    assert list(history.query("run == 'Run 1'")["J"]) == approx(costs)
    assert list(history.query("run == 'Current'")["step"].iloc[[0, 2000, -1]]) == [0, 2000, 5000]
    assert "first 2,000 steps, then at a sample" in app.text
    assert not {"rows", "noise", "shape"} & set(history)
    app.set("source", "generated").click("Pin this run").set("rows", "300")
    assert list(app.table("verdict", written=True)["rows"]) == ["", "200", "300"]
