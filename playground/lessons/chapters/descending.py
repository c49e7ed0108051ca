"""The learning rate, the shape of the bowl, and the way round them both."""

from core.objective.contours import Slice

from ...settings import Settings
from ...sources import sample_settings
from ...words import number, steps
from ..lesson import Goal, Step
from .outcomes import goal, outcome, played_out, screen

VALLEY = sample_settings("valley").changed(scaling="none", iterations=None)
REAL_VALLEY = VALLEY.changed(features=("size", "bedrooms"))


def rates() -> list[Step]:
    small, right, large = (screen(rate=rate, iterations=100) for rate in (0.001, 0.5, 1.2))
    bowl = outcome(small).run.surface
    puzzle = screen(scaling="max", rate=0.01, iterations=50)
    return [
        Step(
            "Too small",
            f"α sets the length of every step. At {small['rate']} the cost does fall, but "
            f"converging would take {outcome(small).needed}, and this run has 100.",
            small,
            task="Drag the learning rate to the right, until the run converges.",
            goal=goal(("converged", "is", True)),
            then=f"At α = {right['rate']}, for one, it takes only {outcome(right).needed}.",
            solution=right,
        ),
        Step(
            "Too large",
            "So why not larger still? A long step overshoots the bottom and lands on the far side. "
            f"The red mark on the slider is the stable limit, {number(bowl.stable_rate)} for these "
            "houses. Past it, each step lands higher than the last.",
            right,
            task="Drag α past the red mark.",
            goal=goal(("diverges", "is", True)),
            then="The cost explodes: the run diverges. If your own code gives NaN, lower α first.",
            solution=large,
        ),
        Step(
            "Just right",
            "Your own code has no red mark. Here it is hidden too, and the bowl is a new one. Do "
            "as people do: triple α until the learning curve blows up, then try in between.",
            puzzle,
            goal=Goal((("J", "under", 800),), 50, on_same_terms=True),
            then="The best α is usually a little below the one that diverges.",
            solution=puzzle.changed(rate=0.6),
            conceals=True,
        ),
    ]


def _zigzagging(settings: Settings) -> Settings:
    return settings.changed(rate=float(f"{0.95 * outcome(settings).run.surface.stable_rate:.3g}"))


def _narrowness(settings: Settings) -> str:
    return number(Slice(outcome(settings).run.surface, (0, 1)).elongation, 2)


def valley() -> list[Step]:
    raw, real = _zigzagging(VALLEY), _zigzagging(REAL_VALLEY).changed(first_steps=True)
    scaled = REAL_VALLEY.changed(scaling="zscore")
    return [
        Step(
            "A zig-zag",
            f"Size, in hundreds, spreads {_narrowness(raw)} times as far as bedrooms. So its "
            "weight changes the cost far faster, and the bowl is a narrow valley. One α must serve "
            "both the steep sides and the gentle floor.",
            raw.changed(step=0),
            task="Press Step five times, and watch the path on the contours.",
            goal=goal(("shown_step", "over", 4)),
            then=f"It bounces from side to side and creeps along. It needs {outcome(raw).needed}.",
            solution=raw.changed(step=5),
        ),
        Step(
            "In real units",
            "Real data is far worse. With size in square feet, converging takes "
            f"{outcome(real).needed}. The contours are stretched here, so that you can see the "
            "first steps at all.",
            real,
            task="In the Options of the cost contours, untick “first steps”.",
            goal=goal(("first_steps", "is", False)),
            then=f"That is its true shape: {_narrowness(real)} times as long as it is wide.",
            solution=real.changed(first_steps=False),
        ),
        Step(
            "Scaling",
            "The cure is scaling: put every feature in units that give it a similar spread. A "
            "z-score subtracts the feature's mean, then divides by its standard deviation, σ, "
            "which is its typical distance from that mean. Without it, the suggested α takes "
            f"{outcome(REAL_VALLEY).needed}. (e9 means × 1,000,000,000.)",
            REAL_VALLEY,
            task="In the sidebar, set Scaling to Z-score.",
            goal=goal(("scaling", "is", "zscore")),
            then=f"The contours are circles, and the same model takes {outcome(scaled).needed}.",
            solution=scaled,
        ),
    ]


def plateau() -> list[Step]:
    short = sample_settings("three houses").changed(scaling="none", rate=1e-7, iterations=100)
    long, cost = short.changed(iterations=None), number(outcome(short).cost, 5)
    return [
        Step(
            "It looks finished",
            f"After 100 steps the curve is flat, at a cost of {cost}. (α = 1e-7 is 0.0000001.) But "
            "four parameters can fit three houses exactly, so the best cost must be 0.",
            short,
            task="Tick “until converged”, to the right of Play.",
            goal=goal(("iterations", "is", None)),
            then=f"It takes {outcome(short).needed}. The flat part was the floor of a long valley.",
            solution=long,
        ),
        Step(
            "A truer picture",
            "A plain learning curve hides slow progress. It is clearer to draw how far the cost is "
            "above its optimum, on a log axis, where each mark is a multiple of the one below.",
            long,
            task="In the learning curve's Options, choose “Distance from optimum”.",
            goal=goal(("curve", "is", "distance")),
            then="Each plateau is a flatter direction of the bowl. A flat curve proves nothing.",
            solution=long.changed(curve="distance"),
        ),
    ]


def normal_equation() -> list[Step]:
    one = sample_settings("three houses").changed(features=("size",), iterations=100)
    two = one.changed(features=("size", "bedrooms"), iterations=None)
    raw = one.changed(scaling="none")
    return [
        Step(
            "Solve for the bottom",
            "At the bottom every gradient is 0. Solving for that gives the normal equation, below. "
            "X has a row for each house: its features, then a 1 for b. y is the prices, θ is the "
            "parameters, and ᵀ turns rows into columns.",
            one.changed(step=0),
            exhibit="equation",
            task="Press Play, then compare the last two columns.",
            goal=played_out(one),
            then="Descent arrives at the very numbers that the equation gives at once.",
            solution=one,
        ),
        Step(
            "No α, and no scaling",
            "The equation takes no steps, so it needs no learning rate and a valley cannot slow "
            "it.",
            one,
            exhibit="equation",
            task="Set Scaling to None. X then holds the sizes as they are.",
            goal=goal(("scaling", "is", "none")),
            then=f"The equation is still exact. Descent would need {outcome(raw).needed}.",
            solution=raw,
        ),
        Step(
            "So why descend?",
            "XᵀX has a row and a column for each parameter. Solving it takes work that grows as "
            "the cube of their number, and most other models have no such equation at all.",
            one.changed(iterations=None),
            exhibit="equation",
            task="Add bedrooms to the features, and watch the matrix grow.",
            goal=goal(("terms", "over", 1)),
            then=f"Here descent needs {steps(outcome(two).run.iterations)}. With a million "
            "parameters, it would be the only way.",
            solution=two,
        ),
    ]
