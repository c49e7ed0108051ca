"""The search for the best degree: its candidates, its repeats and its time."""

import numpy as np
import pytest

from core import InputError
from playground.views import degrees
from playground.workspace import Workspace
from tests.models import opened
from tests.playground.viewed import csv, generated


def test_only_numbers_and_dates_can_have_their_degree_raised():
    n = np.arange(40)
    text = csv(a=n % 7, pool=n % 2 == 0, sold=np.datetime64("2020-01-01") + n, y=n + 90 * (n % 2))
    assert degrees.candidates(*opened(text)) == (["a", "sold"], ["sold"])
    assert degrees.candidates(*opened(text, sweep_features=("gone", "a")))[1] == ["a"]
    with pytest.raises(InputError, match="no degree to choose"):
        degrees.candidates(*opened(text, features=("pool",)))


@pytest.mark.parametrize(
    "change", [{"folds": 3}, {"ridge": 900.0}, {"seed": 1}, {"sweep_features": ("age",)}]
)
def test_a_search_is_made_again_when_its_settings_change(change):
    workspace, settings = generated(sweep_degree=2)
    first = degrees.sweep(workspace, settings).result()
    again = degrees.sweep(workspace, settings.changed(**change)).result()
    assert again == degrees.sweep(Workspace(), settings.changed(**change)).result() != first


def test_the_time_of_a_search_counts_every_term_and_fit(monkeypatch):
    monkeypatch.setattr(degrees, "seconds_to_cross_validate", lambda *sizes: sizes)
    chosen = {"sweep_features": ("size", "age"), "degrees": (("size", 4), ("floors", 2))}
    assert degrees.sweep(*generated(**chosen, sweep_degree=3)).seconds == (
        160,
        4,
        [5, 7, 9],
        6,
        "squared",
    )
