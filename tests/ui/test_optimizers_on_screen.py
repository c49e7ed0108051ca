"""The optimizers' controls, pictures and tables, against a literal loop."""

import re

import numpy as np
import pytest
from pytest import approx

from tests.loops import cost_of, literal_loop
from tests.ui.by_the_book import cost, descend, read
from tests.ui.panels import traces


def at_frame(run, column, frame):
    return run["frames"][column].reshape(len(run["frames"]["step"]), -1)[frame]


def blended(run, trace, frame):
    amounts = at_frame(run, trace["live"]["amounts"], frame)
    return amounts @ trace["live"]["shapes"].reshape(len(amounts), -1)


def test_the_sidebar_sets_the_optimizer_batches_schedule_and_loss(on_sales, book):
    app = on_sales("train", rate=0.05, iterations=60)
    assert not [each for each in app.slider if each.key == "momentum"]
    app.set("optimizer", "nesterov").set("momentum", 0.6).set("batch_size", "7")
    app.set("schedule", "step").set("loss", "huber")
    delta = read(re.search(r"δ = (\S+)", app.text)[1])
    path = literal_loop(book.Z, book.y, 0.05, 60, "nesterov", 0.6, 7, schedule="step", delta=delta)[
        0
    ]
    costs = [cost_of(book.Z, book.y, each, delta=delta) for each in path]
    held = book.scaled(book.numbers(book.held)), book.target(book.held)
    frames = app.scene["runs"][0]["frames"]
    assert frames["cost"] == approx(costs) and frames["scaled"] == approx(path.ravel(), abs=1e-9)
    assert frames["held"][-1] == approx(cost_of(*held, path[-1], delta=delta))
    assert "lowest cost: half the mean of Huber's loss." in app.text
    assert "the batch size cannot be 0" in app.set("batch_size", "0").text
    assert app.set("batch_size", "").settings["batch_size"] is None


@pytest.mark.parametrize(
    ("optimizer", "state"), [("momentum", "v"), ("rmsprop", "s"), ("adam", "vs")]
)
def test_inside_one_step_shows_the_state_the_batch_and_the_rate(on_sales, book, optimizer, state):
    method = {"optimizer": optimizer, "batch_size": 4, "schedule": "1/t"}
    app = on_sales("train", rate=0.02, iterations=40, step=26, **method).visit("train", inside=True)
    path, last = literal_loop(book.Z, book.y, 0.02, 26, **method)
    table = app.table("Gradient")
    assert list(table["Gradient"]) == approx(last["g"])
    assert all(list(table[f"New {name}"]) == approx(last[name]) for name in state)
    assert list(table["Direction"]) == approx((path[-2] - path[-1]) / (0.02 / 1.5))
    assert list(table["New value = old − α × direction"]) == approx(path[-1])
    rows = "{}, {}, {} and {}".format(*book.training["Id"].to_numpy()[last["rows"]])
    assert f"Its α is 0.01333333333. Its data rows are {rows}." in app.text


@pytest.mark.parametrize("view", [{"fit_3d": False}, {}, {"fit_view": "predicted"}])
def test_a_batchs_rows_light_up(on_sales, book, view):
    scene = on_sales(
        "train", rate=0.1, iterations=30, batch_size=6, fit_x="area", fit_y="rooms", **view
    ).scene
    (run,), live = scene["runs"], traces(scene["panels"][2])["batch"]["live"]
    for step in (1, 19):
        path, last = literal_loop(book.Z, book.y, 0.1, step, batch_size=6)
        rows = last["rows"]
        expected = [*book.X[rows].T[: 1 if view else 2], book.y[rows]]
        if "fit_view" in view:
            expected = [book.y[rows], book.Z[rows] @ path[-1]]
        lit = [at_frame(run, live[axis], step) for axis in "xyz" if axis in live]
        assert np.array(lit) == approx(np.array(expected), rel=1e-6)


def test_the_bowl_is_the_cost_with_the_path_on_it(on_sales, book):
    scene = on_sales(
        "train", rate=0.1, iterations=9, cost_view="bowl", across="w:rooms", up="b"
    ).scene
    (run,), drawn = scene["runs"], traces(scene["panels"][1])
    best = np.linalg.lstsq(book.Z, book.y)[0]

    def height(rooms, bias):
        return cost(book.Z, book.y, np.array([best[0], rooms, best[2], bias]))

    bowl = drawn["cost"]
    assert bowl["z"][3][17] == approx(height(bowl["x"][17], bowl["y"][3]))
    assert [drawn["optimum"][axis][0] for axis in "xyz"] == approx(
        [*best[1::2], height(*best[1::2])]
    )
    path = descend(book.Z, book.y, 0.1, 9)[:, 1::2]
    for name in ("path", "now"):
        shown = np.column_stack([run["frames"][drawn[name]["live"][axis]] for axis in "xyz"])
        assert shown == approx(np.array([[*each, height(*each)] for each in path]))
    space = scene["panels"][1]["figure"]["layout"]["scene"]
    titles = [space[f"{axis}axis"]["title"]["text"] for axis in "xyz"]
    assert titles == ["w: rooms (scaled)", "bias b (scaled)", "cost J"]


