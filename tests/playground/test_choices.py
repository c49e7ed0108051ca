"""Choices of columns go into a link by place, and are dropped where they do not fit."""

import pytest

from playground import choices
from tabular.prepare import Selection
from tests.models import opened
from tests.playground.viewed import SHAPED, TOWN


def test_every_new_setting_goes_into_a_link_by_place_and_comes_back():
    workspace, settings = opened(TOWN, **SHAPED)
    table = workspace.table(settings.data)
    short = choices.numbered(settings, list(table.kinds))
    written = str([short[key] for key in SHAPED])
    assert not any(repr(name) in written for name in SHAPED["features"])
    assert (short["slopes"], short["ratios"]) == ((("7", "2"),), (("2", "1"),))
    assert choices.fitted_to(short, table) == (settings, [])
    assert choices.numbers_and_categories(settings, table) == (
        ["area", "age", "lat", "long"],
        ["zipcode", "style"],
    )
    fresh = choices.starting_over(
        settings.changed(shrinkage=(("bends", 1),), delta=2.0), Selection("price", ("age",))
    )
    assert (fresh["shrinkage"], fresh["delta"]) == ((), None)


@pytest.mark.parametrize(
    ("name", "value", "lost"),
    [
        ("level_filters", (("age", ("a",)),), "age"),
        ("codes", (("style", 9),), "style"),
        ("as_categories", ("garden", "id"), "garden and id"),
        ("bends", (("zipcode", 2),), "zipcode"),
        ("interactions", ("style", "id"), "style and id"),
        ("slopes", (("age", "area"), ("style", "garden")), "age and style"),
        ("ratios", (("age", "style"), ("garden", "area")), "age and garden"),
        ("location", ("lat", "style"), "lat and style"),
    ],
)
def test_a_choice_that_a_column_cannot_meet_is_dropped_and_named(name, value, lost):
    workspace, settings = opened(TOWN, **SHAPED | {name: value})
    fitted, (notice,) = choices.fitted_to(settings, workspace.table(settings.data))
    assert fitted[name] == ()
    assert set(notice.removesuffix(".").split(": ")[1].split(", ")) == set(lost.split(", "))
