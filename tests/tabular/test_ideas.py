"""What each of Improve's ideas proposes, on both sides of its limits."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import skew

from tabular.improving.ideas import IDEAS
from tabular.improving.trial import Recipe
from tabular.prepare import Rows, Selection
from tests.noise import noise
from tests.tabular.searching import IDEA, TOWN, surveyed


def proposed(key, survey, features, room=1000, terms=0, **changes):
    """The features are given from the weakest to the strongest."""
    recipe = Recipe(Selection("price", tuple(features))).changed(**changes)
    strength = {name: float(place) for place, name in enumerate(features)}
    best = SimpleNamespace(recipe=recipe, terms=terms, strength=strength)
    return IDEA[key].propose(replace(survey, most_terms=room), best)


def test_each_of_the_first_ideas_changes_its_own_setting():
    survey, plain = surveyed(TOWN), Recipe(Selection("price", ("area",)))
    made = [proposed(idea.key, survey, ["area"])[0] for idea in IDEAS[:4]]
    assert made == [
        Recipe(replace(plain.selection, log_target=True)),
        replace(plain, resists=True),
        Recipe(replace(plain.selection, hold=True, gaps="mark")),
        replace(plain, shrinks=True),
    ]
    assert proposed("log", replace(survey, is_positive=False), ["area"]) is None


def test_more_features_fill_half_the_room_and_skip_what_does_not_fit():
    survey = replace(surveyed(TOWN), narrow={"area": 1, "a": 2, "b": 4, "c": 3, "d": 1})
    recipe, said = proposed("features", survey, ["area"], room=13, terms=1)
    assert (recipe.selection.features, said) == (("area", "a", "c"), "It adds a and c.")
    assert proposed("features", survey, ["area"], room=13, terms=6) is None


def test_logs_are_for_skewed_numbers_that_have_one():
    even = np.linspace(0, 1, 100)
    long, six = np.exp(6 * even), np.array([1] * 90 + [2, 3, 4, 5, 9] * 2)
    columns = {"a": long, "zero": long - 1, "below": long - 1.5, "six": six}
    columns |= {"five": np.minimum(six, 5), "over": 1 + even**3.1, "under": 1 + even**2.6}
    assert skew(columns["under"]) < 1 < skew(columns["over"])
    columns |= {"coded": np.append(-9, long[1:]), "left": 500 - long}
    survey = surveyed(pd.DataFrame(columns | {"price": 5 + np.sin(long)}))
    recipe, said = proposed("logs", survey, [*columns][::-1], codes=(("coded", -9),))
    names = ["a", "zero", "six", "over", "coded"]
    assert recipe.terms.functions == tuple((n, "log1p" if n == "zero" else "log") for n in names)
    assert recipe.terms.degrees == tuple((name, 0) for name in names)
    assert said == "A doubling counts the same anywhere in a, zero, six, over and coded."


@pytest.mark.parametrize(
    ("last", "hold", "key"), [(0, False, "log1p"), (-1, False, None), (-1, True, "log")]
)
def test_a_held_out_value_needs_a_log_unless_extremes_are_held_in(last, hold, key):
    frame = noise(51, ["price"]).assign(a=np.append(np.geomspace(1, 400, 50), last))
    found = proposed("logs", surveyed(frame, held=1), ["a"], hold=hold)
    assert (found and found[0].terms.functions[0][1]) == key


@pytest.mark.parametrize(("rows", "count"), [(20, 2), (392, 2), (393, 3), (20_000, 8)])
def test_the_number_of_bends_grows_with_the_rows(rows, count):
    row = np.arange(rows)
    survey = surveyed(noise(rows, ["a", "price"]).assign(three=row % 3, four=row % 4))
    recipe, said = proposed("bends", survey, ["a", "three", "four"])
    assert recipe.terms.bends == (("four", count), ("a", count))
    assert said == f"The line may turn at up to {count} places in four and a."


def test_bends_and_products_take_the_strongest_numbers_that_there_is_room_for():
    names = list("abcdefghijkl")
    survey = surveyed(noise(40, [*names, "price"]))

    def taken(key, **limits):
        found = proposed(key, survey, names[::-1], **limits)
        return found and len(found[0].terms.bends + found[0].terms.interactions)

    assert [taken("bends", room=room) for room in (9, 10, 39, 40)] == [None, 1, 3, 4]
    assert [taken("bends", terms=terms) for terms in (996, 997, 999)] == [2, 1, None]
    assert [taken("products", room=room) for room in (15, 16, 63, 64, 999)] == [None, 2, 3, 4, 10]
    assert taken("products", terms=995) == 3
    recipe, said = proposed("products", surveyed(TOWN), ["zipcode", "style", "area", "garden"])
    assert recipe.terms.interactions == ("garden", "area")
    assert said == "What one of garden and area is worth may depend on another."


def test_levels_share_the_room_that_is_left():
    levels = {"style": 3, "zipcode": 900}
    survey = replace(surveyed(TOWN), levels=levels)
    # 200 − 10 in use − 20 spare − 50 for the map + 1 given back, of which the style takes 3.
    recipe, said = proposed("levels", survey, ["area", "style"], room=200, terms=10)
    assert recipe.selection == Selection(
        "price", ("area", "style", "zipcode"), as_categories=("zipcode",), most_levels=118
    )
    assert said == (
        "Every level of zipcode and style that two rows share has a weight, up to 118 each."
    )
    assert proposed("levels", survey, ["area"])[0].selection.most_levels == 400
    assert proposed("levels", survey, ["area"], 200, 128)[0].selection.most_levels == 2
    assert proposed("levels", survey, ["area"], 200, 129) is None
    assert proposed("levels", replace(survey, wide=[]), ["area"]) is None


def test_slopes_pair_the_four_strongest_categories_with_the_two_strongest_numbers():
    survey = surveyed(TOWN.assign(rooms=TOWN["age"] % 5))
    survey = replace(survey, levels={"a": 2, "b": 2, "c": 2, "d": 2, "e": 99})
    survey.table.kinds.update(dict.fromkeys("abcde", "category"))
    features = [*"abcde", "rooms", "age", "area", "lat"]
    recipe, said = proposed("slopes", survey, features)
    pairs = tuple((category, number) for number in ("area", "age") for category in "edcb")
    assert recipe.terms.slopes == pairs
    assert said == "Each level has its own slope: e × area, d × area, c × area and 5 more."
    # The map keeps 50 terms. Then e takes 30, and d takes 3.
    assert proposed("slopes", survey, features, terms=917)[0].terms.slopes == pairs[:2]
    assert proposed("slopes", survey, features, terms=918)[0].terms.slopes == pairs[:1]
    assert proposed("slopes", survey, features, terms=921) is None


def test_the_map_gets_a_bump_for_four_rows_within_its_limits():
    survey = surveyed(TOWN)
    recipe, said = proposed("location", survey, ["lat", "area"])
    assert (recipe.selection.features, recipe.terms.bumps) == (("lat", "area", "long"), 50)
    assert said == "50 bumps on the map of lat and long price each place."
    assert proposed("location", survey, ["area"], terms=986)[0].terms.bumps == 10
    assert proposed("location", survey, ["area"], terms=987) is None
    assert proposed("location", replace(survey, coordinates=()), ["area"]) is None
    large = replace(survey, rows=Rows(np.arange(4000), np.arange(0)))
    assert proposed("location", large, ["area"])[0].terms.bumps == 500
