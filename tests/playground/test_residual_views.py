"""The residuals' quantiles, and the rows with the most influence."""

import numpy as np
from pytest import approx
from scipy import stats

from playground.views import residuals
from tests.models import opened
from tests.playground.viewed import csv, generated


def test_a_long_list_of_residuals_keeps_both_tails():
    x, noise = np.arange(1000.0), np.random.default_rng(0).normal(size=1000)
    errors = np.sort(noise - np.polyval(np.polyfit(x, noise, 1), x))
    found = residuals.quantiles(*opened(csv(x=x, y=x + noise)))
    ranks = np.rint(stats.norm.cdf(found.normal) * 1000 - 0.5).astype(int)
    assert found.residuals == approx(errors[ranks]) and len(ranks) < 800
    assert list(ranks[:20]) == list(999 - ranks[::-1][:20]) == list(range(20))


def test_the_normal_line_follows_residuals_that_do_not_average_zero():
    text = csv(x=[1, 2, 3, 4], y=[11, 13, 13, 11])
    found = residuals.quantiles(*opened(text, model="descent", rate=0.5, iterations=1))
    assert found.line == approx(6 + stats.norm.ppf([0.125, 0.875]))


def test_a_row_that_alone_decides_a_weight_is_not_ranked():
    text = csv(Fitted=[1, 2, 3, 4, 5, 123456.5], odd=[0, 0, 0, 0, 0, 1], y=[1, 3, 2, 5, 9, 7])
    listing, note = residuals.influential_rows(*opened(text))
    assert note == "Not ranked: 1 row without which a weight is unknown."
    assert list(listing.frame["Data row"].iloc[[0, -1]]) == [5, 6]
    assert listing.number_writers["Fitted (yours)"](123456.5) == "123,456.5"
    assert residuals.influential_rows(*generated())[1] == ""
    assert residuals.residuals(*generated(residuals_against="depth")).against == ""
