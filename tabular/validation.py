"""Scores on rows that the model has not seen, in the target's own units."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .engine import Floats, InputError, Scores, score
from .prepare import Prepared, Problem, Rows, TermChoice, prepare, shuffled, to_target_units
from .table import Table

Weights = tuple[Floats, float]
Trainer = Callable[[Problem], Weights]


@dataclass(frozen=True)
class Comparison:
    model: Scores
    baseline: Scores  # always guessing the training rows' mean
    worst: int  # the place of the row with the largest error
    worst_share: float  # its part of the sum of squared errors


def predictions(problem: Problem, weights: Weights, rows: slice) -> Floats:
    fitted = problem.design.predict(problem.data.X[rows], *weights)
    return to_target_units(fitted, problem.data.selection.log_target)


def score_rows(problem: Problem, weights: Weights, rows: slice) -> Comparison:
    observed = problem.data.observed[rows]
    guess = np.full(len(observed), _training_mean(problem.data))
    return _compare(observed, predictions(problem, weights, rows), guess)


def _compare(observed: Floats, predicted: Floats, guess: Floats) -> Comparison:
    with np.errstate(all="ignore"):
        squares = (predicted - observed) ** 2
        share = float(squares.max() / squares.sum())
    return Comparison(
        score(observed, predicted), score(observed, guess), int(squares.argmax()), share
    )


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
    observed, guesses = [], []
    predicted: list[list[Floats]] = [[] for _ in choices]
    for data in splits:
        observed.append(data.observed[data.held].copy())
        guesses.append(np.full(len(observed[-1]), _training_mean(data)))
        for choice, found in zip(choices, predicted, strict=True):
            problem = Problem(data, choice)
            found.append(predictions(problem, train(problem), data.held))
    truth = np.concatenate(observed)
    return [_compare(truth, np.concatenate(found), np.concatenate(guesses)) for found in predicted]


def best_degree(sweep: list[Comparison]) -> int:
    """The lowest degree, counted from 1, within 1% of the lowest error. Less than that is luck."""
    errors = np.nan_to_num([result.model.rmse for result in sweep], nan=np.inf)
    return int(np.argmax(errors <= 1.01 * errors.min() + 1e-9 * sweep[0].baseline.rmse)) + 1


def _training_mean(data: Prepared) -> float:
    return float(data.observed[data.training].mean())
