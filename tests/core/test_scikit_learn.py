import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.base import clone, is_regressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core import InputError, MultipleLinearRegression

rng = np.random.default_rng(0)
X = pd.DataFrame(rng.normal(size=(60, 3)) * [900, 2, 20], columns=["size", "beds", "age"])
y = X @ [0.1, 9, -1] + rng.normal(300, 20, 60)


def test_it_has_an_estimators_habits():
    model = MultipleLinearRegression(0.3, scaling="zscore")
    assert repr(clone(model)) == "MultipleLinearRegression(learning_rate=0.3, scaling='zscore')"
    assert is_regressor(model) and not hasattr(model, "coef_")
    ours, theirs = model.fit(X, y), LinearRegression().fit(X, y)
    assert [*ours.coef_, ours.intercept_] == approx([*theirs.coef_, theirs.intercept_])
    assert ours.score(X, y) == approx(theirs.score(X, y))
    assert (list(ours.feature_names_in_), ours.n_features_in_) == (list(X), 3)
    assert not hasattr(clone(ours), "coef_")
    assert not hasattr(ours.fit(X.to_numpy(), y), "feature_names_in_")
    with pytest.raises(InputError, match="no parameter alpha"):
        ours.set_params(alpha=1)


def test_a_pipeline_cross_validates_like_ridge():
    ours = make_pipeline(StandardScaler(), MultipleLinearRegression(0.3, ridge=5))
    theirs = make_pipeline(StandardScaler(), Ridge(5))
    assert cross_val_score(ours, X, y) == approx(cross_val_score(theirs, X, y))


@pytest.mark.filterwarnings("ignore:(?s).*(fits failed|non-finite)")
def test_a_search_in_two_processes_passes_over_a_rate_that_diverges():
    model = MultipleLinearRegression(iterations=50, scaling="zscore")
    search = GridSearchCV(model, {"learning_rate": [0.001, 0.3, 5.0]}, n_jobs=2).fit(X, y)
    assert search.best_params_ == {"learning_rate": 0.3}
    assert search.predict(X) == approx(LinearRegression().fit(X, y).predict(X))
