"""The weights in words, with their statistics, and at the player's step."""

import numpy as np

from playground.views import weights
from tests.models import opened
from tests.playground.viewed import csv, generated


def sentences(text, **changes):
    return weights.in_words(*opened(text, **changes))[1].frame.set_index("Term").iloc[:, 0]


def test_each_kind_of_term_has_its_sentence():
    rng = np.random.default_rng(0)
    lot, b, days = rng.integers(1, 50, (3, 40))
    zone = np.array(["a"] * 25 + ["b"] * 13 + ["c", "d"])
    y = 500 - 3 * lot + 4 * np.sqrt(b) + 2 * days / 365.25 + 7 * (zone == "b") - 9 * (zone > "b")
    text = csv(
        lot=[f"{n} acres" for n in lot],
        twice=2 * lot,
        b=b,
        zone=zone,
        sold=np.datetime64("2020-01-01") + days,
        y=y,
    )
    assert list(sentences(text, functions=(("b", "sqrt"),), degrees=(("b", 0),)).sort_values()) == [
        "One more acre of lot: y falls by 3.",
        "One more unit of √(b): y rises by 4.",
        "The other terms determine this one, so its weight has no meaning.",
        "The predicted y when every term is 0.",
        "sold a year later: y rises by 2.",
        "zone is a rare level (c and d) rather than a: y falls by 9.",
        "zone is b rather than a: y rises by 7.",
    ]
    halving = sentences(csv(x=[1, 2, 3], y=[8, 4, 2]), log_target=True)
    assert list(halving) == [
        "One more unit of x: y falls by 50%.",
        "The predicted log(y) when every term is 0.",
    ]


def test_a_repeated_term_is_named_and_has_no_statistics():
    text = csv(a=[1, 2, 3, 4, 5], twice=[2, 4, 6, 8, 10], b=[1, 0, 4, 1, 1], y=[1, 3, 2, 5, 9])
    listing, (note, _) = weights.with_statistics(*opened(text, iterations=None))
    assert note.startswith("The other terms already determine twice.")
    assert list(listing.frame["Standard error"].isna()) == [False, True, False, False]
    assert list(listing.frame["VIF"].isna()) == [False, True, False, True]


def test_a_run_that_blew_up_has_weights_only_before_its_end():
    listing, notes = weights.at_the_players_step(*generated(rate=9.0))
    assert list(listing.frame) == ["Term", "Exact", "True"]
    assert notes == ["The run is diverging, so it has not reached the exact weights."]
    listing, notes = weights.at_the_players_step(*generated(rate=9.0, step=1))
    assert "Descent" in listing.frame and notes == ["Descent's weights are those at step 1."]


def test_true_weights_are_shown_only_where_they_are_the_models():
    extra = weights.with_statistics(*generated(features=("depth", "age")))[0]
    assert list(extra.frame["True"]) == [0, -1.2, 80]
    for change in (
        {"log_target": True},
        {"target": "depth"},
        {"source": "valley", "features": ("size",)},
    ):
        assert "True" not in weights.with_statistics(*generated(**change))[0].frame
