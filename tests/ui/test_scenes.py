"""What Python sends to the player, against the literal loop."""

import numpy as np
import pytest
from pytest import approx

from core.design import Design
from core.loop import compute_cost, gradient_descent
from playground import words
from playground.player.comparisons import scaling_scene
from playground.player.scenes import train_scene
from playground.settings import Settings
from playground.workspace import Workspace
from tests.ui.panels import sent
from ui.cli import split_arguments


def scene_of(**changes):
    workspace, settings = Workspace(), Settings().changed(**changes)
    return sent(train_scene(workspace, settings, True)), workspace.prepared(settings)


def test_frames_previews_and_the_plane_are_the_loops():
    scene, data = scene_of(features=("size", "bedrooms"), iterations=20, rate=0.3)
    X, y = data.X[data.training], data.y[data.training]
    mean, sigma = X.mean(0), X.std(0)
    run, stops = scene["runs"][0], scene["sliders"][0]["stops"]
    w, b = gradient_descent((X - mean) / sigma, y, 0.3, 7)
    held = (data.X[data.held] - mean) / sigma, data.y[data.held]
    assert run["frames"]["held"][7] == approx(compute_cost(*held, w, b))
    mesh = scene["panels"][2]["figure"]["data"][-1]
    plane = run["frames"]["fit"].reshape(21, 3)[7] @ mesh["live"]["shapes"].reshape(3, -1)
    assert plane == approx((np.column_stack([mesh["x"], mesh["y"]]) - mean) / sigma @ w + b)
    w, b = gradient_descent((X - mean) / sigma, y, 0.05, 20)
    previews = run["previews"]["frames"]["cost"].reshape(len(stops), -1)
    assert previews[stops.index("0.05"), -1] == approx(compute_cost((X - mean) / sigma, y, w, b))


def test_a_long_run_has_the_steps_on_either_side_of_a_pause():
    steps = scene_of(scaling="none", iterations=10**12, step=123_456_789)[0]["runs"][0]["frames"][
        "step"
    ]
    assert {123_456_788, 123_456_789, 123_456_790, 10**12} <= set(steps)
    assert len(steps) < 1000


def test_descent_settings_never_reread_the_rows(monkeypatch):
    workspace = Workspace()
    train_scene(workspace, Settings(), True)
    monkeypatch.setattr(Design, "blocks", lambda *_: pytest.fail("read the rows again"))
    settings = Settings().changed(rate=0.01, iterations=9, scaling="max", cost="mse", ridge=1.0)
    assert len(train_scene(workspace, settings, True).runs[0].frames["step"]) == 10
    assert len(scaling_scene(workspace, settings, True).runs) == 2


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"rate": 1.5}, "Diverging: α = 1.5 is past this data's stable limit of 1.182"),
        ({"features": ("size",), "rate": 2.0}, "swing for ever"),
        ({"scaling": "none"}, "z-score scaling at its suggested α would take 184"),
        ({"loss": "huber", "rate": 50.0}, "hardly falling; α looks too large; try α = 0.2"),
        ({"schedule": "step", "rate": 0.01}, "the schedule has left α too small"),
        ({"schedule": "1/t", "rate": 0.01}, "still falling; more steps may help; try α = 0.2"),
        ({"optimizer": "rmsprop", "iterations": 2000}, "Hovering near the optimum"),
        (
            {
                "optimizer": "adam",
                "batch_size": 8,
                "schedule": "1/t",
                "scaling": "none",
                "loss": "huber",
                "outliers": 10.0,
                "iterations": 2000,
            },
            "try scaling",
        ),
        ({"iterations": 150}, "tick “until converged”"),
        ({"scaling": "none", "iterations": None, "degrees": (("size", 9),)}, "more than 1e24"),
    ],
)
def test_the_verdict_gives_the_remedy(changes, sentence):
    assert sentence in scene_of(**changes)[0]["runs"][0]["verdict"]["text"]


def test_numbers_are_rounded_for_people():
    values = (318709.09, 9.164e-7, -0.0, 0.01530, 999999999.0, float("nan"))
    assert [words.number(v) for v in values] == ["318,700", "9.164e-7", "0", "0.0153", "1e9", "–"]
    assert [words.count(v) for v in (390, 387.2e6, 999.9e6)] == ["390", "387,000,000", "1e9"]
    assert [words.exact(v) for v in (9.9e-7, 1.0, 0.1234567891)] == ["9.9e-7", "1", "0.1234567891"]


def test_the_command_line_tells_a_file_from_an_options_value():
    arguments = ["--server.port", "8600", "a.csv", "--theme.base=dark"]
    assert split_arguments(arguments) == (["a.csv"], ["--server.port", "8600", "--theme.base=dark"])


def test_hubers_loss_learns_houses_that_have_no_noise():
    assert (
        scene_of(loss="huber", noise=0.0, iterations=1000)[0]["runs"][0]["frames"]["r2"][-1]
        > 0.9999
    )


def test_a_run_that_is_cut_at_its_limit_says_so():
    scene, _ = scene_of(loss="huber", rows=100_000, iterations=10**6)
    assert (
        f"its limit of {scene['runs'][0]['frames']['step'][-1]:,.0f}." in scene["panels"][0]["note"]
    )
