"""Pinned models are scored on the rows that they share."""

from types import SimpleNamespace

import numpy as np
from pytest import approx

from playground import pinned_models
from playground.session import Session
from playground.settings import Settings


def pinned(**runs):
    pins = [
        SimpleNamespace(name=name, settings=settings, size=(50, 1, [1]))
        for name, settings in runs.items()
    ]
    return pinned_models.compared(Session(), pins)


def test_pinned_models_are_scored_on_the_rows_that_they_share():
    one = Settings().changed(features=("size",), rows=50)
    frame = Session().workspace.table(one.data).frame
    x, y, most = frame["size"].to_numpy(), frame["price"].to_numpy(), frame["size"].median()
    two = one.changed(filters=(("size", None, most),))
    others = {"A": one.changed(target="age"), "B": one.changed(rows=60)}
    listing, note = pinned(**others, C=one.changed(features=()), D=one, E=two).result()
    held, small = np.isin(np.arange(50), np.random.RandomState(0).permutation(50)[:10]), x <= most
    fits = [np.polyfit(x[rows], y[rows], 1) for rows in (~held, ~held & small)]
    errors = np.array([(np.polyval(fit, x) - y)[held & small] for fit in fits])
    assert list(listing.frame["Run"]) == ["D", "E"]
    assert list(listing.frame["Held-out RMSE"]) == approx(np.sqrt(np.mean(errors**2, axis=1)))
    assert listing.writers["Held-out typical error"](0.12345) == "12.3%"
    assert listing.frame["Model"][0].startswith("exact")
    assert note == (
        f"Each model is scored on the same {sum(small & ~held)} cross-validated rows and "
        f"{sum(small & held)} held-out rows. Another table or target, so not scored here: A and B. "
        "C cannot be scored. Choose at least one feature, other than the target."
    )
    listing, note = pinned(A=one, B=one.changed(held_out=0)).result()
    assert note == "Each model is scored on the same 40 cross-validated rows."
    listing, note = pinned(A=two, B=one.changed(filters=(("size", most + 1, None),))).result()
    assert listing is None and note == "These models have no rows in common to be scored on."
    assert "in common" not in pinned(A=one.changed(features=())).result()[1]
    changes = {}, {"folds": 3}, {"ridge": 1.0}
    assert len({pinned(A=one.changed(**each)).key for each in changes}) == 3


def test_a_pin_that_passes_over_its_rows_is_expected_to_take_ten_times_as_long():
    plain, robust = (Settings().changed(loss=loss) for loss in ("squared", "huber"))
    assert pinned(A=plain).seconds > 0
    assert pinned(A=plain, B=robust).seconds == approx(11 * pinned(A=plain).seconds)
