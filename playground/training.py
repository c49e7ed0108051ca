"""From the settings of a descent to its runs and its weights."""

from core import InputError
from core.descent.choosing import descent_of
from core.descent.descent import Descent
from core.descent.optimizer import Optimizer
from core.descent.optimizers import optimizer_named
from core.descent.trajectory import Trajectory
from core.objective.criterion import Penalty
from core.objective.surface import Surface
from tabular.prepare import Problem
from tabular.validation import Trainer, Weights

from . import words
from .settings import DescentSettings, Settings


def optimizer_of(settings: DescentSettings) -> Optimizer:
    return optimizer_named(settings.optimizer)


def descent_on(problem: Problem, surface: Surface, settings: DescentSettings) -> Descent:
    return descent_of(surface, optimizer_of(settings))


def start_run(descent: Descent, rate: float | None, iterations: int | None) -> Trajectory:
    return descent.run(rate or descent.suggested_rate, within_limit(descent, iterations))


def within_limit(descent: Descent, iterations: int | None) -> int | None:
    return iterations and min(iterations, descent.most_steps)


def final_weights(descent: Descent, run: Trajectory) -> Weights:
    if run.diverges:
        raise InputError(
            f"Gradient descent diverges at α = {words.exact(run.rate)}, so it gives no model. "
            f"Try α = {words.exact(descent.suggested_rate)} on Train, or use the exact fit."
        )
    w, b = run.weights_after(run.iterations)
    return w, float(b)


def trainer(settings: Settings) -> Trainer:
    """The user's way to fit, for use on other rows."""
    own = settings.descent

    def train(problem: Problem) -> Weights:
        if settings.view.model == "exact":
            fit = problem.quick_fit(own.criterion)
            return fit.w, fit.b
        descent = descent_on(problem, Surface(problem.summary, own.criterion), own)
        return final_weights(descent, start_run(descent, own.rate, own.iterations))

    return train


def penalty_in_words(penalty: Penalty) -> str:
    """With a comma before it, if there is one."""
    return f", ridge λ = {words.exact(penalty.ridge)}" if penalty else ""


def method_in_words(settings: DescentSettings, run: Trajectory | None) -> str:
    penalty = penalty_in_words(settings.criterion.penalty)
    if not run:
        return f"the exact least-squares fit{penalty}"
    name = optimizer_of(settings).name.replace("Gradient", "gradient")
    return (
        f"{name} after {words.steps(run.iterations)} "
        f"at α = {words.exact(run.rate)}{penalty} ({run.verdict})"
    )
