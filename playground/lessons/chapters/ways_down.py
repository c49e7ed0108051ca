"""Faster code, cheaper steps and cleverer steps."""

from ...sources import sample_settings
from ...words import number
from ..lesson import Step
from .descending import REAL_VALLEY, VALLEY
from .outcomes import goal, outcome, screen


def speed() -> list[Step]:
    county = sample_settings("king county")
    wider = county.changed(features=(*county["features"], "long"))
    return [
        Step(
            "More rows",
            "A step multiplies every row by every weight. A Python loop does that one number at a "
            "time. np.dot is vectorised: it hands the whole table to compiled code. This app's "
            "engine reads the rows once, and then needs them no more.",
            None,
            exhibit="speed",
            task="Under Data, choose King County sales, and they are timed again.",
            goal=goal(("source", "is", "king county")),
            then="The loop had to be given fewer rows, or you would still be waiting.",
            solution=county,
        ),
        Step(
            "More weights",
            "The work of a step is the rows times the weights. The loop pays Python's price for "
            "each product, and np.dot pays it once.",
            county,
            exhibit="speed",
            task="Add one more feature.",
            goal=goal(("terms", "over", len(county["features"]))),
            then="The answers are the same and the times are not. Write your own code with "
            "vectors.",
            solution=wider,
        ),
    ]


def batches() -> list[Step]:
    plain = screen(features=("size", "bedrooms"), compare_tab="optimizers", contenders=("gd",))
    plain = plain.changed(
        contest_length=80,
        contest_curve="cost",
        contest_rates=(("gd", 0.1), ("mini-batch", 0.1), ("stochastic", 0.1)),
    )
    mini, every = (
        plain.changed(contenders=("gd", "mini-batch", "stochastic")[:count]) for count in (2, 3)
    )
    passes = every.changed(contest_axis="passes")
    noisy = screen(features=("size", "bedrooms"), batch_size=1, rate=0.1, iterations=2000)
    noisy = noisy.changed(curve="distance", log_steps=False)
    settled = noisy.changed(schedule="1/t")
    above = (
        number(100 * (outcome(each).cost / outcome(each).run.objective.best_cost - 1), 2)
        for each in (noisy, settled)
    )
    return [
        Step(
            "Mini-batches",
            "So far each step has looked at every house. That is batch descent. A mini-batch step "
            "looks at only a few, chosen at random, so it is cheap and its gradient is a rough "
            "guess.",
            plain,
            "compare",
            task="Above the charts, switch on “Mini-batch of 32”.",
            goal=goal(("contenders", "has", "mini-batch")),
            then="Its path wobbles a little, and reaches much the same place.",
            solution=mini,
        ),
        Step(
            "One house at a time",
            "Stochastic descent goes all the way: each step looks at a single house.",
            mini,
            "compare",
            task="Switch on “Stochastic”.",
            goal=goal(("contenders", "has", "stochastic")),
            then="Each house pulls the line towards itself, so the path wanders.",
            solution=every,
        ),
        Step(
            "Count the work",
            "Step for step, the noisy ones lose. But the work is in reading houses. One pass over "
            "all 160, or epoch, is 1 batch step, 5 mini-batch steps or 160 stochastic ones.",
            every,
            "compare",
            task="Change “Against steps” to “Against passes over the data”.",
            goal=goal(("contest_axis", "is", "passes")),
            then="After one pass, batch descent is far behind. That is why huge data is trained in "
            "batches.",
            solution=passes,
        ),
        Step(
            "Settling the noise",
            "A stochastic run never comes to rest. Even at the optimum, each house has an error "
            "and pulls. A schedule shrinks α as the run goes on: long steps to get there, then "
            "short ones that average the pulls out.",
            noisy,
            task="Under “Batches and cost” in the sidebar, choose the schedule that falls as 1/t.",
            goal=goal(("schedule", "is", "1/t")),
            then="It ended {}% above the optimum, and now ends {}% above.".format(*above),
            solution=settled,
        ),
    ]


def momentum() -> list[Step]:
    plain = VALLEY.changed(rate=0.005)
    heavy, heavier = (plain.changed(optimizer="momentum", momentum=beta) for beta in (0.9, 0.99))
    stuck = REAL_VALLEY.changed(iterations=500)
    adam = stuck.changed(optimizer="adam")
    scaled = adam.changed(scaling="zscore")
    return [
        Step(
            "Momentum",
            "An optimizer is a rule for turning gradients into steps. Momentum keeps most of its "
            "last move, like a heavy ball. Pushes across a valley cancel out, and those along it "
            f"add up. Plain descent takes {outcome(plain).needed} here.",
            plain,
            task="In the sidebar, set Optimizer to Momentum.",
            goal=goal(("optimizer", "is", "momentum")),
            then=f"At the same α, it takes {outcome(heavy).needed}.",
            solution=heavy,
        ),
        Step(
            "Too heavy",
            "β is the share of the last move that is kept. This step starts with 0.9.",
            heavy,
            task="Under “Batches and cost”, drag Momentum β up to 0.99.",
            goal=goal(("momentum", "over", 0.985)),
            then=f"The ball rolls past the bottom again and again, for {outcome(heavier).needed}.",
            solution=heavier,
        ),
        Step(
            "Adam, without scaling",
            "In square feet, plain descent is stuck at a cost of "
            f"{number(outcome(stuck).cost)}. Adam has momentum, and also divides each parameter's "
            "step by the usual size of its own gradient. So a gentle direction gets long steps "
            "too.",
            stuck,
            task="Set Optimizer to Adam.",
            goal=goal(("optimizer", "is", "adam")),
            then=f"In the same 500 steps it reaches {number(outcome(adam).cost)}.",
            solution=adam,
        ),
        Step(
            "Adam, with scaling",
            "Adam rescales each parameter's steps, but it cannot straighten a valley that runs "
            "across them. Subtracting the mean does that.",
            adam.changed(curve="distance"),
            task="Set Scaling to Z-score.",
            goal=goal(("scaling", "is", "zscore")),
            then=f"Now it converges in {outcome(scaled).needed}. Scale, whatever the optimizer.",
            solution=scaled.changed(curve="distance"),
        ),
    ]
