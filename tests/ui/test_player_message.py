"""How the player's message is packed, which steps it previews, and when it resets a zoom."""

import numpy as np
import pytest

from benchmarks.student import unpack
from playground.player.scenes import train_scene
from tests.playground.eight_houses import opened
from tests.ui.panels import train
from ui.player.message import pack, to_json


@pytest.mark.parametrize(
    ("change", "reset"),
    [
        ({"rate": 0.2}, []),
        ({"edits": (("remove", 0, ()),)}, []),
        ({"log_cost": True}, [0]),
        ({"across": "b"}, [1]),
        ({"first_steps": True}, [1]),
        ({"fit_x": "age"}, [2]),
        ({"scaling": "max"}, [0, 1]),
        ({"log_target": True}, [0, 1, 2]),
    ],
)
def test_a_zoom_is_kept_until_its_picture_is_about_something_else(change, reset):
    session = opened()
    before = to_json(train_scene(session.workspace, session.settings, True))["panels"]
    session.change(**change)
    after = to_json(train_scene(session.workspace, session.settings, True))["panels"]
    assert [i for i in range(3) if before[i]["about"] != after[i]["about"]] == reset


def test_arrays_are_packed_on_multiples_of_eight_bytes():
    data = pack({"a": np.float32([1, 2, 3]), "b": np.array([2**40 + 1]), "c": np.int64(4)})
    assert (int.from_bytes(data[:4], "little") + 4) % 8 == 0 == len(data) % 8
    back = unpack(data)
    assert (list(back["a"]), list(back["b"]), back["c"]) == ([1, 2, 3], [2**40 + 1], 4)


@pytest.mark.parametrize(("zoomed", "consecutive"), [(False, 24), (True, 60)])
def test_previews_have_each_step_that_the_view_shows_closely(zoomed, consecutive):
    scene = train(first_steps=zoomed, iterations=900)
    frames, stops = scene["runs"][0]["previews"]["frames"], scene["sliders"][0]["stops"]
    steps = frames["step"].reshape(len(stops), -1)[0]
    assert list(steps[: consecutive + 1]) == list(range(consecutive + 1))
    assert steps[consecutive + 1] > consecutive + 1 and steps[-1] == 900
    assert (frames["step"].dtype, frames["cost"].dtype) == (np.float64, np.float32)
