"""A model from a problem and its weights."""

import numpy as np

from ..engine import Criterion, Dependencies, Floats, Uncertainty
from ..prepare import Problem
from ..table import Habits, ReadOptions, Table
from .formula import Origin, Target
from .model import Model

ERROR_SHARES = np.linspace(0, 1, 401)


def model_of(
    table: Table,
    reading: ReadOptions,
    problem: Problem,
    criterion: Criterion,
    weights: tuple[Floats, float],
    method: str,
    uncertainty: Uncertainty | None = None,
) -> Model:
    selection, known = problem.data.selection, problem.data.observed[problem.data.training]
    unit = table.habits.get(selection.target, Habits()).unit.replace("%", "")
    target = Target(
        selection.target, selection.log_target, unit, float(known.min()), float(known.max())
    )
    # Shrinkage by family is there to settle what the rows leave open.
    dependencies = Dependencies(np.zeros((len(weights[0]) + 1, 0)), np.zeros(0))
    if not criterion.penalty.families:
        dependencies = Dependencies.of(problem.unpenalised)
    parts = problem.data.features, Origin.of(table, reading), problem.design
    return Model(method, target, *parts, *weights, dependencies, uncertainty)


def error_quantiles(errors: Floats) -> Floats | None:
    """Placed so that a new error is as likely to fall in any gap between two old ones."""
    known = errors[np.isfinite(errors)]
    return np.quantile(known, ERROR_SHARES, method="weibull") if len(known) else None


def widest_quantiles(*sets: Floats) -> Floats | None:
    """Of the set of errors whose middle 90% spans the most."""
    found = [each for each in map(error_quantiles, sets) if each is not None]
    return max(found, key=lambda each: np.ptp(np.quantile(each, [0.05, 0.95])), default=None)
