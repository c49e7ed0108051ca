"""What Compare says of learning rates and of scaling."""

import math
from types import SimpleNamespace

import numpy as np
import pytest

from playground.views import rates, scaling
from tests.playground.viewed import generated


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0.1,0.5", [0.1, 0.5]),
        ("0,1 0,5", [0.1, 0.5]),
        ("1,5;2", [1.5, 2]),
        ("1,2, 1", [1, 2]),
        ("1.0,2", [1, 2]),
        ("10,2,", [10, 2]),
    ],
)
def test_rates_are_typed_with_either_mark(text, values):
    assert rates.typed_rates(text) == values


def test_the_curves_of_steps_span_the_same_rates_and_close_in_on_each_limit():
    unscaled, scaled = rates.steps_by_rate(*generated(scaling="none"))
    assert (unscaled.scaling, scaled.scaling) == ("none", "zscore")
    assert unscaled.rates[0] == scaled.rates[0] < unscaled.limit / 100
    assert (np.diff(scaled.rates) > -1e-12).all() and 0.99 < scaled.rates[-1] / scaled.limit < 1
    assert len(f"{scaled.fastest}") <= 5


def run(steps, rate=1, verdict="converged"):
    known = {
        "iterations": 9,
        "diverges": verdict == "diverging",
        "cost_after": lambda step: step / 2,
    }
    return SimpleNamespace(steps_to_converge=steps, rate=rate, verdict=verdict, **known)


DIVERGING = run(math.inf, verdict="diverging")


@pytest.mark.parametrize(
    ("unscaled", "scaled", "text"),
    [
        (run(16), run(10), "With scaling, descent takes 10 steps instead of 16."),
        (run(15), run(10, 2), "Here scaling takes 10 steps against 15."),
        (run(5), run(10), "10 steps against 5: its gain is the larger α that it allows."),
        (DIVERGING, DIVERGING, "diverges on both sides: lower α."),
        (run(7), DIVERGING, "Scaled, descent diverges at this α. Unscaled, it takes 7 steps."),
        (DIVERGING, run(7), "Scaled, descent converges in 7 steps. Unscaled, it diverges."),
        (run(1e99), run(1e90), "either way: the terms are nearly collinear."),
        (run(1e99), run(7), "With scaling, descent takes 7 steps instead of more than"),
        (
            run(math.nan),
            run(7),
            "converges in 7 steps. Unscaled, it is still at a cost of 4.5 after 9 steps.",
        ),
        (
            DIVERGING,
            run(math.nan, 1, "hovering"),
            "hovers at a cost of 4.5 after 9 steps. Unscaled, it diverges.",
        ),
    ],
)
def test_the_headline_says_what_scaling_did(unscaled, scaled, text):
    assert text in scaling.headline(unscaled, scaled)


def test_both_sides_can_share_one_rate():
    workspace, settings = generated(scaling="max", scaled_rate=0.3, compare_iterations=7)

    def rates_of(**changes):
        runs = scaling.scaling_runs(workspace, settings.changed(**changes))
        assert list(runs) == ["none", "max"]
        return [each.rate for each in runs.values()]

    safe, own = rates_of()
    assert safe < 1e-6 and own == 0.3
    assert rates_of(same_rate=True) == [safe, safe]
    assert rates_of(same_rate=True, shared_rate=0.01) == [0.01, 0.01]
