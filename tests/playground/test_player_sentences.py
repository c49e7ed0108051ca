"""Every sentence of the verdicts and of the contest, with its numbers."""

import math
from types import SimpleNamespace as Stub

import numpy as np
import pytest
from pytest import approx

from core.descent.trajectory import Outcome
from playground.player import contest
from playground.player.verdicts import Narrator
from tests.loops import cost_of, literal_loop
from tests.playground.eight_houses import HOUSES, PRICE, opened, scaled

A = scaled(HOUSES)
BEST = cost_of(A, PRICE, np.linalg.lstsq(A, PRICE)[0])
RUN = {"rate": 0.2, "steps": 30, "needed": 600, "excess": 20.0, "is_falling": True}


def descent(exact=False, scaling="zscore", schedule="constant", limit=1.25, takes=500):
    """Its best cost is 40, it starts 100 above that, and it zig-zags past α = 0.6."""
    return Stub(
        objective=Stub(
            fits_exactly=exact,
            best_cost=40.0,
            criterion=Stub(scaling=scaling),
            excess=lambda start: start,
        ),
        method=Stub(schedule=schedule),
        start=100.0,
        stable_rate=limit,
        suggested_rate=0.2,
        most_steps=1000,
        overshoots=lambda rate: rate > 0.6,
        run=lambda *plan: Stub(steps_to_converge={(0.2, None): takes}[plan]),
    )


def told(verdict, standardised=500, **given):
    run = {name: given.pop(name, usual) for name, usual in RUN.items()}
    narrator = Narrator(descent(**given), lambda: descent(takes=standardised))
    said = narrator.on(Outcome(verdict=verdict, **run))
    assert said.kind == verdict
    return said.text


@pytest.mark.parametrize(
    ("excess", "gap"),
    [
        (0.0039, "within 0.01% of its optimum"),
        (0.0044, "0.011% above its optimum"),
        (4.93, "12% above its optimum"),
        (76, "190% above its optimum"),
        (80, "3 times its optimum"),
        (133, "4.3 times its optimum"),
    ],
)
def test_the_gap_is_a_share_of_the_optimum_and_then_a_multiple(excess, gap):
    assert f"the cost is {gap}, and" in told("converging", excess=excess)


def test_an_exact_fit_is_measured_from_zero():
    assert "is 1.23 where 0 is possible," in told("converging", exact=True, excess=1.2345)
    assert told("converged", exact=True).endswith("its optimum, 0.")


def test_a_converged_run_gives_the_steps_that_it_needed():
    end = "the cost is at its optimum, 40."
    assert told("converged", needed=12) == f"Converged in 12 steps: {end}"
    zigzag = told("converged", needed=1, rate=1)
    assert zigzag == f"Converged in 1 step, zig-zagging on the way: {end}"


def test_a_run_on_its_way_says_how_far_it_is():
    rest = (
        "the cost is 50% above its optimum, and converging takes 600 steps; "
        "tick “until converged” to get there."
    )
    assert told("converging") == f"Not there yet: after 30 steps {rest}"
    capped = told("crawling", rate=1, steps=1000)
    assert capped == f"Crawling, zig-zagging on the way: at the cap of 1,000 steps {rest}"


@pytest.mark.parametrize(
    ("needed", "takes", "standardised", "remedy"),
    [
        (600, 500, 49, "z-score scaling at its suggested α would take 49"),
        (600, 500, 50, "tick “until converged” to get there"),
        (400, 500, 45, "tick “until converged” to get there"),
        (751, 500, 60, "α = 0.2 would take 500"),
        (750, 500, 60, "tick “until converged” to get there"),
        (1000, 900, 900, "tick “until converged” to get there"),
        (1001, 900, 900, "so use fewer, a ridge penalty or the exact fit"),
    ],
)
def test_a_remedy_is_offered_only_when_it_gains_enough(needed, takes, standardised, remedy):
    assert told("crawling", standardised, needed=needed, takes=takes).endswith(f" {remedy}.")


@pytest.mark.parametrize(
    ("schedule", "cure"), [("constant", "a schedule, or a smaller α,"), ("1/t", "a smaller α")]
)
def test_a_hovering_run_is_offered_a_schedule_unless_it_has_one(schedule, cure):
    assert told("hovering", schedule=schedule) == (
        "Hovering near the optimum: after 30 steps the cost is 50% above its optimum and "
        f"no longer falling; {cure} would settle it."
    )


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ({"steps": 150}, "still falling; more steps may help"),
        ({"is_falling": False, "rate": 0.29}, "hardly falling; more steps would do little"),
        ({"is_falling": False, "rate": 0.31}, "hardly falling; α looks too large; try α = 0.2"),
        ({"rate": 0.31}, "still falling; more steps may help"),
        ({"rate": 0.139}, "still falling; more steps may help; try α = 0.2"),
        ({"rate": 0.141, "scaling": "none"}, "still falling; more steps may help; try scaling"),
        ({"schedule": "step", "steps": 149}, "still falling; more steps may help"),
        (
            {"schedule": "step", "steps": 150},
            "still falling; the schedule has left α too small for more steps to do much",
        ),
    ],
)
def test_an_unsettled_run_gets_the_advice_that_fits(given, advice):
    opening = f"Not settled after {given.get('steps', 30)} steps: the cost is 50% above its optimum"
    assert told("unsettled", **given) == f"{opening} and {advice}."


PAST = "is past this data's stable limit of {}, so each step overshoots further and the cost {}"


