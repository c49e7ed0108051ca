"""Each lesson's claim, on its own numbers."""

import numpy as np
import pytest
from pytest import approx

from core.objective.contours import Slice
from playground.lessons import LESSONS
from playground.settings import SETTINGS, Settings
from playground.views.speed_test import speed_test
from playground.workspace import Workspace


def outcomes(number):
    return LESSONS[number - 1].outcomes()


def test_more_features_fit_better():
    one, two, four = outcomes(1)
    assert one.r_squared + 0.02 < two.r_squared < four.r_squared - 0.02
    assert [len(each.run.parameters) for each in (one, two, four)] == [2, 3, 5]


def test_too_small_too_large_just_right():
    small, large, right = (each.run for each in outcomes(2))
    assert (small.verdict, large.verdict, right.verdict) == ("crawling", "diverging", "converged")
    assert large.cost_after(100) > large.cost_after(0)


def test_the_valley_zigzags_and_real_units_narrow_it():
    raw, scaled, real = (each.run for each in outcomes(3))
    ratios = [Slice(run.surface, (0, 1)).elongation for run in (raw, scaled, real)]
    assert ratios[:2] == approx([np.std(np.arange(10, 46, 5)) / np.std([1, 2, 3, 4, 5]), 1])
    assert ratios[2] > 100 * ratios[0]
    for run in (raw, real):
        moves = np.diff(run.weights_after(np.arange(20))[0][:, 0])
        assert (moves[1:] * moves[:-1] < 0).all()
    assert scaled.iterations * 20 < raw.iterations < real.iterations / 1000


def test_three_houses_look_finished_and_are_not():
    short, long = (each.run for each in outcomes(4))
    assert short.cost_after(100) == approx(696.8651467)
    assert short.cost_after(50) == approx(short.cost_after(100), rel=1e-3)
    assert short.verdict == "crawling" and long.cost_after(long.iterations) < 1e-6


def test_one_product_beats_two_raw_features():
    raw, product = outcomes(5)
    assert len(product.run.parameters) == len(raw.run.parameters) - 1
    assert raw.run.verdict == "converged" and product.r_squared > raw.r_squared + 0.05


def test_curves_need_scaling():
    cubic, unscaled, root = outcomes(6)
    assert min(cubic.r_squared, root.r_squared) > 0.97
    assert unscaled.run.iterations == 10**12 and unscaled.r_squared < 0.5


def test_too_many_powers_overfit():
    many, few = outcomes(7)
    assert many.run.verdict == few.run.verdict == "converged"
    assert many.r_squared > few.r_squared and many.held_r_squared < few.held_r_squared - 0.3


@pytest.mark.parametrize("changes", [{}, {"rows": 40_000, "scaling": "none"}])
def test_the_speed_test_gives_the_same_weights(changes):
    result = speed_test(Workspace(), Settings().changed(**changes))
    loop, dot, engine = (timing.parameters for timing in result.timings[:3])
    assert loop == approx(dot, rel=1e-9) and engine == approx(dot, rel=1e-9)


def test_a_link_can_name_each_lesson_and_no_other():
    assert SETTINGS["lesson"].between == (0, len(LESSONS))
