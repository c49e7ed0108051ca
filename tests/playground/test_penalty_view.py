"""The path of a penalty, against scikit-learn."""

import numpy as np
from pytest import approx
from sklearn.linear_model import Ridge

from playground.views import penalties
from tests.models import opened
from tests.noise import noise


def test_the_path_of_a_ridge_and_of_the_lasso_in_words():
    frame = noise(60, "abce").eval("y = a - 5 * c + 2 * e").drop(columns="e")
    workspace, settings = opened(frame, path_of="ridge", folds=3, seed=2)
    path = penalties.path(workspace, settings).result()
    X, y = frame[["a", "b", "c"]].to_numpy(), frame["y"].to_numpy()
    Z, fold = (X - X.mean(axis=0)) / X.std(axis=0), np.random.RandomState(2).permutation(60) % 3

    def error(penalty):
        fits = [Ridge(penalty * 2 / 3).fit(Z[fold != k], y[fold != k]) for k in range(3)]
        misses = [fits[k].predict(Z[fold == k]) - y[fold == k] for k in range(3)]
        return np.sqrt(np.mean(np.square(misses)))

    best = path.penalties[path.errors.argmin()]
    assert path.sentence == (
        "A penalty does not help here. "
        f"λ = {best:.3g} has the lowest 3-fold error, {error(best):.4g}. With almost no penalty "
        f"it is {error(path.penalties[-1]):.4g}. "
        "Using it replaces any other penalty, and Huber's loss."
    )
    assert list(path.weights) == ["c", "a", "b"]
    crowded = penalties.path(
        *opened(noise(20, "abcdefghy"), target="y", features=tuple("abcdefgh"))
    ).result()
    assert crowded.helps and crowded.sentence.startswith("λ = ") and not path.helps
    lasso = penalties.path(workspace, settings.changed(path_of="lasso")).result()
    kept = sum(w[lasso.errors.argmin()] != 0 for w in lasso.weights.values())
    assert f", and keeps {kept} of 3 terms. With" in lasso.sentence
    for change in ({"folds": 4}, {"scaling": "max"}):
        penalties.path(workspace, settings).result()
        other = penalties.path(workspace, settings.changed(**change)).result()
        assert other.errors[10] != approx(path.errors[10])
    mine = settings.changed(lasso=1.0, shrinkage=(("numbers", 1.0),))
    assert penalties.settings_with(mine, 7.0) == settings.changed(ridge=7.0)
