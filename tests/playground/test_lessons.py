"""The course: every step can be done and is noticed, and each claim holds on its own numbers."""

import re
from functools import cache

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import HuberRegressor, Lasso, Ridge

from core.objective.contours import Slice
from playground.lessons import following
from playground.lessons.course import AUTHORED, COURSE, lesson_numbered
from playground.lessons.goals import progress, task_of
from playground.lessons.stored import lesson_in_link, read_link
from playground.player.contest import contenders
from playground.session import Session
from playground.settings import SETTINGS, Settings
from playground.views.more_rows import rows_curve
from playground.views.refits import SIZES, refits
from playground.views.speed_test import speed_test
from playground.workspace import Workspace


class Screen:
    """A step's settings, with its training and held-out rows as a student would build them."""

    def __init__(self, settings):
        self.settings, self.workspace = settings, Workspace()
        problem = self.workspace.problem(settings)
        terms, count = problem.design.matrix(problem.data.X), len(problem.y)
        self.X, self.held_X = terms[:count], terms[count:]
        self.y, self.held_y = problem.data.y[:count], problem.data.y[count:]
        self.Z = np.c_[(self.X - self.X.mean(0)) / self.X.std(0), np.ones(count)]

    @property
    def run(self):
        return self.workspace.run(self.settings)

    def errors(self, X, y):
        w, b = self.run.weights_after(self.run.iterations)
        return X @ w + b - y

    cost = property(lambda self: np.mean(self.errors(self.X, self.y) ** 2) / 2)
    held = property(lambda self: np.mean(self.errors(self.held_X, self.held_y) ** 2) / 2)
    r2 = property(lambda self: 1 - 2 * self.cost / self.y.var())
    needed = property(lambda self: self.run.steps_to_converge)


@cache
def steps_of(number):
    """Each step, with its screen before and after its task."""
    return [
        (step, Screen(step.settings), Screen(step.solution))
        for step in lesson_numbered(number).steps
    ]


@pytest.mark.parametrize("number", COURSE)
def test_each_step_asks_for_one_thing_and_notices_it(number):
    session = Session()
    session.open_lesson(number)
    for part, step in enumerate(lesson_numbered(number).steps, 1):
        assert (session.step, session.settings["part"]) == (step, part)
        assert session.page_wanted == step.page and task_of(step) and step.then
        assert not progress(session.workspace, session.settings, step).is_met, step.title
        following.show_solution(session)
        assert progress(session.workspace, session.settings, step).is_met, step.title
        assert not session.notices
        following.go_on(session)
    assert session.project.finished == {number}
    assert read_link(lesson_in_link(lesson_numbered(number))[7:]) == lesson_numbered(number)


def test_going_on_takes_the_whole_course_in_order_and_ends_where_it_began():
    session, taken = Session(), []
    session.change(rate=0.123)
    session.open_lesson(9)
    while number := session.settings["lesson"]:
        taken.append(number)
        following.go_on(session)
    assert list(dict.fromkeys(taken)) == list(COURSE) and list(COURSE)[:2] == [9, 10]
    assert session.project.finished == set(COURSE)
    assert (session.settings["rate"], session.page_wanted) == (0.123, "learn")
    assert SETTINGS["lesson"].between == (AUTHORED, max(COURSE)) == (-1, len(COURSE))


def test_the_released_lessons_keep_their_numbers():
    words = "hyperplane", "too large", "valley", "flat curve", "engineered", "Curves", "powers"
    for number, word in enumerate((*words, "Loops"), 1):
        assert word in COURSE[number].title


@pytest.mark.parametrize(
    ("term", "explanation"),
    [
        ("weight", "Its weight, w, is"),
        ("error", "error is its predicted"),
        ("cost", "The cost, J, is"),
        ("optimum", "is the optimum"),
        ("parameter", "two numbers, w and b: its parameters"),
        ("gradient", "slope at the dot is the gradient"),
        ("α", "α is the learning rate"),
        ("converg", "nothing left to gain"),
        ("feature", "A feature is"),
        ("R²", "R² says"),
        ("held.out", "are held out: the model"),
        ("diverg", "explodes: the run diverges"),
        ("z-score", "z-score subtracts"),
        (r"\bterm", "is a term"),
        ("overfit", "learning the noise"),
        ("cross-valid", "Cross-validation cuts"),
        ("variance", "is called variance"),
        ("penalty", "Ridge adds a penalty"),
        ("loss", "A loss is"),
    ],
)
def test_a_term_is_explained_where_it_first_appears(term, explanation):
    steps = (step for number in COURSE for step in lesson_numbered(number).steps)
    texts = (f"{step.text} {step.task} {step.then}" for step in steps)
    assert explanation in next(text for text in texts if re.search(term, text, re.IGNORECASE))


