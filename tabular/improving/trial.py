"""A recipe for a model, and how well it does in cross-validation."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..engine import Criterion, FamilyFits, Floats, Penalty, tamed
from ..prepare import Problem, Rows, Selection, prepare, shuffled, to_target_units
from ..table import Table
from ..terms import TermChoice

FOLDS, MOST_ROWS, ROUNDS = 5, 20_000, 6
ROUND_CELLS = 20_000_000  # a small problem can afford more rounds
DELTA = 1.0  # in medians of the absolute error


@dataclass(frozen=True)
class Recipe:
    """Ordinary settings, all of which can be made by hand."""

    selection: Selection
    terms: TermChoice = TermChoice()
    shrinks: bool = False
    resists: bool = False

    def changed(self, **values: Any) -> "Recipe":
        def own(part: object) -> dict[str, Any]:
            return {name: value for name, value in values.items() if name in vars(part)}

        parts: dict[str, Any] = {
            "selection": replace(self.selection, **own(self.selection)),
            "terms": replace(self.terms, **own(self.terms)),
        }
        return replace(self, **own(self), **parts)


@dataclass(frozen=True, eq=False)
class Trial:
    """Predictions are in the target's units."""

    recipe: Recipe
    criterion: Criterion  # with the λ and the δ that were learnt
    terms: int
    middle: float  # the median of what is fitted
    validated: Floats  # each of the search's rows, from the other folds
    held: Floats  # the held-out rows, for the report alone
    strength: dict[str, float]  # how far each feature moves the fit


def rows_to_search(rows: Rows, seed: int) -> Rows:
    """Shuffled, so that a fold is a stretch of them. A large table gives a sample."""
    training, held = (
        each[shuffled(len(each), seed)[:MOST_ROWS]] for each in (rows.training, rows.held)
    )
    return Rows(training, held)


def try_recipe(table: Table, rows: Rows, recipe: Recipe, earlier: Penalty) -> Trial:
    problem = Problem(prepare(table, recipe.selection, rows), recipe.terms)
    data, y, count = problem.data, problem.y, len(problem.y)
    ends = np.arange(1, (folds := min(FOLDS, count)) + 1) * count // folds
    fits = FamilyFits(problem.design, problem.X, y, ends)
    penalty, delta = _learn(fits, recipe, earlier)
    parameters = fits.fit(penalty, delta, max(ROUNDS, min(30, ROUND_CELLS // fits.A.size)))
    w, b = fits.weights(parameters[0])
    held = problem.design.predict(data.X[data.held], w, b)
    validated, held = (
        to_target_units(each, recipe.selection.log_target)
        for each in (fits.out_of_fold(parameters), held)
    )
    criterion = Criterion(penalty=penalty, loss="huber" if delta else "squared", delta=delta)
    return Trial(
        recipe,
        criterion,
        len(w),
        float(np.median(y)),
        validated,
        held,
        _strength(problem, fits, parameters[0]),
    )


def _learn(fits: FamilyFits, recipe: Recipe, penalty: Penalty) -> tuple[Penalty, float | None]:
    """Each family's λ, and Huber's δ. A wild row has no more say in them than in the fit."""
    y, delta, inside = fits.y, None, 1.0
    target = tamed(y) if recipe.resists else y
    penalty = fits.learn(target, penalty, 2) if recipe.shrinks else Penalty()
    if recipe.resists:
        fitted = fits.A @ fits.squared(target, penalty)
        typical = float(np.median(np.abs(y - fitted)))
        if delta := float(f"{DELTA * typical:.2g}") or None:
            inside = float(np.mean(np.abs(y - fitted) <= delta)) or 1.0
            target = fitted + np.clip(y - fitted, -3 * typical, 3 * typical)
    if recipe.shrinks:
        learnt = fits.learn(target, penalty, 3).families
        penalty = Penalty(
            families=tuple((name, float(f"{inside * each:.2g}")) for name, each in learnt)
        )
    return penalty, delta


def _strength(problem: Problem, fits: FamilyFits, parameters: Floats) -> dict[str, float]:
    owner = {
        column: feature.name for feature in problem.data.features for column in feature.columns
    }
    some = fits.A[:2000]
    parts = dict.fromkeys(owner.values(), np.zeros(len(some)))
    for place, term in enumerate(problem.design.terms):
        if len(term.columns) == 1:
            name = owner[term.factors[0].column]
            parts[name] = parts[name] + some[:, place] * parameters[place]
    return {name: float(part.std()) for name, part in parts.items()}
