"""The error against the number of rows, the refitted polynomials and the normal equation."""

import re

import numpy as np
import pytest
from pytest import approx

from core import InputError
from playground.settings import Settings
from playground.views import refits
from playground.views.more_rows import _sentence, rows_curve
from playground.views.normal_equation import normal_equation
from playground.workspace import Workspace
from tabular import generate_houses

BASE = Settings().changed(rows=50, features=("size",), seed=3)


def curve(**changes):
    return rows_curve(Workspace(), BASE.changed(**changes)).result()


@pytest.mark.parametrize(
    ("changes", "draws", "first", "last"),
    [
        ({}, 7, 4, 40),
        ({"held_out": 0}, 7, 4, 40),
        ({"log_target": True}, 7, 4, 40),
        ({"model": "descent", "iterations": 1}, 7, 4, 40),
        ({"rows": 3125}, 2, 9, 2500),
        ({"rows": 3200}, 1, 10, 2560),
        ({"rows": 6400}, 1, 20, 5120),
    ],
    ids=str,
)
def test_each_point_is_the_median_of_fits_to_rows_drawn_at_random(changes, draws, first, last):
    settings, found = BASE.changed(**changes), curve(**changes)
    data = Workspace().prepared(settings)
    x, y, order = data.X[:, 0], data.y, np.arange(len(data.y))
    rows, held = order[:last], order[last:]
    if not settings["held_out"]:
        held, rows = np.split(np.random.RandomState(3).permutation(50), [10])

    def errors(size, draw):
        own = rows[np.random.default_rng([3, draw]).permutation(last)[:size]]
        misses = np.polyval(np.polyfit(x[own], y[own], 1), x) - y
        return [np.sqrt(np.mean(misses[part] ** 2)) for part in (own, held)]

    assert found.sizes.tolist() == [round(first * (last / first) ** (k / 8)) for k in range(9)]
    expected = np.median([[errors(n, draw) for n in found.sizes] for draw in range(draws)], axis=0)
    assert np.c_[found.training, found.unseen] == approx(expected)
    assert found.unseen_name == ("Held out" if settings["held_out"] else "A fifth, set aside")
    each = f"the median of {draws} exact fits, each to" if draws > 1 else "an exact fit to"
    assert found.note == f"Each point is {each} that many of the training rows, drawn at random."


def test_the_fewest_rows():
    assert curve(rows=12, degrees=(("size", 4),)).sizes.tolist() == [5, 6, 7, 8, 9, 10]
    assert curve(degrees=(("size", 3),)).sizes[0] == 6
    with pytest.raises(InputError, match=r"^This takes 10 training rows, and there are 9\.$"):
        curve(rows=9, held_out=0)


@pytest.mark.parametrize(
    "change",
    [
        *({"ridge": 50.0}, {"lasso": 5.0}, {"loss": "huber"}, {"scaling": "max"}),
        *({"seed": 4}, {"held_out": 30}, {"degrees": (("size", 2),)}),
    ],
    ids=str,
)
def test_the_rows_curve_follows_each_setting(change):
    workspace, settings = Workspace(), BASE.changed(rows=14, ridge=1.0)
    before = rows_curve(workspace, settings).result()
    assert rows_curve(workspace, settings.changed(rate=0.1, cost="mse")).result() is before
    after, fresh = (
        rows_curve(each, settings.changed(**change)).result().unseen.tolist()
        for each in (workspace, Workspace())
    )
    assert after == fresh != before.unseen.tolist()


def test_the_estimate_grows_with_the_work():
    def seconds(**changes):
        return rows_curve(Workspace(), BASE.changed(**changes)).seconds

    assert seconds() == approx(63 * 1.65e-3, rel=0.01)  # 7 draws of 9 sizes, 1.65 ms each
    assert seconds(loss="huber") == approx(10 * seconds())
    assert seconds() < seconds(degrees=(("size", 2),)) < seconds(features=("size", "age"))


LEVEL = "It has levelled off, so better terms would do more than more rows."
GAP = "It is well above the training error, 73.1, so a penalty or fewer terms may help."


@pytest.mark.parametrize(
    ("training", "unseen", "advice"),
    [
        (10, 94.9, "It is still falling, so more rows may help."),
        (73.12, 95.1, GAP),
        (73.2, 95.1, LEVEL),
    ],
)
def test_the_advice_compares_all_the_rows_with_half_of_them(training, unseen, advice):
    sizes, errors = np.array([500, 1100, 1600, 2000]), np.array([300, 100.04, 97, unseen])
    assert _sentence(sizes, np.array([1, 2, 3, training]), errors) == (
        "On unseen rows the error is 100 with 1,100 training rows, "
        f"and {unseen} with 2,000. {advice}"
    )


