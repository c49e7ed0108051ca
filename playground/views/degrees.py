"""Error against polynomial degree."""

from dataclasses import dataclass

from core import InputError
from tabular.prepare import Problem
from tabular.table import RANGED
from tabular.terms import TermChoice
from tabular.validation import best_degree, cross_validate, folds, score_rows

from .. import words
from ..jobs import Job, seconds_to_cross_validate
from ..settings import Settings
from ..training import trainer
from ..workspace import Workspace
from .axes import by_strength


@dataclass(frozen=True)
class Sweep:
    training: list[float]  # RMSE at degree 1, 2...
    validated: list[float]
    best: int
    terms: TermChoice  # with the best degree
    sentence: str


def candidates(workspace: Workspace, settings: Settings) -> tuple[list[str], list[str]]:
    """The features whose degree can be raised, and those that are."""
    problem = workspace.problem(settings)
    name_of = {f.columns[0]: f.name for f in problem.data.features if f.kind in RANGED}
    if not (names := list(name_of.values())):
        raise InputError("No chosen feature is a number, so there is no degree to choose.")
    likely = [name_of[column] for column in by_strength(problem) if column in name_of]
    picked = [name for name in settings.view.sweep_features if name in names]
    return names, picked or likely[:1]


def sweep(workspace: Workspace, settings: Settings) -> Job[Sweep]:
    problem, count = workspace.problem(settings), settings.view.folds
    data, chosen = problem.data, tuple(candidates(workspace, settings)[1])
    degrees = range(1, settings.view.sweep_degree + 1)
    choices = [settings.terms.with_degree(chosen, degree) for degree in degrees]
    train = trainer(settings.changed(model="exact"))

    log = settings.selection.log_target

    def compute() -> Sweep:
        problems = (Problem(data, choice) for choice in choices[::-1])  # the largest may be refused
        training = [score_rows(p, train(p), data.training).rmse(log) for p in problems][::-1]
        splits = folds(workspace.edited(settings), data, count, settings.data.seed)
        results = cross_validate(splits, choices, train)
        errors, best = [result.rmse(log) for result in results], best_degree(results, log)
        return Sweep(training, errors, best, choices[best - 1], _sentence(errors, best, count))

    own = dict(settings.terms.degrees)
    others = len(problem.design.terms) - sum(own.get(name, 1) for name in chosen)
    terms = [others + degree * len(chosen) for degree in degrees]
    seconds = seconds_to_cross_validate(
        len(problem.y), len(data.features), terms, count + 1, settings["loss"]
    )
    tried, rest = tuple(frozenset(each.degrees) for each in choices), settings.changed(degrees=())
    key = rest.problem, tried, count, settings.descent.criterion.for_the_optimum
    return Job(workspace, "sweep", key, seconds, compute)


def _sentence(errors: list[float], best: int, folds: int) -> str:
    error, highest = f"a {folds}-fold error of {words.number(errors[best - 1])}", len(errors)
    found = f"Degree {best} is best, with {error}: no degree up to {highest} beats it by 1%."
    if best == highest:
        found = f"Degree {best} is the best of those tried, with {error}. A higher one may beat it."
    return f"{found} Each point is an exact fit, so slow descent is not taken for a poor degree."
