"""When a goal is met, and what is said about it, against a descent written out by hand."""

import numpy as np
import pytest
from pytest import approx

from playground.lessons.goals import Attempt, Progress, in_words, progress, task_of
from playground.lessons.lesson import Goal, Step
from playground.settings import Settings
from playground.workspace import Workspace

SCREEN, WORKSPACE = Settings().changed(rate=0.01, iterations=30), Workspace()
MOVED = "It counts only with {} as set. “Start again” restores that."


def judged(*conditions, within=None, same=False, **changes):
    step = Step("", "", SCREEN, goal=Goal(conditions, within, same))
    return progress(WORKSPACE, SCREEN.changed(**changes), step)


def written(cost):
    rounded = float(f"{cost:.4g}")
    return f"{rounded:,.0f}"


def by_hand(rate, steps):
    """The cost, the held-out cost and R², before each step and after the last."""
    data = WORKSPACE.prepared(SCREEN)
    A = np.c_[(data.X - data.X[:160].mean(0)) / data.X[:160].std(0), np.ones(200)]
    theta, found = np.zeros(5), []
    for _ in range(steps + 1):
        errors = A @ theta - data.y
        squares, held = np.mean(errors[:160] ** 2), np.mean(errors[160:] ** 2)
        found.append((squares / 2, held / 2, 1 - squares / data.y[:160].var()))
        theta -= rate * A[:160].T @ errors[:160] / 160
    return np.array(found)


@pytest.mark.parametrize(
    ("rate", "iterations", "paused", "within", "counted"),
    [
        (0.01, 30, None, None, slice(30, 31)),
        (0.01, 30, 7, None, slice(7, 8)),
        (0.01, 30, 7, 20, slice(21)),
        (0.01, 30, None, 0, slice(1)),
        (0.01, 30, None, 1, slice(2)),
        (0.01, 30, None, 500, slice(31)),  # steps that were never taken do not count
        (1e-4, 5000, None, 3000, slice(3001)),
        (1.3, 30, None, 30, slice(31)),
        (2.5, 30, None, 10, slice(11)),  # the best was at the start
        (2.5, 10, None, None, slice(10, 11)),
    ],
)
def test_the_best_of_the_steps_that_count(rate, iterations, paused, within, counted):
    screen = SCREEN.changed(rate=rate, iterations=iterations, step=paused)
    attempt, (cost, held, fit) = (
        Attempt(WORKSPACE, screen, within),
        by_hand(rate, iterations)[counted].T,
    )
    found = attempt.cost(), attempt.held_cost(), attempt.r_squared()
    assert found == approx((cost.min(), held.min(), fit.max()))


def test_each_early_step_is_judged_and_later_ones_are_sampled():
    steps = Attempt(WORKSPACE, SCREEN.changed(iterations=10**6), 10**5).frames().steps
    assert list(steps[:2001]) == list(range(2001)) and steps[-1] == 10**5
    assert 2050 < len(steps) < 2200 and not (steps % 1).any()


def test_converging_on_the_last_allowed_step_counts():
    needed = int(WORKSPACE.run(SCREEN.changed(rate=0.5, iterations=999)).steps_to_converge)
    for iterations, within, is_met in (
        (999, needed, True),
        (999, needed - 1, False),
        (needed - 1, 999, False),
    ):
        found = judged(("converged", "is", True), within=within, rate=0.5, iterations=iterations)
        assert found == Progress(is_met, "")


@pytest.mark.parametrize(
    ("condition", "changes", "is_met"),
    [
        (("iterations", "under", 31), {}, True),
        (("iterations", "under", 30), {}, False),
        (("iterations", "over", 29), {}, True),
        (("iterations", "over", 30), {}, False),
        (("iterations", "is", 30), {}, True),
        (("iterations", "is", 29), {}, False),
        (("iterations", "under", "many"), {}, False),
        (("iterations", "lacks", 1), {}, False),
        (("rate", "under", 1), {"rate": None}, False),
        (("features", "has", "age"), {}, True),
        (("features", "has", "depth"), {}, False),
        (("features", "lacks", "age"), {}, False),
        (("features", "lacks", "depth"), {}, True),
        (("features", "over", 3), {}, True),
        (("features", "over", 4), {}, False),
        (("terms", "is", 6), {"degrees": (("size", 3),)}, True),
        (("shown_step", "is", 7), {"step": 7}, True),
        (("diverges", "is", True), {"rate": 2.5}, True),
        (("diverges", "is", True), {}, False),
        (("tilt", "under", 1e-9), {}, True),
        (("held_J", "under", 1e30), {"held_out": 0}, False),
        (("unknown", "under", 1), {}, False),
    ],
)
def test_a_condition(condition, changes, is_met):
    assert judged(condition, **changes).is_met is is_met


