"""Try every recipe, and keep the simplest that give the student's numbers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..descent.trajectory import check_rate_and_steps
from ..errors import InputError
from ..exact.summary import Summary
from ..examples import examples_of
from ..objective.criterion import Cost, Criterion
from ..scaling import Scaling
from .printed import Printed, read_printed
from .recipes import Recipe, Scaled, after, loops, one_step, stepped, views
from .report import Diagnosis, in_words

MOST_TERMS, MOST_MISTAKES = 50, 3
ALTERNATIVES = 20  # about how many recipes differ from any one in a single way
MOST_LUCK = 0.01  # that any recipe as simple would have fitted by accident
# Of the largest part of a prediction: how far two ways of adding up the same steps can drift.
DRIFT, SINGLE_DRIFT = 1e-11, 1e-5


@dataclass(frozen=True, eq=False)
class Task:
    """What the student was asked to run."""

    summaries: list[Summary]  # of the training rows, then of all the rows if there are more
    rate: float
    iterations: int
    terms: tuple[str, ...]

    def seen_by(self, recipe: Recipe) -> Scaled:
        return Scaled(self.summaries[recipe.all_rows], recipe.scaling, recipe.scales_target)


def diagnose(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike | str,
    b: ArrayLike | str | None,
    learning_rate: float,
    iterations: int,
    *,
    scaling: Scaling = "zscore",
    cost: Cost = "half_mse",
    training: ArrayLike | None = None,
) -> Diagnosis:
    """What a loop does, if it reached w and b from zero on the raw X. Either may be printed text.

    `scaling`, `cost` and the `training` rows are what is expected of it. With b None, w has both.
    """
    task, criterion = task_of(X, y, learning_rate, iterations, training), Criterion(scaling, cost)
    given = read_printed([w] if b is None else [w, b], task.terms)
    return diagnosis_of(task, given, Recipe(criterion.scaling, criterion.cost))


def task_of(
    X: ArrayLike, y: ArrayLike, rate: float, iterations: int, training: ArrayLike | None = None
) -> Task:
    check_rate_and_steps(rate, iterations)
    whole = examples_of(X, y)
    check_size(whole.X.shape[1])
    _ = whole.summary  # it names any value that is no number
    both = np.column_stack([whole.X, whole.y])
    try:
        parts = [both] if training is None else [both[np.asarray(training)], both]
    except IndexError as error:
        raise InputError(f"training must pick rows of X, by place or by mask ({error}).") from None
    parts = parts[: 1 if len(parts[0]) == len(both) else 2]
    summaries = [examples_of(rows, rows[:, -1]).summary for rows in parts]
    return Task(summaries, float(rate), int(iterations), whole.design.names)


def check_size(terms: int) -> None:
    if terms > MOST_TERMS:
        raise InputError(f"{terms:,} terms is past the limit of {MOST_TERMS} to check. Use fewer.")


def diagnosis_of(task: Task, given: Printed, expected: Recipe) -> Diagnosis:
    if _has_blown_up(given.values):
        return Diagnosis(expected, trouble="overflow")
    with np.errstate(all="ignore"):
        found = _simplest(task, given, expected)
        if found.trouble == "digits" or found.is_right:
            return found
        if _is_an_optimum(task, given):  # where every long enough run ends, right or wrong
            right = _simplest(task, given, expected, most_mistakes=0)
            return right if right.found else replace(found, trouble="optimum")
        if found.found or given.is_single:
            return found
        near = _simplest(task, replace(given, is_single=True), expected)
    return replace(found, nearly=near.explanations[:1])


def _has_blown_up(values: Floats) -> bool:
    """Past float64; or so far in one number that the others may be nothing but its rounding."""
    *_, second, largest = np.sort(np.abs(values))
    return not np.isfinite(largest) or bool(largest > 1e15 and second < DRIFT * largest)


def _simplest(
    task: Task, given: Printed, expected: Recipe, most_mistakes: int = MOST_MISTAKES
) -> Diagnosis:
    fits = [each for each in _fitting(task, given) if len(_mistakes(each)) <= most_mistakes]
    sizes = [len(each.differences_from(expected)) for each in fits]
    if not fits:
        return Diagnosis(expected, trouble="unknown")
    if given.luck * comb(ALTERNATIVES, min(sizes)) > MOST_LUCK:
        return Diagnosis(expected, trouble="digits")
    fits.sort(key=lambda each: len(_mistakes(each)))
    simplest: dict[str, Recipe] = {}  # by its words, which some near twins share
    for each in fits:
        if len(each.differences_from(expected)) == min(sizes):
            simplest.setdefault(in_words(each, expected), each)
    first = next(iter(simplest.values()))
    unseen = [each for each in fits if _adds_one_mistake(each, first)]
    return Diagnosis(expected, tuple(simplest.values()), tuple(unseen))


def _adds_one_mistake(recipe: Recipe, to: Recipe) -> bool:
    """When b is updated makes no difference to centred features, so that is not worth a word."""
    is_one_more = len(_mistakes(recipe)) == len(_mistakes(to)) + 1
    is_only_b = recipe.order != to.order and "each" not in recipe.order
    return is_one_more and len(recipe.differences_from(to)) == 1 and not is_only_b


def _mistakes(recipe: Recipe) -> list[str]:
    return recipe.differences_from(recipe.corrected)


def _fitting(task: Task, given: Printed) -> Iterator[Recipe]:
    for seen in views(len(task.summaries) > 1):
        data, own = task.seen_by(seen), list(loops(seen))
        steps = np.array([one_step(loop, data, task.rate) for loop in own])
        ends = after(steps, task.iterations - 1)
        for extra in (-1, 0, 1):
            for place, original, b_first in _matches(ends, data, given):
                yield replace(
                    own[place], extra_steps=extra, original_units=original, b_first=b_first
                )
            ends = stepped(steps, ends)


def _is_an_optimum(task: Task, given: Printed) -> bool:
    each = map(task.seen_by, views(len(task.summaries) > 1))
    is_match = any(any(_matches(data.optimum[None], data, given)) for data in each)
    return is_match and given.luck * ALTERNATIVES < MOST_LUCK


def _matches(ends: Floats, data: Scaled, given: Printed) -> Iterator[tuple[int, bool, bool]]:
    """Which of these give the numbers; whether in original units; and whether with b first."""
    forms = _forms(ends, data, SINGLE_DRIFT if given.is_single else DRIFT)
    for original, b_first in product(range(1 + data.is_changed), range(2 - given.names_b)):
        values, drift = (np.roll(each, b_first, axis=-1) for each in forms[original])
        is_near = np.abs(values - given.values) <= given.slack + drift
        for place in np.flatnonzero((is_near & np.isfinite(drift)).all(axis=-1)).tolist():
            yield place, bool(original), bool(b_first)


def _forms(ends: Floats, data: Scaled, share: float) -> list[tuple[Floats, Floats]]:
    """Scaled, then in the data's own units; each with how far rounding may have moved it."""
    sizes = np.sqrt(data.gradient.diagonal())
    sizes[sizes == 0] = 1
    drift = share * (np.abs(ends) * sizes).max(axis=-1, keepdims=True) / sizes
    unscaled = drift * data.size / np.append(data.scaler.divisor, 1)
    unscaled[:, -1] += unscaled[:, :-1] @ np.abs(data.scaler.shift)
    return [(ends, drift), (data.in_original_units(ends), unscaled)]
