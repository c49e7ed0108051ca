"""The scores of a comparison, worked out by hand."""

from dataclasses import replace

import numpy as np
from pytest import approx

from tabular.validation import Comparison, best_degree, typical_error


def test_a_comparisons_scores():
    y, predicted = np.array([10, 20, 40, 100.0]), np.array([11, 17.9, 60, 95])
    found = Comparison(np.array([7, 3, 5, 1]), y, predicted, y + 1)
    assert (found.typical_error, found.within_a_tenth) == approx((0.1025, 0.5))
    assert found.log_errors == approx(np.log(y / predicted))
    assert found.rmse(True) == approx(np.sqrt(np.mean(np.log(y / predicted) ** 2)))
    assert found.rmse(False) == approx(np.sqrt(np.mean((y - predicted) ** 2)))
    part = found.on(np.array([1, 7]))
    parts = part.rows, part.observed, part.predicted, part.guess
    assert [*map(list, parts)] == [[7, 1], [10, 100], [11, 95], [11, 101]]
    assert replace(found, observed=y - 10, predicted=predicted - 10).typical_error == approx(3.55)
    assert typical_error(y[:3], np.array([np.nan, 21, 43]), False) == 3
    sweep = [replace(found, predicted=each) for each in (y - 11, y + 5, 1.1 * y)]
    assert (best_degree(sweep), best_degree(sweep, True)) == (2, 3)
