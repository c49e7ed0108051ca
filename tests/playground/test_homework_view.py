"""The homework checker on the data on screen: what it asks, remembers and draws."""

import io

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from core import InputError
from core.homework.recipes import Recipe
from playground.settings import Settings
from playground.views import homework
from playground.workspace import Workspace

BASE = Settings().changed(
    rows=40, features=("size", "age"), degrees=(("size", 2),), answer_rate=0.05, answer_steps=12
)
PROBLEM = Workspace().problem(BASE)
LABELS = [term.label for term in PROBLEM.design.terms]
ROWS, Y = PROBLEM.design.matrix(PROBLEM.data.X), PROBLEM.data.y


def loop(steps=12, rate=0.05, count=32):
    rows, y, theta = ROWS[:count], Y[:count], np.zeros(4)
    A = np.c_[(rows - rows.mean(0)) / rows.std(0), np.ones(count)]
    for _ in range(steps):
        theta -= rate * A.T @ (A @ theta - y) / count
    return theta, np.mean((A @ theta - y) ** 2) / 2


ANSWERED = BASE.changed(answer=str(loop()[0]))


def test_the_boxes_come_before_the_pasted_text_and_that_before_train():
    pasted = Settings().changed(answer="alpha = 0.07, steps = 9")
    assert homework.rate_and_steps(Workspace(), pasted) == (0.07, 9)
    typed = pasted.changed(answer_rate=0.05, answer_steps=12)
    assert homework.rate_and_steps(Workspace(), typed) == (0.05, 12)


def test_the_assignment_names_the_terms_in_order():
    assert homework.assignment(Workspace(), BASE.changed(degrees=())) == (
        "Run your own gradient descent from zero, to predict price from size and age, in that "
        "order. Paste the 2 weights and b as your code prints them. The sidebar chooses other data."
    )
    for degree, is_cut in ((7, False), (9, True)):
        text = homework.assignment(Workspace(), BASE.changed(degrees=(("size", degree),)))
        assert (" more, in that order" in text) == is_cut
    wide = Settings().changed(features=("size", "frontage", "depth", "age"))
    with pytest.raises(InputError, match="past the limit of 50"):
        homework.assignment(
            Workspace(), wide.changed(bends=tuple((n, 15) for n in wide["features"]))
        )


def test_the_file_has_the_training_rows_with_their_terms_built():
    frame = pd.read_csv(io.BytesIO(homework.rows_file(Workspace(), BASE)))
    assert list(frame) == [*LABELS, "price"]
    assert frame.to_numpy() == approx(np.c_[ROWS, Y][:32])


def test_the_students_rate_and_steps_come_before_trains():
    workspace, train = Workspace(), BASE.changed(rate=0.2, iterations=7)
    assert homework.rate_and_steps(workspace, train) == (0.05, 12)
    blank = train.changed(answer_rate=None, answer_steps=None)
    assert homework.rate_and_steps(workspace, blank) == (0.2, 7)
    run = workspace.run(free := blank.changed(rate=None, iterations=None))
    assert homework.rate_and_steps(workspace, free) == (run.rate, run.iterations)
    long = blank.changed(optimizer="adam", iterations=10**9)
    assert homework.rate_and_steps(workspace, long) == (0.2, 10**9)


@pytest.mark.parametrize(
    "change",
    [
        *({"scaling": "max"}, {"cost": "mse"}, {"seed": 1}, {"held_out": 30}),
        *({"degrees": (("age", 2),)}, {"answer_rate": 0.1}, {"answer_steps": 13}),
        {"answer": str(loop(11)[0])},
    ],
    ids=lambda change: next(iter(change)),
)
def test_the_verdict_follows_each_setting(change):
    workspace, changed = Workspace(), ANSWERED.changed(**change)
    before = homework.checked(workspace, ANSWERED)
    assert str(before.diagnosis) == "These are right, to every digit given."
    assert homework.checked(workspace, ANSWERED.changed(answer_shown=1)) is before
    after, fresh = (homework.checked(each, changed).diagnosis for each in (workspace, Workspace()))
    assert str(after) == str(fresh) != str(before.diagnosis)


def test_weights_may_be_labelled_with_the_terms_on_screen():
    pairs = list(zip([*LABELS, "b"], loop()[0], strict=True))
    answer = "\n".join(f"{name}: {value:.6f}" for name, value in reversed(pairs))
    assert homework.checked(Workspace(), BASE.changed(answer=answer)).diagnosis.is_right


@pytest.mark.parametrize(
    ("recipe", "runs"),
    [
        (Recipe(), {"Your code": loop()}),
        (Recipe(all_rows=True), {"Your code": loop(count=40)}),
        (Recipe(cost="mse"), {"Your code": (loop(rate=0.1)[0], 2 * loop(rate=0.1)[1])}),
        (Recipe(extra_steps=-1), {"Your code": loop(11), "Without the mistakes": loop()}),
    ],
)
def test_their_run_is_drawn_on_their_own_rows_and_cost(recipe, runs):
    workspace, settings = Workspace(), ANSWERED.changed(scaling="max", compare_step=3)
    found = homework.their_runs(workspace, settings, recipe)
    table = homework.final_weights(workspace, settings, found, recipe)
    scene = homework.scene_of(workspace, settings, found)
    assert list(table.frame) == ["Term", *runs] and [run.label for run in scene.runs] == [*runs]
    assert list(table.frame["Term"])[:3] == LABELS and table.frame["Term"][3].startswith("b")
    for played, (name, (theta, cost)) in zip(scene.runs, runs.items(), strict=True):
        assert list(table.frame[name]) == approx(theta)
        assert played.trajectory.cost_after(played.trajectory.iterations) == approx(cost)
        assert played.frames["cost"][-1] == approx(cost)
        assert table.number_writers[name](1 / 3) == "0.3333333333"
    assert (scene.layout, scene.step) == ("contest", ("compare_step", 3))
    assert [picture.title for picture in scene.pictures] == ["Learning curves", "Paths"]


def test_final_weights_in_original_units():
    workspace, recipe, (theta, _) = Workspace(), Recipe(original_units=True), loop()
    runs = homework.their_runs(workspace, ANSWERED, recipe)
    w = theta[:3] / ROWS[:32].std(0)
    found = homework.final_weights(workspace, ANSWERED, runs, recipe).frame["Your code"]
    assert list(found) == approx([*w, theta[3] - w @ ROWS[:32].mean(0)])


@pytest.mark.parametrize(("all_rows", "held_out"), [(False, 30), (True, 0)])
def test_train_is_given_plain_descent_with_their_conventions(all_rows, held_out):
    task, recipe = homework.checked(Workspace(), ANSWERED).task, Recipe("max", "mse", all_rows)
    busy = ANSWERED.changed(
        held_out=30, ridge=1.0, optimizer="adam", start=(("b", 5.0),), step=2, compare_step=3
    )
    assert homework.on_train(busy, task, recipe) == ANSWERED.changed(
        scaling="max", cost="mse", rate=0.05, iterations=12, held_out=held_out
    )
