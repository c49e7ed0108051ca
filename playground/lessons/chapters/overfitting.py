"""Doing well on houses that the model has not seen."""

import numpy as np

from ...player.curve import held_out_cost
from ...settings import Settings
from ...sources import sample_settings
from ...views import degrees
from ...views.refits import refits
from ...words import number
from ...workspace import Workspace
from ..lesson import Step
from .outcomes import goal, outcome, played_out, rounded, screen

FEW = sample_settings("few houses").changed(rate=0.2, iterations=60_000, log_cost=True)


def _degree(settings: Settings, degree: int) -> Settings:
    return settings.changed(degrees=(("size", degree),))


def too_many_powers() -> list[Step]:
    many, few = _degree(FEW, 6), _degree(FEW, 2)
    aim, sweep = (
        rounded(1.3 * outcome(few).held_cost),
        many.changed(improve_tab="degree", sweep_degree=6),
    )
    best = degrees.sweep(Workspace(), sweep).result().best
    return [
        Step(
            "Overfitting",
            "Twelve training houses, and a curve of degree 6 with room to bend around them. Watch "
            "the pink curve. It is the cost on the held-out houses, which training never sees.",
            many.changed(step=0),
            task="Press Play.",
            goal=played_out(many),
            then=f"The training cost falls to {number(outcome(many).cost, 3)}, while the held-out "
            f"cost climbs to {number(outcome(many).held_cost)}. It is learning the noise: "
            "overfitting.",
            solution=many,
        ),
        Step(
            "Fewer powers",
            "A stiffer curve cannot chase each house's luck. It fits the training houses less "
            "well, but those are not the ones that you want to price.",
            many,
            task=f"Lower the degree of size until the held-out cost is under {number(aim)}.",
            goal=goal(("held_J", "under", aim)),
            then=f"Degree 2 has a worse R², {outcome(few).fit} against {outcome(many).fit}, and is "
            "the better model.",
            solution=few,
        ),
        Step(
            "Choosing fairly",
            "Choosing by the held-out houses spoils them as a test. Cross-validation cuts the "
            "training houses into five folds, and predicts each fold from the other four. RMSE is "
            "the root of the mean squared error.",
            sweep,
            "improve",
            task="Press the button that uses the best degree.",
            goal=goal(("terms", "is", best)),
            then="The training error always falls with the degree. Trust the cross-validated one.",
            solution=_degree(sweep, best),
        ),
    ]


def bias_and_variance() -> list[Step]:
    line = screen(shape="cubic", features=("size",), rows=20, noise=40.0, held_out=0)
    wild, found = _degree(line, 7), refits(Workspace(), line)
    best = int(np.argmin(found.total)) + 1
    rows = _degree(line, 7).changed(rows=200, held_out=20, evaluate_tab="rows")
    return [
        Step(
            "Bias",
            "These houses are made up, so the true curve is known. Each thin line is a fit to a "
            "fresh sample of 20 houses. They agree, and are all wrong in the same way. That error "
            "of the average fit is called bias. (It is no relation of b.)",
            line,
            exhibit="refits",
            task="Drag the degree up to 7.",
            goal=goal(("terms", "over", 6)),
            then="Now each fit follows its own sample's noise. That scatter is called variance.",
            solution=wild,
        ),
        Step(
            "The trade",
            "The error to expect on a new house is bias² + variance + the noise in its own price. "
            "A higher degree lowers the first and raises the second.",
            wild,
            exhibit="refits",
            task="Find the degree with the lowest total.",
            goal=goal(("terms", "is", best)),
            then=f"Degree {best} bends enough to follow the truth, and no more.",
            solution=_degree(line, best),
        ),
        Step(
            "More houses",
            "Variance comes from the luck of a small sample, and luck averages out.",
            wild,
            exhibit="refits",
            task="Drag the houses in each sample up to 200 or more.",
            goal=goal(("rows", "over", 199)),
            then="Even degree 7 is steady now. More data cures variance, but never bias.",
            solution=wild.changed(rows=200),
        ),
        Step(
            "Would more data help?",
            "With real data the truth is unknown, but you can refit on fewer rows. A gap between "
            "the two curves is variance, and more rows close it. Evaluate draws this for any data.",
            rows,
            "evaluate",
            task="Under “Polynomial terms”, lower the degree to 1.",
            goal=goal(("terms", "is", 1)),
            then="The curves meet early, and higher up. That is bias: only better terms will help.",
            solution=_degree(rows, 1),
        ),
    ]


def cures() -> list[Step]:
    sick = _degree(FEW, 6).changed(iterations=3000)
    steady = sick.changed(rate=None, iterations=None)  # a ridge steepens the bowl, so α must follow
    ridge, lasso = steady.changed(ridge=1.0), sick.changed(lasso=100.0)
    run, aim = outcome(sick).run, 2500
    held = held_out_cost(Workspace().problem(sick), run.objective)
    assert held
    stop = int(held(run.frames(np.arange(run.iterations + 1.0))).argmin())
    early = sick.changed(iterations=stop)
    return [
        Step(
            "Ridge",
            f"This overfit curve has a held-out cost of {number(outcome(steady).held_cost)}. "
            "Its wiggles need huge weights that cancel. Ridge adds a penalty to the squared "
            "errors: λ times the sum of the squared weights. This is called regularisation.",
            steady,
            task=f"Under “Batches and cost”, find a ridge λ that gets it under {number(aim)}. "
            "Try 0.01, 1 and 100.",
            goal=goal(("held_J", "under", aim), ("ridge", "over", 0)),
            then="The huge weights have gone and the curve relaxes. Too much λ would flatten it.",
            solution=ridge,
        ),
        Step(
            "Lasso",
            "The lasso's penalty is on the weights' sizes and not their squares. It pushes as hard "
            "on a small weight as on a large one, so the least useful reach exactly 0.",
            sick,
            task=f"Find a lasso λ that gets the held-out cost under {number(aim)}. Try 1, 10 and "
            "100.",
            goal=goal(("held_J", "under", aim), ("lasso", "over", 0)),
            then=f"At λ = 100, {(outcome(lasso).run.parameters[:-1] == 0).sum()} of the 6 weights "
            "are 0: it has chosen the terms for you.",
            solution=lasso,
        ),
        Step(
            "Early stopping",
            "Descent starts with every weight at 0, and learns the broad shape before the wiggles. "
            "So stopping early keeps the weights small too, with no penalty at all.",
            sick,
            task="On the learning curve, press “Stop here” at the pink curve's lowest point.",
            goal=goal(("held_J", "under", aim), ("iterations", "under", sick["iterations"])),
            then=f"After {stop:,} steps the held-out cost is {number(outcome(early).held_cost)}.",
            solution=early,
        ),
    ]