def test_by_hand_and_one_step():
    step, screen, _ = steps_of(9)[2]
    best = np.linalg.lstsq(screen.Z, screen.y)[1][0] / 24
    assert f"less than {best:,.0f}." in step.then
    step, screen, _ = steps_of(10)[2]
    gradient = -screen.Z.T @ screen.y / 12
    after = np.mean((screen.Z @ (-0.3 * gradient) - screen.y) ** 2) / 2
    assert (
        f"was −{-gradient[0]:.1f}, so the scaled w went from 0 to {-0.3 * gradient[0]:.2f}."
        in step.then
    )
    assert f"to {round(after, -1):,.0f}." in step.then
    assert steps_of(10)[3][2].run.verdict == "converged"


def test_more_features_fit_better():
    (first, one, two), (second, _, four), _ = steps_of(1)
    assert one.r2 + 0.02 < two.r2 < four.r2 - 0.02
    for text, screen in ((first.text, one), (first.then, two), (second.then, four)):
        assert f"{screen.r2:.3f}" in text


def test_too_small_too_large_just_right():
    (_, small, right), (step, _, large), (_, puzzle, solved) = steps_of(2)
    verdicts = [each.run.verdict for each in (small, large, right)]
    assert verdicts == ["crawling", "diverging", "converged"]
    assert f"{2 / np.linalg.eigvalsh(right.Z.T @ right.Z / 160)[-1]:.4g}" in step.text
    assert 0.7 < solved.run.rate / solved.run.surface.stable_rate < 1
    assert Screen(puzzle.settings.changed(rate=0.3)).cost > 800 > solved.cost


def test_the_valley_zigzags_and_real_units_narrow_it():
    (_, raw, _), (_, real, _), (_, _, scaled) = steps_of(3)
    ratios = [Slice(each.run.surface, (0, 1)).elongation for each in (raw, scaled, real)]
    assert ratios[:2] == approx([np.std(np.arange(10, 46, 5)) / np.std([1, 2, 3, 4, 5]), 1])
    assert ratios[2] > 100 * ratios[0]
    for each in (raw, real):
        moves = np.diff(each.run.weights_after(np.arange(20))[0][:, 0])
        assert (moves[1:] * moves[:-1] < 0).all()
    assert scaled.needed * 10 < raw.needed < real.needed / 1000


def test_three_houses_look_finished_and_are_not():
    _, short, long = steps_of(4)[0]
    assert short.cost == approx(696.8651467) == approx(short.run.cost_after(50), rel=1e-3)
    assert short.run.verdict == "crawling" and long.cost < 1e-6


def test_descent_reaches_the_normal_equations_answer_unless_it_is_unscaled():
    (_, _, scaled), (_, _, raw), _ = steps_of(11)
    Z, y = scaled.Z, scaled.y
    assert scaled.run.parameters == approx(np.linalg.solve(Z.T @ Z, Z.T @ y), rel=1e-6)
    assert raw.needed > 1e6


@pytest.mark.parametrize("changes", [{}, {"rows": 40_000, "scaling": "none"}])
def test_the_speed_test_gives_the_same_weights(changes):
    result = speed_test(Workspace(), Settings().changed(**changes))
    loop, dot, engine = (timing.parameters for timing in result.timings[:3])
    assert loop == approx(dot, rel=1e-9) and engine == approx(dot, rel=1e-9)
    assert len(result.timings) == (5 if changes else 3)


def test_batches_lose_by_the_step_and_win_by_the_pass_and_a_schedule_settles_them():
    *_, (_, by_step, _), (_, noisy, settled) = steps_of(12)
    plain, mini, single = (each.run for each in contenders(Workspace(), by_step.settings))
    late = np.arange(60, 81)
    assert plain.cost_after(late).mean() < mini.cost_after(late).mean()
    assert mini.cost_after(late).mean() < single.cost_after(late).mean()
    assert mini.cost_after(80) < 1.05 * plain.cost_after(80) and len(noisy.y) == 160
    assert plain.cost_after(1) > 2 * mini.cost_after(5) > 10 * single.cost_after(80)
    best = noisy.run.objective.best_cost
    assert noisy.run.verdict == "hovering" and settled.cost - best < (noisy.cost - best) / 50


def test_momentum_and_adam():
    (_, plain, heavy), (_, _, heavier), (_, stuck, adam), (_, _, scaled) = steps_of(13)
    assert plain.run.rate == heavy.run.rate and 8 * heavy.needed < min(plain.needed, heavier.needed)
    assert adam.cost < stuck.cost / 10 and adam.run.verdict != "converged" == scaled.run.verdict


