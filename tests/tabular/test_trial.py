"""One trial of a recipe, against least squares by hand."""

import numpy as np
from pytest import approx

from core.objective.criterion import Criterion
from core.objective.penalty import Penalty
from tabular.improving.trial import Recipe, try_recipe
from tabular.model.frames import table_of
from tabular.prepare import Rows, Selection
from tests.noise import noise


def tried_on_fifty(**changes):
    frame = noise(60, "abe").eval("y = exp(3 + 0.5 * a - 0.2 * b + 0.1 * e)")
    recipe = Recipe(Selection("y", ("a", "b"), log_target=True)).changed(**changes)
    found = try_recipe(table_of(frame), Rows(np.arange(50), np.arange(50, 60)), recipe, Penalty())
    return found, frame[["a", "b"]].assign(one=1).to_numpy(), np.log(frame["y"].to_numpy())[:50]


def test_a_plain_trial_is_least_squares_in_five_folds():
    found, A, y = tried_on_fifty()
    own, fold = A[:50], np.arange(50) // 10
    w = np.linalg.lstsq(own, y)[0]
    apart = [own[fold == k] @ np.linalg.lstsq(own[fold != k], y[fold != k])[0] for k in range(5)]
    assert found.validated == approx(np.exp(np.hstack(apart)))
    assert found.held == approx(np.exp(A[50:] @ w))
    assert (found.terms, found.middle, found.criterion) == (2, np.median(y), Criterion())
    assert found.strength == approx(dict(zip("ab", (abs(w) * own.std(axis=0))[:2], strict=True)))


def test_a_features_strength_sums_its_own_terms_and_no_products():
    found, A, y = tried_on_fifty(degrees=(("a", 2),), products=("a", "b"))
    a, b, one = A[:50].T
    w = np.linalg.lstsq(np.column_stack([a, a * a, b, a * b, one]), y)[0]
    assert found.strength == approx({"a": (w[0] * a + w[1] * a * a).std(), "b": (w[2] * b).std()})


def test_delta_is_the_median_error_and_lambda_is_the_likeliest():
    found, A, y = tried_on_fifty(resists=True)
    errors = y - A[:50] @ np.linalg.lstsq(A[:50], y)[0]
    assert found.criterion == Criterion(loss="huber", delta=float(f"{np.median(abs(errors)):.2g}"))
    Z = (A[:50, :2] - A[:50, :2].mean(axis=0)) / A[:50, :2].std(axis=0)
    w = np.linalg.lstsq(Z, y)[0]
    # With so little noise, it is the noise's variance over the weights' mean square.
    likeliest = errors @ errors / 47 / np.mean(w**2)
    squared, robust = (
        dict(tried_on_fifty(shrinks=True, resists=resists)[0].criterion.penalty.families)
        for resists in (False, True)
    )
    assert squared == approx({"numbers": likeliest}, rel=0.03)
    clipped = errors.clip(-3 * found.criterion.delta, 3 * found.criterion.delta)
    inside = np.mean(abs(errors) <= found.criterion.delta)
    expected = likeliest * inside * clipped.var() / errors.var()
    assert robust == approx({"numbers": expected}, rel=0.08)