def test_rounding_error_is_no_gap():
    assert _sentence(np.array([4, 8, 16]), np.zeros(3), np.array([5, 1e-13, 1e-13])).endswith(LEVEL)


CUBIC = Settings().changed(shape="cubic", rows=20, noise=30.0, seed=2, outliers=10.0)


def test_refits_are_forty_samples_in_pairs_with_opposite_noise():
    found = refits.refits(Workspace(), CUBIC.changed(shape="root"))
    sizes, curves = np.arange(700, 4801, 50), []
    for seed in np.random.RandomState(2).randint(2**31, size=20).tolist():
        for noise in (30, -30):
            frame = generate_houses(20, noise, 0, "root", seed).frame
            curves.append(np.polyval(np.polyfit(frame["size"], frame["price"], 2), sizes))
    truth = 16 * np.sqrt(sizes) - 250
    assert found.curves.shape == (8, 40, 83) and found.curves[1] == approx(np.array(curves))
    assert found.truth == approx(truth)
    bias, spread = np.mean((np.mean(curves, 0) - truth) ** 2), np.var(curves, 0).mean()
    assert found.sentence(2) == (
        f"At degree 2: bias² {bias:,.0f} + variance {spread:,.0f} + noise 900 = "
        f"{bias + spread + 900:,.0f}."
    )


def test_refits_follow_the_generator_up_to_a_thousand_rows():
    workspace, settings = Workspace(), CUBIC
    before = refits.refits(workspace, settings)
    assert refits.refits(workspace, settings.changed(degrees=(("size", 3),))) is before
    for change in ({"noise": 5.0}, {"seed": 1}, {"shape": "root"}, {"rows": 1001}):
        after = refits.refits(workspace, settings := settings.changed(**change))
        assert not np.array_equal(after.houses, before.houses)
        before = after
    assert before.houses.shape == (2, 1000)


@pytest.mark.parametrize(
    "change", [{"shape": "linear"}, {"shape": "product"}, {"source": "valley"}]
)
def test_refits_need_a_known_curve(change):
    with pytest.raises(InputError, match="generated houses whose true shape is cubic or a square"):
        refits.refits(Workspace(), CUBIC.changed(**change))


def test_the_degree_shown_is_that_of_size_from_one_to_eight():
    given = ("age", 5), ("size", 0), ("size", 3), ("size", 9)
    assert [refits.degree_of(BASE.changed(degrees=(each,))) for each in given] == [1, 1, 3, 8]


def matrices(latex):
    return [
        np.array([[float(s + n.replace(",", "")) for s, n in row] for row in cells if row])
        for body in re.findall(r"begin\{bmatrix\}(.*?)\\end", latex)
        for cells in [[re.findall(r"(-?)\\text\{(.*?)\}", row) for row in body.split(r" \\ ")]]
    ]


@pytest.mark.parametrize("count", [2, 3, 5])
def test_the_equation_is_on_scaled_terms_beside_the_paused_step(count):
    features = ("size", "age", "floors", "bedrooms", "depth")[:count]
    settings = BASE.changed(features=features, rate=0.1, step=1)
    problem, latex = Workspace().problem(settings), normal_equation(Workspace(), settings)
    X, y = problem.X, problem.y[:, None]
    A = np.c_[(X - X.mean(0)) / X.std(0), np.ones(40)]
    expected = [A[:2], y[:2]] * (count == 2)
    expected += [(A.T @ A).round(9), A.T @ y, np.linalg.lstsq(A, y)[0], 0.1 * A.T @ y / 40]
    for shown, own in zip(matrices(latex), expected, strict=True):
        assert shown == approx(own, rel=6e-4, abs=0)
    assert latex.count(r"\vdots") == (4 if count == 2 else 0) and latex.count("^{-1}") == 2
    assert (r"X = \begin" in latex) == (r"\quad y = \begin" in latex) == (count == 2)
    assert r"\theta = (X^\top X)^{-1} X^\top y = " in latex and r"\text{step 1}" in latex


def test_dependent_terms_take_the_pseudo_inverse():
    settings = Settings().changed(source="three houses", held_out=0, iterations=1200)
    settings = settings.changed(features=("size",), degrees=(("size", 3),))
    latex = normal_equation(Workspace(), settings)
    assert latex.count("^{+}") == 2 and "^{-1}" not in latex and "step 1,200" in latex


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"degrees": (("size", 6),)}, "The matrices fit here for up to 5 terms"),
        ({"loss": "huber"}, "for squared error, with no penalty"),
        ({"lasso": 1.0}, "for squared error, with no penalty"),
    ],
)
def test_the_equation_is_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        normal_equation(Workspace(), BASE.changed(**change))
