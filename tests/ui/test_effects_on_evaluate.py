"""Evaluate's ranking, curves and maps, against least squares by hand."""

import numpy as np
import pytest
from pytest import approx

from tests.ui.by_the_book import with_ones
from tests.ui.the_town import HELD, HOUSES


@pytest.mark.parametrize("log", [False, True])
def test_the_ranking_and_the_curves(in_town, log):
    app = in_town()
    app.session.change(
        features=("area", "age", "style"),
        products=("area", "age"),
        degrees=(("age", 2),),
        log_target=log,
    )
    own = HOUSES.drop(HELD).reset_index(drop=True)

    def terms(rows):
        numbers = [rows["area"], rows["age"], rows["age"] ** 2, rows["area"] * rows["age"]]
        return with_ones(
            np.column_stack([*numbers, rows["style"] == "flat", rows["style"] == "farm"])
        )

    w = np.linalg.lstsq(terms(own), np.log(own["price"]) if log else own["price"])[0]

    def shown(change):
        return 100 * np.expm1(change) if log else change

    def effect(name, values):
        average = np.mean([(terms(own.assign(**{name: each})) @ w).mean() for each in own[name]])
        return shown(
            np.array([(terms(own.assign(**{name: each})) @ w).mean() - average for each in values])
        )

    ranking, order = (
        app.visit("evaluate").chart("ranking"),
        np.random.RandomState(0).permutation(400),
    )
    moves = [
        terms(own.assign(**{name: own[name].to_numpy()[order]})) @ w - terms(own) @ w
        for name in ("area", "age", "style")
    ]
    assert ranking["layout"]["yaxis"]["ticktext"] == ["area", "age", "style"]
    assert ranking["effect"]["x"] == approx(shown(np.sqrt(np.mean(np.square(moves), axis=1) / 2)))
    age, style = app.chart("effect 1"), app.chart("effect 2")
    assert age["effect"]["y"] == approx(effect("age", age["effect"]["x"]))
    assert age["layout"]["yaxis"]["title"]["text"] == "change in price" + " (%)" * log
    assert style["effect"]["x"] == approx(effect("style", style["layout"]["yaxis"]["ticktext"]))

    errors = app.chart("map 0")["houses"]
    fitted, held = terms(HOUSES.loc[HELD]) @ w, HOUSES.loc[HELD]
    assert (list(errors["x"]), list(errors["y"])) == (list(held["long"]), list(held["lat"]))
    assert errors["marker"]["color"] == approx(
        100 * ((np.exp(fitted) if log else fitted) / held["price"].to_numpy() - 1)
    )


def test_the_map_finds_the_hill(in_town):
    app = in_town().visit("improve").click("Use this model").visit("evaluate")
    dots = app.chart("map 0")["houses"]
    hill = np.exp(-((dots["y"] - 47.6) ** 2 + (dots["x"] + 121.7) ** 2) / 0.03)
    assert np.log1p(dots["marker"]["color"] / 100) == approx(0.9 * (hill - hill.mean()), abs=0.1)
    assert app.chart("ranking")["layout"]["yaxis"]["ticktext"][:2] == ["area", "location"]
