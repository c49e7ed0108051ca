"""From the settings of a descent to its runs and its weights."""

from collections.abc import Iterable

import numpy as np

from core import InputError
from core.arrays import Floats
from core.descent.choosing import descent_of
from core.descent.descent import Descent
from core.descent.method import SCHEDULES, Method
from core.descent.optimizers import optimizer_named
from core.descent.trajectory import Trajectory
from core.design import Design
from core.objective.objective import Objective
from core.objective.penalty import Penalty
from core.objective.surface import Surface
from core.scaling import Scaler
from tabular.prepare import Problem
from tabular.validation import Trainer, Weights

from . import words
from .settings import DescentSettings, Settings

LONGEST_RUN_SECONDS, FEWEST_STEPS = 2.0, 250  # for a run whose steps are taken one by one


def method_of(settings: Settings) -> Method:
    own = settings.descent
    optimizer = optimizer_named(own.optimizer, momentum=own.momentum)
    return Method(optimizer, own.batch_size, own.schedule, settings.data.seed)


def descent_on(
    problem: Problem, bowl: Surface, objective: Objective, settings: Settings
) -> Descent:
    start = scaled_start(problem.design, bowl.scaler, settings.descent.start)
    descent = descent_of(problem, bowl, objective, method_of(settings), start)
    if seconds := descent.seconds(1):
        affordable = max(int(float(f"{LONGEST_RUN_SECONDS / seconds:.0e}")), FEWEST_STEPS)
        descent.most_steps = min(descent.most_steps, affordable)
    return descent


def parameter_keys(design: Design) -> list[str]:
    return [*(f"w:{term}" for term in design.terms), "b"]


def scaled_start(design: Design, scaler: Scaler, start: Iterable[tuple[str, float]]) -> Floats:
    """It is kept in the data's own units, so that it is the same fit under any scaling."""
    given = dict(start)
    values = np.array([given.get(key, 0.0) for key in parameter_keys(design)])
    return scaler.to_scaled(values[:-1], values[-1])


def start_setting(design: Design, scaler: Scaler, scaled: Floats) -> list[list[str | float]]:
    values = np.append(*scaler.to_original(scaled)).tolist()
    pairs = zip(parameter_keys(design), values, strict=True)
    return [[key, float(f"{value:.13g}")] for key, value in pairs if value]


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
    own, is_exact = settings.descent, settings.view.model == "exact"

    def train(problem: Problem) -> Weights:
        if is_exact:
            return problem.best_weights(own.criterion)
        objective = problem.objective(bowl := Surface(problem.summary, own.criterion))
        descent = descent_on(problem, bowl, objective, settings)
        return final_weights(descent, start_run(descent, own.rate, own.iterations))

    return train


def penalty_in_words(penalty: Penalty) -> str:
    """With a comma before it, if there is one."""
    own = {"ridge": penalty.ridge, "lasso": penalty.lasso}
    parts = [f", {name} λ = {words.exact(value)}" for name, value in own.items() if value]
    return "".join(parts) + ", shrinkage by family" * bool(penalty.families)


def method_in_words(method: Method) -> str:
    """Such as "Adam (batches of 32)"."""
    size, schedule = method.batch_size, SCHEDULES[method.schedule].name
    parts = ["one row at a time" if size == 1 else f"batches of {size:,}"] if size else []
    parts += [schedule[0].lower() + schedule[1:]] * (method.schedule != "constant")
    return method.optimizer.name + f" ({', '.join(parts)})" * bool(parts)


def midway(name: str) -> str:
    """For the middle of a sentence, where only a proper name keeps its capital."""
    is_plain = name.startswith(("Gradient", "Momentum", "Mini", "Stochastic"))
    return name[0].lower() + name[1:] if is_plain else name


def exact_in_words(settings: DescentSettings) -> str:
    fit = "exact least-squares fit" if settings.loss == "squared" else "exact fit of Huber's loss"
    return f"the {fit}{penalty_in_words(settings.criterion.penalty)}"


def run_in_words(descent: Descent, run: Trajectory) -> str:
    criterion, name = run.objective.criterion, method_in_words(descent.method)
    loss = ", Huber's loss" * (criterion.loss == "huber")
    return (
        f"{midway(name)} after {words.steps(run.iterations)} at α = "
        f"{words.exact(run.rate)}{loss}{penalty_in_words(criterion.penalty)} ({run.verdict})"
    )