@pytest.mark.parametrize(
    ("given", "trouble"),
    [
        ({"limit": math.inf}, "is too large here, and the cost has blown up by step 30"),
        ({"limit": 2}, "is exactly this data's stable limit, so the weights swing for ever"),
        ({"excess": 100, "limit": 1.23456}, PAST.format(1.235, "has blown up by step 30")),
        ({"excess": 99}, PAST.format(1.25, "is bound to grow")),
        ({"steps": 0}, PAST.format(1.25, "has blown up by step 1")),
        ({"limit": 1.9999712}, PAST.format(1.99997, "is bound to grow")),
    ],
)
def test_a_diverging_run_is_set_against_the_stable_limit(given, trouble):
    assert told("diverging", rate=2, **given) == f"Diverging: α = 2 {trouble}; try α = 0.2."


def entered(rates, length, **changes):
    session = opened(
        contenders=tuple(rates),
        contest_rates=tuple(rates.items()),
        contest_length=length,
        **changes,
    )
    return session.workspace, session.settings


def costs(rate, steps, **method):
    path = literal_loop(A, PRICE, rate, steps, **method)[0]
    return np.array([cost_of(A, PRICE, each) for each in path])


def arrival(rate, **method):
    return np.flatnonzero(costs(rate, 200, **method) > 1.01 * BEST)[-1] + 1


def test_the_headline_names_the_fastest_and_the_slowest_with_their_own_counts():
    view = entered({"gd": 0.05, "momentum": 0.4, "nesterov": 0.1}, 200, momentum=0.5)
    slow, fast = arrival(0.05), arrival(0.4, optimizer="momentum", momentum=0.5)
    middle = arrival(0.1, optimizer="nesterov", momentum=0.5)
    assert fast < middle < slow < 200
    assert contest.headline(*view) == (
        f"Momentum is within 1% of the best cost from step {fast}; gradient descent takes {slow}."
    )
    table = contest.standings(*view).frame
    assert table[["Within 1% from step", "α", "Steps"]].to_numpy().tolist() == [
        [fast, 0.4, 200],
        [middle, 0.1, 200],
        [slow, 0.05, 200],
    ]
    assert table["Verdict"].iloc[0] == "converged" != table["Verdict"].iloc[2]


def test_a_lone_contender_arrives_on_the_last_step_and_not_before():
    steps = int(arrival(0.3))
    said = f"Gradient descent is within 1% of the best cost from step {steps}."
    assert contest.headline(*entered({"gd": 0.3}, steps)) == said
    assert contest.headline(*entered({"gd": 0.3}, steps - 1)).startswith("None is within")


def test_the_headline_counts_a_late_contender_in_passes():
    view = entered({"gd": 0.3, "stochastic": 1e-4}, 60, contest_axis="passes")
    assert contest.headline(*view) == (
        f"Gradient descent is within 1% of the best cost from pass {arrival(0.3)}; "
        "stochastic is not there after 60 passes."
    )
    assert list(contest.standings(*view).frame["Steps"]) == [60, 60 * 8]


@pytest.mark.parametrize(
    ("axis", "length", "taken"),
    [("steps", 1, "1 step"), ("steps", 2, "2 steps"), ("passes", 1, "1 pass")],
)
def test_when_none_arrives_the_nearest_is_named(axis, length, taken):
    view = entered({"gd": 0.01, "momentum": 0.3}, length, contest_axis=axis)
    cost = float(f"{costs(0.3, length, optimizer='momentum')[-1]:.4g}")
    assert contest.headline(*view) == (
        f"None is within 1% of the best cost, {BEST:.4g}, after {taken}. "
        f"Momentum is nearest, at {cost:,g}."
    )
    assert list(contest.standings(*view).frame["Optimizer"]) == ["Momentum", "Gradient descent"]


def test_a_start_at_the_optimum_has_arrived_at_once():
    best = np.linalg.lstsq(np.c_[HOUSES, np.ones(8)], PRICE)[0].tolist()
    start = tuple(zip(("w:size", "w:age", "b"), best, strict=True))
    assert contest.headline(*entered({"gd": 0.1}, 5, start=start)).endswith("from step 0.")


def test_an_exact_fit_is_reached_at_a_ten_thousandth_of_the_means_cost():
    two = {"filters": (("size", 2200.0, None),), "features": ("size",)}
    y, steps = PRICE[-2:], np.arange(200)
    left = np.mean(y**2) * 0.9 ** (2 * steps)  # each step takes a tenth off each error
    (only,) = contest.contenders(*entered({"gd": 0.1}, 200, **two))
    assert only.arrival == np.argmax(left <= 1e-4 * y.var())


@pytest.mark.parametrize(
    ("chosen", "is_scaled", "terms"),
    [
        ("none", True, A),
        ("max", True, np.c_[HOUSES / HOUSES.max(0), np.ones(8)]),
        ("max", False, np.c_[HOUSES, np.ones(8)]),
    ],
)
def test_the_contest_takes_the_sidebars_scaling_when_it_is_scaled(chosen, is_scaled, terms):
    changes = {"scaling": chosen, "contest_scaled": is_scaled, "compare_step": 2}
    scene = contest.contest_scene(*entered({"gd": 1e-7}, 3, first_steps=True, **changes))
    assert scene.runs[0].frames["across"] == approx(literal_loop(terms, PRICE, 1e-7, 3)[0][:, 0])
    assert [(each.name, each.value) for each in scene.controls] == [
        ("contest_axis", "steps"),
        ("contest_scaled", is_scaled),
    ]
    axes = {"steps": "Against steps", "passes": "Against passes over the data"}
    assert dict(scene.controls[0].options) == axes
    assert (scene.layout, scene.step) == ("contest", ("compare_step", 2))
    assert vars(scene.length) == {"name": "contest_length", "value": 3, "otherwise": None}
    curve, paths = scene.pictures
    assert (curve.title, curve.label, paths.title) == ("Learning curves", "J − best J", "Paths")
    assert not paths.has_ball and paths.last_step is None
