"""Scores on rows that the model has not seen, in the target's own units."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .engine import Floats, Indices, InputError, Scores, lazy, score
from .prepare import Prepared, Problem, Rows, prepare, shuffled, to_target_units
from .table import Table
from .terms import TermChoice

Weights = tuple[Floats, float]
Trainer = Callable[[Problem], Weights]


@dataclass(frozen=True, eq=False)
class Comparison:
    rows: Indices  # of the table
    observed: Floats
    predicted: Floats
    guess: Floats  # the baseline, which always guesses the training rows' mean

    @lazy
    def model(self) -> Scores:
        return score(self.observed, self.predicted)

    @lazy
    def baseline(self) -> Scores:
        return score(self.observed, self.guess)

    @property
    def is_relative(self) -> bool:
        """Whether errors can be given in per cent."""
        return bool((self.observed > 0).all())

    @lazy
    def typical_error(self) -> float:
        return typical_error(self.observed, self.predicted, self.is_relative)

    @property
    def within_a_tenth(self) -> float:
        return float(np.mean(np.abs(self.predicted - self.observed) <= 0.1 * self.observed))

    @lazy
    def log_errors(self) -> Floats:
        with np.errstate(all="ignore"):
            return np.log(self.observed) - np.log(self.predicted)

    @property
    def log_rmse(self) -> float:
        """NaN if a value or a prediction has no log."""
        return float(np.sqrt(np.mean(self.log_errors**2)))

    def rmse(self, of_the_log: bool) -> float:
        return self.log_rmse if of_the_log else self.model.rmse

    def on(self, rows: Indices) -> "Comparison":
        kept = np.isin(self.rows, rows)
        return Comparison(
            self.rows[kept], self.observed[kept], self.predicted[kept], self.guess[kept]
        )


def typical_error(observed: Floats, predicted: Floats, is_relative: bool) -> float:
    """The median absolute error, as a share of the true value or in the target's units."""
    errors = np.nan_to_num(np.abs(predicted - observed), nan=np.inf)
    return float(np.median(errors / observed if is_relative else errors))


def predictions(problem: Problem, weights: Weights, rows: slice) -> Floats:
    fitted = problem.design.predict(problem.data.X[rows], *weights)
    return to_target_units(fitted, problem.data.selection.log_target)


def score_rows(problem: Problem, weights: Weights, rows: slice) -> Comparison:
    data = problem.data
    observed, places = (
        data.observed[rows].copy(),
        np.append(data.rows.training, data.rows.held)[rows],
    )
    guess = np.full(len(observed), data.observed[data.training].mean())
    return Comparison(places, observed, predictions(problem, weights, rows), guess)


def folds(table: Table, data: Prepared, count: int, seed: int) -> Iterator[Prepared]:
    """Split the training rows `count` ways, and prepare each split from scratch.

    Each fold learns its own medians, levels and scaling. The held-out rows take no part.
    """
    rows = data.rows.training
    if len(rows) < max(count, 4):
        raise InputError(
            f"{len(rows)} training rows are too few for {count}-fold cross-validation. "
            "Use fewer folds or more rows."
        )
    fold_of = shuffled(len(rows), seed) % count
    for fold in range(count):
        yield prepare(table, data.selection, Rows(rows[fold_of != fold], rows[fold_of == fold]))


def cross_validate(
    splits: Iterator[Prepared], choices: Sequence[TermChoice], train: Trainer
) -> list[Comparison]:
    """For each choice of terms, the scores of all the folds' predictions taken together."""
    found: list[list[Comparison]] = [[] for _ in choices]
    for data in splits:
        for choice, own in zip(choices, found, strict=True):
            problem = Problem(data, choice)
            own.append(score_rows(problem, train(problem), data.held))
    parts = "rows", "observed", "predicted", "guess"
    return [
        Comparison(*(np.concatenate([getattr(each, part) for each in own]) for part in parts))
        for own in found
    ]


def best_degree(sweep: list[Comparison], of_the_log: bool = False) -> int:
    """The lowest degree, counted from 1, within 1% of the lowest error. Less than that is luck."""
    errors = np.nan_to_num([result.rmse(of_the_log) for result in sweep], nan=np.inf)
    rounding = 1e-9 * (1 if of_the_log else sweep[0].baseline.rmse)
    return int(np.argmax(errors <= 1.01 * errors.min() + rounding)) + 1
