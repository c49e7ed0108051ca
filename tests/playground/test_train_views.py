"""The columns that a fit is drawn over, and the numbers of one step."""

import numpy as np
import pandas as pd

from playground.views import axes, one_step
from tests.models import opened
from tests.playground.viewed import csv, generated


def test_a_fit_is_drawn_over_the_columns_that_go_with_the_target():
    a, b, c, d = np.random.default_rng(0).normal(size=(4, 300))
    text = csv(
        a=1000 * a + 9000,
        yes=d > 0,
        zone=np.where(a > 1, "p", "q"),
        b=b,
        c=c + 50,
        y=900 + b - 3 * c + 6 * (d > 0),
    )
    workspace, settings = opened(text)
    problem = workspace.problem(settings)
    assert axes.number_columns(problem) == ["a", "yes", "b", "c"]
    assert axes.strongest_columns(problem) == ["b", "c"]
    for chosen, drawn in {
        ("", ""): "bc",
        ("a", ""): "ab",
        ("", "b"): "cb",
        ("c", "a"): "ca",
        ("b", "b"): "bc",
    }.items():
        assert axes.fit_columns(problem, *chosen) == list(drawn)
    for features, drawn in ((("b",), ["b"]), (("zone",), [])):
        assert (
            axes.fit_columns(workspace.problem(settings.changed(features=features)), "", "b")
            == drawn
        )


def test_one_step_says_what_its_numbers_are():
    found = one_step.update(*generated(scaling="none", step=0))
    assert (found.step, found.end, found.lines_label, found.lines_note) == (1, 250, "value", "")
    assert list(found.listing.frame)[1:] == [
        "Old value",
        "Gradient",
        "New value = old − α × gradient",
    ]
    assert "after scaling" not in one_step.key_to_symbols(*generated(scaling="none"))
    assert "after scaling" in one_step.key_to_symbols(*generated())
    noise = np.random.default_rng(0).normal(size=(300, 9))
    wide = pd.DataFrame(noise).add_prefix("f").assign(y=50 + noise @ [9, -8, 0, 7, 6, 1, 5, 4, 3])
    found = one_step.update(*opened(wide.to_csv(index=False)))
    assert list(found.lines) == [*(f"w: f{n}" for n in (0, 1, 3, 4, 6, 7, 8)), "b (bias)"]
    assert "the 8 largest of 10" in found.lines_note and found.lines_label == "scaled value"
