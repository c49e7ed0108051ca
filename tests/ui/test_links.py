from urllib.parse import parse_qsl

import pytest
from pytest import approx

from playground.lessons import LESSONS
from playground.links import from_query, to_query
from playground.settings import Settings
from playground.workspace import Workspace
from tabular import ReadOptions


def test_settings_come_back_from_their_link():
    awkward = Settings().changed(
        target="null",
        features=("a,b", 'price "($)"', "Größe"),
        filters=(("a,b", None, 0.1),),
        degrees=(("Größe", 15),),
        reading=ReadOptions(header_row=0, kinds=(("zip", "category"),)),
        iterations=None,
        rate=9.9e-7,
    )
    for settings in (awkward, *(s for lesson in LESSONS for s in lesson.scenes().values())):
        assert from_query(to_query(settings)) == (settings, [])


@pytest.mark.parametrize(
    ("link", "cost"),
    [
        ("v=1", 314.92447247),
        ('v=1&shape=cubic&outliers=5&seed=3&features=["size"]&degrees=[["size",3]]', 6155.6537788),
    ],
)
def test_a_version_1_link_keeps_its_numbers(link, cost):
    settings, complaints = from_query(dict(parse_qsl(link)))
    run = Workspace().run(settings)
    assert not complaints
    assert run.cost_after(run.iterations) == approx(cost, rel=1e-9)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("iterations", "1000000000001", "from 1 to 1,000,000,000,000"),
        ("degrees", '[["size",16]]', "degrees cannot be 16"),
        ("rows", "2.5", "rows cannot be 2.5"),
        ("rate", "NaN", "α cannot be nan"),
        ("rate", "1e999", "α cannot be inf"),
        ("rate", "__import__('os')", "α cannot be"),
        ("rates", "[]", "Give 1 to 8"),
        ("seed", "true", "seed cannot be True"),
        ("scaling", "unit", "scaling cannot be 'unit'"),
        ("features", '["\\ud800"]', "features cannot be"),
        ("features", "[" * 9999, "features cannot be"),
        ("colour", "red", "no setting 'colour'"),
        ("v", "3", "version '3'"),
    ],
)
def test_a_bad_value_is_named_and_left_at_its_default(name, text, message):
    settings, (complaint,) = from_query({name: text})
    assert settings == Settings()
    assert message in complaint