def test_every_condition_must_hold_and_the_first_is_remarked_on():
    cost, held, _ = by_hand(0.01, 30)[-1]
    easy, hard = ("J", "under", 1e9), ("held_J", "under", 1)
    assert judged(easy, hard) == Progress(False, f"Yours is {written(cost)}.")
    assert judged(hard, easy, within=30) == Progress(False, f"Your best is {written(held)}.")
    assert judged(easy, within=0) == Progress(True, f"Yours is {written(by_hand(0, 0)[0, 0])}.")
    assert judged(("tilt", "under", 1)).remark == ""
    assert progress(WORKSPACE, SCREEN, Step("", "", SCREEN)) == Progress(False, "")


def test_the_typical_error_is_the_held_out_rows_in_per_cent():
    data = WORKSPACE.prepared(SCREEN)
    A = np.c_[data.X, np.ones(200)]
    shares = abs(A @ np.linalg.lstsq(A[:160], data.y[:160])[0] / data.y - 1)
    said = judged(("error", "under", 1)).remark
    assert float(said.removeprefix("Yours is ").removesuffix("%.")) == approx(
        100 * np.median(shares[160:]), rel=5e-4
    )


@pytest.mark.parametrize(
    ("part", "changes"),
    {
        "the data": {"source": "valley", "file": "abc", "rows": 50, "noise": 1.0, "outliers": 5.0}
        | {"shape": "root", "seed": 1, "edits": (("move", 1, (("size", 9.0),)),)},
        "the target": {"target": "age", "log_target": True},
        "the rows": {"held_out": 10, "filters": (("age", 1.0, 9.0),), "gaps": "drop"}
        | {"level_filters": (("a", ("b",)),), "codes": (("age", 0.0),)},
        "the cost": {"cost": "mse", "loss": "huber", "delta": 2.0},
        "the start": {"start": (("b", 1.0),)},
    }.items(),
)
def test_changing_the_problem_does_not_meet_its_goal(part, changes):
    for name, value in changes.items():
        found = judged(("rate", "over", 0), within=5, same=True, **{name: value})
        assert found == Progress(False, MOVED.format(part)), name
        assert judged(("rate", "over", 0), within=5, **{name: value}).is_met


def test_what_may_be_changed_on_the_same_terms():
    aim = "rate", "over", 0
    for within in (0, None):
        assert judged(aim, within=within, same=True, start=(("b", 1.0),)).is_met
    assert judged(aim, within=5, same=True, scaling="max", features=("age",), ridge=1.0).is_met
    assert progress(WORKSPACE, SCREEN, Step("", "", None, goal=Goal((aim,), 5, True))).is_met


@pytest.mark.parametrize(
    ("condition", "within", "said"),
    [
        (("J", "under", 12.345678), 1, "Get the cost under 12.345678 within 1 step."),
        (("J", "over", 5), 2000, "Get the cost over 5 within 2,000 steps."),
        (("error", "under", 0.12345), 9, "Get the typical error under 12.345%."),
        (("J", "under", "x"), None, "Meet the author's goal."),
        (("rate", "over", 1), 0, "Meet the author's goal by hand, before any step."),
        (("converged", "is", True), None, "Converge."),
    ],
)
def test_a_goal_in_words(condition, within, said):
    goal = Goal((condition, ("r2", "over", 0)), within)
    assert in_words(goal) == task_of(Step("", "", None, goal=goal)) == said
    assert task_of(Step("", "", None, task="Do it.", goal=goal)) == "Do it."
