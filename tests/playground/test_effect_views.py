"""The ranking, curves and maps of the features' effects."""

import numpy as np
import pandas as pd
from pytest import approx

from playground.views import effects
from tests.models import opened
from tests.noise import noise
from tests.playground.viewed import TOWN


def test_the_ranking_stops_at_fourteen_and_the_curves_at_six():
    frame = noise(200, "abcdefghijklmnop")
    workspace, settings = opened(frame.assign(y=frame @ 2.0 ** np.arange(16, 0, -1)))
    ranking = effects.ranking(workspace, settings)
    assert (ranking.names, ranking.label) == (list("abcdefghijklmn"), "typical move")
    note = "How far each feature moves the predicted y, between houses."
    assert ranking.note == f"{note} 2 more matter less."
    for asked, shown in (("p", "pabcde"), ("c", "cabdef"), ("gone", "abcdef")):
        curves = effects.curves(workspace, settings.changed(effect_of=asked))
        assert [each.label for each in curves] == list(shown)
    ranking = effects.ranking(*opened(frame[["a"]].eval("y = exp(a)"), log_target=True))
    assert (ranking.label, ranking.note) == ("typical move (%)", note)


def test_a_dates_curve_is_in_years_and_levels_are_sorted_by_their_effect():
    days, level = np.arange(300) * 5, np.arange(300) % 5
    frame = pd.DataFrame({"sold": pd.Timestamp("2020") + pd.to_timedelta(days, "D"), "one": "x"})
    frame["c"], y = np.array(list("aaabc"))[level], days + np.array([9, 9, 9, 1, 20])[level]
    sold, levels = effects.curves(*opened(frame.assign(y=[f"${each}" for each in y])))
    assert sold.at == approx(2020 + np.linspace(5, 1490, 50) / 365.25)
    assert (
        sold.seen == approx(2020 + days[1:200] / 365.25) and sold.change_label == "change in y ($)"
    )
    assert levels.at == ["c", "a", "b"] and levels.change == approx(np.array([20, 9, 1]) - 9.6)


def test_the_maps_of_a_sample_with_a_gap_and_a_target_that_can_be_negative(monkeypatch):
    monkeypatch.setattr(effects, "ROWS", 60)
    frame = TOWN[["lat", "long", "age"]].assign(y=lambda f: 7 * f["lat"] - 330 + f["age"] / 9)
    place, errors = effects.maps(*opened(frame))
    rows = frame.iloc[np.sort(np.random.default_rng(0).choice(100, 60, replace=False))]
    assert (place.title, place.labels) == ("What the location does", ["long", "lat"])
    assert place.points == approx(rows[["long", "lat"]].to_numpy().T) and place.value_label == "y"
    assert place.values == approx(7 * (rows["lat"] - rows["lat"].mean()).to_numpy())
    assert place.squeeze == approx(np.cos(np.radians(rows["lat"].median())))
    assert errors.title == "Errors: training. A sample of 60 of 100 rows is drawn"
    few = frame[:30].assign(y=frame["y"] - 6, lat=frame["lat"][1:])
    (errors,) = effects.maps(*opened(few, features=("age",)))
    fitted = np.polyval(np.polyfit(few["age"], few["y"], 1), few["age"])
    assert errors.values == approx((fitted - few["y"].to_numpy())[1:])
    assert (errors.title, errors.value_label) == ("Errors: training", "too high")
    assert effects.maps(*opened(frame.drop(columns="lat"))) == []