def test_one_product_beats_two_raw_features():
    (_, raw, _), (_, _, alone), _ = steps_of(5)
    assert (raw.X.shape[1], alone.X.shape[1]) == (2, 1) and alone.r2 > raw.r2 + 0.05


def test_curves_need_scaling():
    (_, line, cubic), (_, _, unscaled), (_, straight, root) = steps_of(6)
    assert line.r2 < 0.9 < 0.97 < cubic.r2 and straight.r2 + 0.01 < root.r2
    assert unscaled.run.iterations == 10**12 and unscaled.r2 < 0.5


def test_too_many_powers_overfit_in_a_readable_number_of_steps():
    _, many, few = steps_of(7)[1]
    assert many.run.verdict == few.run.verdict == "converged" and many.needed < 100_000
    assert many.r2 > few.r2 and many.held > 10 * few.held and len(many.y) == 12


def test_bias_falls_and_variance_rises_and_more_rows_cure_only_variance():
    (_, line, _), (step, _, _), (_, _, larger), (_, wild, stiff) = steps_of(15)
    few, many = (refits(Workspace(), each.settings) for each in (line, larger))
    assert few.truth == approx(-80 + 0.55 * SIZES - 2e-4 * SIZES**2 + 2.6e-8 * SIZES**3)
    for degree in (1, 4):
        assert few.curves[degree - 1, 0] == approx(
            np.polynomial.Polynomial.fit(*few.houses, degree)(SIZES)
        )
    assert few.total == approx(((few.curves - few.truth) ** 2).mean(axis=(1, 2)) + 40**2)
    assert few.squared_bias[0] > 2 * few.variance[0] and few.variance[6] > 20 * few.squared_bias[6]
    assert "Degree 3 " in step.then and many.variance[6] < few.variance[6] / 100
    assert few.squared_bias[2:].max() < 1e-3
    assert many.squared_bias[0] > 0.8 * few.squared_bias[0]
    bent, straight = (rows_curve(Workspace(), each.settings).result() for each in (wild, stiff))
    assert "levelled off" in straight.sentence
    assert bent.unseen[0] > 3 * bent.training[0] and straight.unseen[-1] > 1.3 * bent.unseen[-1]


def test_the_three_cures():
    (_, _, ridge), (step, sick, lasso), (_, _, early) = steps_of(16)
    assert Screen(ridge.settings.changed(ridge=100.0)).run.verdict == "converged"
    assert max(each.held for each in (ridge, lasso, early)) < sick.held / 4
    Z, y = sick.Z[:, :-1], sick.y
    assert ridge.run.parameters[:-1] == approx(Ridge(1).fit(Z, y).coef_, rel=1e-4)
    zeros = (Lasso(100 / 12, tol=1e-10, max_iter=10**6).fit(Z, y).coef_ == 0).sum()
    assert f"{zeros} of the 6" in step.then and zeros > 0
    assert np.linalg.norm(early.run.parameters[:-1]) < np.linalg.norm(sick.run.parameters[:-1])


def test_leverage_and_hubers_loss():
    (_, plain, middle), (step, _, far), (_, _, robust) = steps_of(14)
    before, lifted, tilted = (
        np.polyfit(each.X[:, 0], each.y, 1)[0] for each in (plain, middle, far)
    )
    assert abs(lifted / before - 1) < 0.03 and f"{abs(tilted / before - 1):.0%}" in step.then
    assert robust.workspace.best_weights(robust.settings)[0][0] == approx(before, rel=0.12)
    assert HuberRegressor().fit(far.Z[:, :1], far.y).coef_[0] / far.X.std() == approx(
        before, rel=0.15
    )


def test_king_county_goes_from_21_to_8_per_cent():
    (_, plain, logged), *ideas = steps_of(17)
    A, held = (np.c_[X, np.ones(len(X))] for X in (plain.X, plain.held_X))
    first = np.median(abs(held @ np.linalg.lstsq(A, plain.y)[0] / plain.held_y - 1))
    second = np.median(abs(np.exp(held @ np.linalg.lstsq(A, logged.y)[0]) / plain.held_y - 1))
    assert round(100 * first) == 21 and 0.15 < 1 - second / first < 0.25
    search, errors = plain.workspace.search(plain.settings), []
    for screen in (ideas[0][1], *(after for _, _, after in ideas)):
        steps = list(search.steps(screen.settings["ideas_off"]))
        errors.append(search.typical_error(steps[-1].after, held_out=True))
    gains = -np.diff(errors)
    assert errors[-1] < 0.08 and gains.min() > 0.005 and gains.argmax() == 0
