"""Finding the coordinates, and placing bumps on their map."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tabular.model.frames import table_of
from tabular.places import bumps, coordinates, squeeze
from tests import models
from tests.tabular.searching import HOUSES


def test_bumps_sit_on_equal_groups_and_reach_their_three_neighbours():
    # At 60° north a degree of longitude is half as long.
    across = np.array([0, 2, 6, 14, 30.0])
    points = np.column_stack(
        [np.full(20, 60.0), np.tile(across, 4) + np.repeat([-1, 1] * 2, 5) / 9]
    )
    centres, widths = bumps(points, 99)
    assert centres == approx(np.column_stack([np.full(5, 60), across]))
    reach = np.array([1 + 3 + 7, 1 + 2 + 6, 2 + 3 + 4, 4 + 6 + 7, 8 + 12 + 14]) / 3
    assert widths == approx(np.column_stack([reach, 2 * reach]))
    assert [len(bumps(points, count)[0]) for count in (0, 2, 3)] == [0, 0, 3]
    assert len(bumps(points[:19], 99)[0]) == 4
    found = [squeeze(np.array([each, np.nan, each, 0])) for each in (-60, 84, 85, -85)]
    assert found == approx([0.5, np.cos(np.radians(84)), 1, 1])


@pytest.mark.parametrize(
    ("columns", "found"),
    [
        ({"Longitude": 360, "Latitude": -90, "lat": 3}, ("Latitude", "Longitude")),
        ({"lat": -90.5, "lng": 5}, ()),
        ({"lat": 5, "lng": 360.5}, ()),
        ({"lat lon": 5}, ()),
        ({"flat": 5, "lon": 5}, ()),
    ],
)
def test_coordinates_go_by_name_and_range(columns, found):
    frame = pd.DataFrame({name: [x - 0.25, x, x + 0.25] for name, x in columns.items()})
    assert coordinates(table_of(frame)) == found
    assert coordinates(table_of(frame.round())) == ()


def test_a_bump_is_a_bell_on_the_map_that_is_round_on_the_ground():
    workspace, settings = models.opened(
        HOUSES, features=("lat", "long"), location=("lat", "long"), bumps=30
    )
    design = workspace.problem(settings).design
    assert [name for name, _ in design.families] == ["numbers"] * 2 + ["broad bumps"] * 24 + [
        "narrow bumps"
    ] * 6
    up, across = design.terms[5].factors
    assert up.width / across.width == approx(np.cos(np.radians(47.5)), rel=0.01)
    points = np.array([[up.at, across.at], [up.at + up.width, across.at - 2 * across.width]])
    assert replace(design, terms=design.terms[5:6]).matrix(points).ravel() == approx(
        [1, np.exp(-2.5)]
    )
