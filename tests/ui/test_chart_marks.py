"""Where the charts put their marks and labels, against pandas and plain geometry."""

from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.ui.by_the_book import curvatures, with_ones


def test_the_surfaces_triangles_cover_its_grid_once(on_sales):
    scene = on_sales("train", fit_x="rooms", fit_y="area").scene
    mesh = next(each for each in scene["panels"][2]["figure"]["data"] if each["name"] == "fit")
    places = np.column_stack([np.unique(mesh[axis], return_inverse=True)[1] for axis in "xy"])
    cells = {}
    for corners in places[np.column_stack([mesh[key] for key in "ijk"]).astype(int)]:
        assert list(np.ptp(corners, axis=0)) == [1, 1]
        cells.setdefault(tuple(corners.min(0)), []).append({*map(tuple, corners)})
    assert set(cells) == set(np.ndindex(*places.max(0)))
    for triangles in cells.values():
        assert [*map(len, triangles)] == [3, 3]
        edges = Counter(edge for each in triangles for edge in combinations(sorted(each), 2))
        ((start, end),) = [edge for edge, count in edges.items() if count == 2]
        assert list(np.abs(np.subtract(end, start))) == [1, 1]  # they meet on a diagonal


def test_each_stable_limit_and_fastest_rate_is_marked_on_its_own_curve(on_sales, book):
    chart = on_sales("compare", compare_tab="rates").chart("steps by rate")
    for place, (name, A) in enumerate((("Unscaled", with_ones(book.X)), ("Scaled", book.Z))):
        curve, limit, dot = chart[name], chart["stable limit"][place], chart["fastest rate"][place]
        assert limit["x"] == approx([2 / curvatures(A)[-1]] * 2, rel=1e-9, abs=0)
        assert max(curve["x"]) < limit["x"][0]
        assert limit["y"][0] < min(curve["y"]) and max(curve["y"]) < limit["y"][1]
        assert dot["y"] == approx([min(curve["y"])], rel=0.01)
        assert (*dot["x"], *dot["y"]) in zip(curve["x"], curve["y"], strict=True)
        assert limit["line"]["color"] == dot["marker"]["color"] == curve["line"]["color"]


@pytest.mark.parametrize("count", [3, 20, 26])
def test_each_range_is_beside_its_own_name(open_app, count):
    names = [f"v{place}" for place in range(count)]
    values = np.random.default_rng(0).uniform(size=(60, count + 1)) * np.arange(1, count + 2)
    frame = pd.DataFrame(values.round(4), columns=[*names, "price"])
    app = open_app().upload("wide.csv", frame.to_csv(index=False).encode())
    app.session.change(target="price", features=tuple(names), held_out=0)
    app.visit("data", data_tab="scaling")
    for key, table in (("Befor", frame), ("After", (frame - frame.mean()) / frame.std(ddof=0))):
        chart = app.chart(key)
        axis, bars = chart["layout"]["yaxis"], chart["range"]
        assert axis["ticktext"] == names[:20]
        x, y = np.array(bars["x"], float), np.array(bars["y"])
        for place, name in zip(axis["tickvals"], axis["ticktext"], strict=True):
            ends = x[(y == place) & ~np.isnan(x)]
            assert list(ends) == approx([table[name].min(), table[name].max()])
    assert ("the first 20 terms" in app.text) == (count > 20)


@pytest.mark.parametrize("count", [4, 40, 41, 95])
def test_the_dots_above_a_levels_name_are_that_levels(open_app, count):
    rng = np.random.default_rng(0)
    streets = [f"street {number}" for number in rng.permutation(count * 4) % count]
    frame = pd.DataFrame({"street": streets, "price": 100 + rng.permutation(count * 4)})
    app = open_app().upload("streets.csv", frame.to_csv(index=False).encode())
    app.session.change(target="price", features=("street",))
    chart = app.visit("data").chart("against")
    axis, dots = chart["layout"]["xaxis"], chart["rows"]
    assert min(count, 20) <= len(axis["tickvals"]) <= 40
    for place, name in zip(axis["tickvals"], axis["ticktext"], strict=True):
        above = dots["y"][dots["x"] == place]
        assert sorted(above) == sorted(frame.loc[frame["street"] == name, "price"])
