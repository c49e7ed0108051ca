"""The notes under the scores."""

import numpy as np
import pytest

from playground.views import scores
from tests.models import opened
from tests.playground.viewed import csv, generated


@pytest.mark.parametrize(
    ("rows", "error", "named"), [(150, 5, True), (150, 4, False), (145, 50, False)]
)
def test_a_house_is_named_for_two_fifths_of_the_error_of_thirty(rows, error, named):
    held, x = np.random.RandomState(0).permutation(rows)[: rows // 5], np.arange(rows) % 9
    y = 2.0 * x
    y[held] += [error, *[1] * (len(held) - 1)]
    note = scores.outlier_note(*opened(csv(x=x, zone=np.where(x % 2, "a", "b"), y=y), held_out=20))
    start = f"One house, data row {held[0] + 1}, makes 46% of the held-out squared error. MAE"
    assert note.startswith(start) if named else note == ""


def test_the_errors_of_a_log_fit_are_said_to_be_in_the_targets_units():
    assert "these errors are in units of price" in scores.note(*generated(log_target=True))
