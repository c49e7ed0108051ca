import json
import random
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from pytest import approx

from playground.lessons.course import COURSE, lesson_numbered
from playground.links import BY_KEY, address, from_query, to_query
from playground.opening import open_file
from playground.session import Session
from playground.settings import SETTINGS, Settings
from playground.sources import File
from playground.workspace import Workspace

# Made by the releases themselves, with the final cost that each showed.
RELEASED = json.loads(Path(__file__).with_name("released_links.json").read_text())


def opened(link):
    return from_query(dict(parse_qsl(link)))


def test_settings_come_back_from_their_link():
    awkward = Settings().changed(
        target="null",
        features=("a,b", 'price "($)"', "Größe"),
        filters=(("a,b", None, 0.1),),
        degrees=(("Größe", 15),),
        header_row=0,
        sheet="null",
        kinds=(("zip", "category"),),
        iterations=None,
        rate=9.9e-7,
    )
    for settings in (
        awkward,
        *(s for n in COURSE for step in lesson_numbered(n).steps if (s := step.solution)),
    ):
        assert opened(address(settings)) == (settings, [])


@pytest.mark.parametrize(("link", "cost"), RELEASED["links"].items())
def test_a_released_link_keeps_its_numbers(link, cost):
    settings, complaints = opened(link)
    run = Workspace().run(settings)
    assert not complaints
    assert run.cost_after(run.iterations) == approx(cost, rel=1e-9)


def test_a_version_1_link_keeps_its_view_and_its_kind_of_filter():
    settings = opened(next(link for link in RELEASED["links"] if "bias+b" in link))[0]
    assert list(vars(settings.tabs).values())[:5] == ["rates", "rows", "scores", "degree", "file"]
    assert (settings["across"], settings["up"], settings["fit_3d"]) == (
        "b",
        "w:frontage*depth",
        False,
    )
    assert opened('v=1&filters=[["age",1,null]]')[0]["filter_gaps"]
    assert not opened('v=2&filters=[["age",1,null]]')[0]["filter_gaps"]


def test_a_version_1_link_still_filters_excels_dates_as_numbers():
    rows = "".join(f"{41900 + day},{day % 7},{day}\n" for day in range(40))
    file = File.of("sales.csv", f"date,rooms,price\n{rows}".encode())
    link = f'source=upload&file={file.fingerprint}&features=["date"]&filters=[["date",41910,41929]]'
    (session := Session()).open_link(dict(parse_qsl(f"v=1&{link}")))
    open_file(session, file)
    assert list(session.workspace.filtered(session.settings)) == list(range(10, 30))
    assert not session.notices and opened(session.address())[0] == session.settings
    open_file(fresh := Session(), file)
    assert fresh.workspace.table(fresh.settings.data).kinds["date"] == "date"


def test_no_released_key_or_default_has_changed():
    defaults = json.loads(json.dumps({key: each.default for key, each in BY_KEY.items()}))
    assert RELEASED["defaults"].items() <= defaults.items()
    assert len(BY_KEY) == len(SETTINGS)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("iterations", "1000000000001", "from 1 to 1,000,000,000,000"),
        ("degrees", '[["size",16]]', "degrees cannot be 16"),
        ("rows", "2.5", "rows cannot be 2.5"),
        ("rate", "NaN", "α cannot be nan"),
        ("rate", "1e999", "α cannot be inf"),
        ("rate", "__import__('os')", "α cannot be"),
        ("rates", "[]", "α cannot be []"),
        ("seed", "true", "seed cannot be True"),
        ("scaling", "unit", "scaling cannot be 'unit'"),
        ("optimizer", "luck", "Use one of: gd"),
        ("features", '["\\ud800"]', "features cannot be"),
        ("features", "[" * 9999, "features cannot be"),
        ("reading", "[1", "cannot be"),
        ("logs", "7", "cannot be"),
        ("scalling", "max", "Did you mean scaling?"),
        ("v", "3", "version '3'"),
    ],
)
def test_a_bad_value_is_named_and_left_at_its_default(name, text, message):
    settings, (complaint,) = from_query({name: text})
    assert settings == Settings()
    assert message in complaint


def test_tracking_is_ignored_and_a_cut_link_is_named():
    assert opened("v=2&utm_source=mail&fbclid=1&rate=0.1") == (Settings().changed(rate=0.1), [])
    link = address(Settings().changed(features=tuple(f"feature {n}" for n in range(300))))
    assert len(link) < 1500 and len(opened(link)[0]["features"]) == 300
    assert "cut short" in opened(link[:-9])[1][0]


def test_a_link_to_a_thousand_long_names_is_short_and_whole():
    rng = random.Random(0)
    names = [rng.randbytes(30).hex() + " m" for _ in range(1000)]
    rows = [[*names, "price"], *([str(rng.random()) for _ in range(1001)] for _ in range(4))]
    file, author = File.of("wide.csv", "\n".join(map(",".join, rows)).encode()), Session()
    open_file(author, file)
    author.change(features=tuple(rng.sample(names, 990)))
    author.change(degrees=((author.settings["features"][5], 2),))
    link = author.address()
    assert len(link) < 4000
    reader = Session()
    reader.open_link(dict(parse_qsl(link)))
    assert reader.address() == link and to_query(reader.settings)["by_place"] == "true"
    open_file(reader, file)
    assert reader.settings == author.settings
