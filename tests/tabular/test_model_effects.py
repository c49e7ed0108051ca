"""The curve of one feature's effect."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tabular.model import effects
from tests import models


def curve_of(x, y, **changes):
    data = pd.DataFrame({"x": x, "y": y}).to_csv(index=False)
    workspace, settings = models.opened(data, **changes)
    model = workspace.model(settings)
    return effects.curve(model, workspace.problem(settings).X, model.features[0])


@pytest.mark.parametrize(
    ("x", "at"),
    [
        (np.arange(12.0) ** 2, np.arange(12) ** 2),
        (np.arange(13.0), np.linspace(0, 12, 50)),
        (np.arange(401.0), np.linspace(2, 398, 50)),
        (np.append(np.zeros(2000), np.arange(-6, 7)), np.linspace(-6, 6, 50)),
    ],
)
def test_a_numbers_curve_spans_its_usual_values(x, at):
    found = curve_of(x, 3 * x + 2)
    assert found.at == approx(at) and found.change == approx(3 * (at - x.mean()), abs=1e-9)


def test_a_curve_of_levels_has_the_twelve_commonest_and_none_that_is_empty():
    level = np.repeat(np.arange(14), np.arange(14) + 2)
    found = curve_of([f"a{i}" for i in level], level**2)
    assert found.at == [f"a{i}" for i in range(13, 1, -1)]
    assert found.change == approx(np.arange(13, 1, -1) ** 2 - np.mean(level**2))
    assert curve_of(list("abbabb"), [2, 5, 5] * 2, most_levels=5).at == ["b", "a"]
    found = curve_of(["yes", "no", "no", "no"], [6, 2, 2, 2])
    assert found.at == ["no", "yes"] and found.change == approx([-1, 3])