@pytest.mark.parametrize("loss", ["squared", "huber"])
def test_along_one_weight_the_tangent_is_the_gradient_and_the_ring_the_next_step(
    on_sales, book, loss
):
    app = on_sales("train", rate=0.3, iterations=9, cost_view="cut", across="w:area", loss=loss)
    delta = read(re.search(r"δ = (\S+)", app.text)[1]) if loss == "huber" else np.inf
    (run,), drawn = app.scene["runs"], traces(app.scene["panels"][1])
    (*_, here, following), last = literal_loop(book.Z, book.y, 0.3, 3, delta=delta)

    def along(weight):
        return cost_of(book.Z, book.y, np.array([weight, *here[1:]]), delta=delta)

    def points(name):
        return np.array([at_frame(run, drawn[name]["live"][axis], 2) for axis in "xy"])

    assert blended(run, drawn["cost"], 2) == approx([along(w) for w in drawn["cost"]["x"]])
    x, y = points("tangent")
    assert np.ptp(x) > 0 and y == approx(along(here[0]) + last["g"][0] * (x - here[0]))
    assert points("now").ravel() == approx([here[0], along(here[0])])
    assert points("next step")[:, -1] == approx([following[0], along(following[0])])


def test_errors_join_each_training_house_to_its_own_prediction(on_sales, book):
    app = on_sales("train", rate=0.3, iterations=9, hand="houses", errors="squares", fit_x="area")
    (run,), panel = app.scene["runs"], app.scene["panels"][2]
    errors = traces(panel)["errors"]
    assert (errors["x"], errors["y"]) == (approx(book.X[:, 0]), approx(book.y))
    assert blended(run, errors, 4) == approx(book.Z @ descend(book.Z, book.y, 0.3, 4)[-1])
    assert errors["live"]["squares"] and list(panel["touch"]["rows"]) == list(book.training.index)
    app.session.change(errors="none")
    assert "errors" not in traces(app.run().scene["panels"][2])


@pytest.mark.parametrize("steps", [40, 40_000])
def test_the_held_out_curve_marks_its_lowest_point(open_app, steps):
    app = open_app(lesson="16")
    app.session.change(iterations=steps, rate=0.2)
    data, panel = app.session.workspace.prepared(app.settings), app.run().scene["panels"][0]
    X = data.X[:, :1] ** np.arange(1, 7)
    Z = np.c_[(X - X[data.training].mean(0)) / X[data.training].std(0), np.ones(len(X))]
    held = cost(
        Z[data.held],
        data.y[data.held],
        descend(Z[data.training], data.y[data.training], 0.2, steps),
    )
    mark = traces(panel)["lowest"]
    assert (mark["x"], mark["y"]) == ([held.argmin()], approx([held.min()]))
    stop = {"kind": "stop", "step": held.argmin(), "cost": approx(held.min())}
    assert panel["touch"] == (stop if held.argmin() < steps else None)


@pytest.mark.parametrize(("axis", "scaled"), [("steps", True), ("passes", True), ("steps", False)])
def test_the_contest(on_sales, book, axis, scaled):
    changes = {"contest_axis": axis, "contest_scaled": scaled, "contest_length": 90}
    app = on_sales("compare", compare_tab="optimizers", across="w:area", up="b", **changes)
    app.set("contenders", ["adam", "mini-batch", "gd"]).set("rate of adam", "7,5")
    table, A = app.table("Final cost"), book.Z if scaled else np.c_[book.X, np.ones(96)]
    best, arrivals = cost(A, book.y, np.linalg.lstsq(A, book.y)[0]), {}
    field = {
        "Gradient descent": {},
        "Adam": {"optimizer": "adam"},
        "Mini-batch of 32": {"batch_size": 32},
    }
    assert table["α"]["Adam"] == 7.5 and app.scene["unit"] == axis[:4]
    for run, (label, method) in zip(app.scene["runs"], field.items(), strict=True):
        stride = 3 if axis == "passes" and "batch_size" in method else 1
        path = literal_loop(A, book.y, table["α"][label], 90 * stride, **method)[0][::stride]
        costs, frames = cost(A, book.y, path), run["frames"]
        assert run["label"] == label and list(frames["step"]) == list(range(91))
        assert frames["cost"] == approx(costs) and table["Final cost"][label] == approx(costs[-1])
        assert np.c_[frames["across"], frames["up"]] == approx(path[:, ::3], abs=1e-8)
        arrivals[label] = np.flatnonzero(costs > 1.01 * best)[-1] + 1
        shown = table[f"Within 1% from {axis[:4]}"][label]
        assert shown == arrivals[label] or (np.isnan(shown) and arrivals[label] == 91)
    first = min(arrivals, key=arrivals.get)
    said = f"{first} is within 1% of the best cost from {axis[:4]} {arrivals[first]};"
    assert (said if scaled else f"None is within 1% of the best cost, {best:.4g}") in app.text
    paths = [trace for trace in app.scene["panels"][1]["figure"]["data"] if trace["name"] in field]
    assert [(each["live"]["run"], each["line"]["color"]) for each in paths] == [
        (place, run["colour"]) for place, run in enumerate(app.scene["runs"])
    ]


def test_an_adaptive_optimizers_rates_are_compared_around_its_suggestion(open_app):
    app = open_app(v="2", optimizer="adam")
    suggested = float(app.scene["sliders"][0]["suggested"])
    rates = [
        read(run["label"][4:]) for run in app.visit("compare", compare_tab="rates").scene["runs"]
    ]
    assert rates == approx(suggested * np.array([0.01, 0.1, 1, 10]))
    assert app.get_by_key("rates").label.startswith("Learning rates for Adam")
