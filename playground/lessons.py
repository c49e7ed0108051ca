"""The lessons. Each is a few settings, and words whose figures come from running them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from core.descent.trajectory import Trajectory
from core.objective.contours import Slice

from . import words
from .settings import Settings
from .sources import sample_settings
from .workspace import Workspace

Setups = dict[str, Settings]


@dataclass(frozen=True)
class Outcome:
    run: Trajectory
    r_squared: float
    held_r_squared: float

    @property
    def fit(self) -> str:
        return f"{self.r_squared:.3f}"

    @property
    def needed(self) -> str:
        return words.steps(self.run.steps_to_converge)


@cache
def outcome(settings: Settings) -> Outcome:
    workspace = Workspace()  # its own, so that the user's results stay in theirs
    problem, run = workspace.problem(settings), workspace.run(settings)
    weights = run.weights_after(run.iterations)
    held = problem.held_summary or problem.summary
    return Outcome(run, float(problem.summary.r_squared(*weights)), float(held.r_squared(*weights)))


@dataclass(frozen=True)
class Lesson:
    title: str
    setups: Callable[[], Setups]
    about: str
    tell: Callable[..., str]  # takes each setup's outcome

    def outcomes(self) -> list[Outcome]:
        return [outcome(setup) for setup in self.setups().values()]

    def text(self) -> str:
        return self.tell(*self.outcomes())


def _setup(**changes: Any) -> Settings:
    return Settings().changed(**changes)


def _hyperplane() -> Setups:
    return {
        "One feature": _setup(features=("size",)),
        "Two": _setup(features=("size", "bedrooms")),
        "Four": _setup(fit_view="predicted"),
    }


def _tell_hyperplane(one: Outcome, two: Outcome, four: Outcome) -> str:
    return (
        f"With size alone the model is a line, and R² is {one.fit}; bedrooms make it a plane "
        f"({two.fit}). Four features make a hyperplane ({four.fit}) that nobody can draw, so the "
        "chart shows predicted against actual. Press Play in each: the update rule never changes."
    )


def _rates() -> Setups:
    rates = {"Too small": 0.001, "Too large": 1.2, "Just right": 0.5}
    return {name: _setup(rate=rate, iterations=100) for name, rate in rates.items()}


def _tell_rates(small: Outcome, large: Outcome, right: Outcome) -> str:
    return (
        f"At α = {small.run.rate:g} the cost falls, but converging takes {small.needed}; at "
        f"{right.run.rate:g} it takes {right.needed}. At {large.run.rate:g}, past the limit of "
        f"{words.number(large.run.surface.stable_rate)}, every step overshoots further and the "
        "cost grows. Drag α across the red mark and watch the path."
    )


def _valley() -> Setups:
    base = sample_settings("valley").changed(scaling="none")
    base = base.changed(iterations=None)
    real = base.changed(features=("size", "bedrooms"), first_steps=True)

    def zigzagging(setup: Settings) -> Settings:
        return setup.changed(rate=float(f"{0.95 * outcome(setup).run.surface.stable_rate:.3g}"))

    return {
        "Raw": zigzagging(base),
        "Scaled": base.changed(scaling="zscore", rate=0.5),
        "Real units": zigzagging(real),
    }


def _tell_valley(raw: Outcome, scaled: Outcome, real: Outcome) -> str:
    narrow, narrower = (Slice(o.run.surface, (0, 1)).elongation for o in (raw, real))
    return (
        f"Size in hundreds spreads {words.number(narrow, 2)} times as far as bedrooms, so the "
        f"bowl is a valley: descent zig-zags across it and takes {raw.needed}. Scaled, the "
        f"contours are circles and it takes {scaled.needed}. In square feet the valley is "
        f"{words.number(narrower, 2)} times as long as wide and takes {real.needed}; there, untick "
        "“first steps” in the contours' options to see it whole."
    )


def _three_houses() -> Setups:
    base = sample_settings("three houses").changed(scaling="none", rate=1e-7, iterations=100)
    return {"100 steps": base, "Until converged": base.changed(iterations=None, curve="distance")}


def _tell_three_houses(short: Outcome, _long: Outcome) -> str:
    cost = words.number(float(short.run.cost_after(short.run.iterations)), 5)
    return (
        f"After 100 steps the curve is flat at a cost of {cost}, and it looks finished. But four "
        f"parameters can fit three houses exactly, so the best cost is 0, and reaching it takes "
        f"{short.needed}. Choose “Until converged” to see the long plateaus."
    )


def _area() -> Setups:
    raw = _setup(shape="product", features=("frontage", "depth"), fit_view="predicted")
    only_product = {"products": ("frontage", "depth"), "degrees": (("frontage", 0), ("depth", 0))}
    return {"Two raw features": raw, "One product": raw.changed(**only_product)}


def _tell_area(raw: Outcome, product: Outcome) -> str:
    return (
        "These prices follow the plot's area, and no flat plane can: frontage and depth together "
        f"reach R² {raw.fit}. Their product alone reaches {product.fit}, with one weight fewer. "
        "Watch the bend in the points straighten, then choose “Over the data” in the fit's options."
    )


def _curves() -> Setups:
    base = _setup(features=("size",), iterations=None)
    cubic = base.changed(shape="cubic", degrees=(("size", 3),))
    return {
        "Cubic": cubic,
        "Cubic, unscaled": cubic.changed(scaling="none"),
        "Square root": base.changed(
            shape="root", functions=(("size", "sqrt"),), degrees=(("size", 0),)
        ),
    }


def _tell_curves(cubic: Outcome, unscaled: Outcome, root: Outcome) -> str:
    largest = words.number(unscaled.run.surface.summary.highs[-1], 2)
    return (
        f"The model is linear in its weights, not in size, so it can follow cubic prices "
        f"(R² {cubic.fit}), or other houses' square-root prices ({root.fit}). "
        "But 1,000 sq ft cubed is already 1e9, and size³ reaches "
        f"{largest} here: unscaled, α must stay below "
        f"{words.number(unscaled.run.surface.stable_rate, 2)}, and a trillion steps reach only R² "
        f"{unscaled.fit}. Press Play in both cubic runs."
    )


def _overfitting() -> Setups:
    few = {"rows": 28, "held_out": 50, "noise": 70.0, "seed": 12, "rate": 0.2}
    base = _setup(shape="root", features=("size",), iterations=None, log_cost=True, **few)
    return {f"Degree {n}": base.changed(degrees=(("size", n),)) for n in (7, 2)}


def _tell_overfitting(many: Outcome, few: Outcome) -> str:
    return (
        f"On {many.run.surface.summary.count} training houses, degree 7 fits better than degree 2 "
        f"(R² {many.fit} against {few.fit}), by bending to their noise. On held-out houses it "
        f"scores {many.held_r_squared:.3f} against {few.held_r_squared:.3f}. Press Play and watch "
        "the held-out curve turn upwards, then click its lowest point to stop there."
    )


def _tell_speed() -> str:
    return "Change the data in the sidebar to time it again."


LESSONS = (
    Lesson(
        "From a line to a hyperplane",
        _hyperplane,
        "One feature, then two, then four. The update rule never changes.",
        _tell_hyperplane,
    ),
    Lesson(
        "Too small, too large, just right",
        _rates,
        "What the learning rate does to the same descent.",
        _tell_rates,
    ),
    Lesson(
        "The narrow valley",
        _valley,
        "Why descent zig-zags, and how scaling cures it.",
        _tell_valley,
    ),
    Lesson(
        "A flat curve that has not converged",
        _three_houses,
        "A learning curve can look finished long before it is.",
        _tell_three_houses,
    ),
    Lesson(
        "One engineered feature beats two raw ones",
        _area,
        "Multiplying two features can say more than both.",
        _tell_area,
    ),
    Lesson(
        "Curves from a linear model",
        _curves,
        "Powers and roots bend the fit, and make scaling matter more.",
        _tell_curves,
    ),
    Lesson(
        "Too many powers",
        _overfitting,
        "A better fit to these houses can be a worse one to the next.",
        _tell_overfitting,
    ),
    # It has no setups, so it runs on the user's own data.
    Lesson(
        "Loops against vectors",
        dict,
        "The same steps timed three ways, on your own data.",
        _tell_speed,
    ),
)


def setups_of(number: int) -> Setups:
    """By name. There are none for no lesson, or for one that uses the user's own data."""
    setups = LESSONS[number - 1].setups() if number else {}
    return {name: setup.changed(lesson=number) for name, setup in setups.items()}


def uses_own_data(number: int) -> bool:
    return bool(number) and not setups_of(number)
