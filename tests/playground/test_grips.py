"""What a hand can move, against a literal loop on the moved numbers."""

import io
import subprocess
import sys
import zipfile
from urllib.parse import parse_qsl

import numpy as np
import pytest
from pytest import approx

from playground.opening import open_file
from playground.player.grips import grip_of, let_go
from playground.player.scenes import train_scene
from playground.project_file import write_project
from playground.session import Session
from playground.sources import File
from playground.status import status_line
from tabular.script import script_archive
from tests.loops import cost_of, literal_loop
from tests.playground.eight_houses import AGE, FILE, HOUSES, PRICE, RATE, STEPS, opened, scaled

METHODS = [
    {},
    {"optimizer": "momentum", "momentum": 0.5},
    {"optimizer": "nesterov", "batch_size": 3},
    {"optimizer": "rmsprop", "schedule": "1/t"},
    {"optimizer": "adam", "batch_size": 1, "schedule": "step"},
]


def original(path, houses=HOUSES):
    w = path[..., :2] / houses.std(0)
    return np.concatenate([w, (path[..., 2] - w @ houses.mean(0))[..., None]], axis=-1)


def frames(session):
    return train_scene(session.workspace, session.settings, True).runs[0].frames


def places(session, key):
    """Each place of the grip's sheet, with its frames."""
    sheet = grip_of(key, session.workspace, session.settings, True).sheet()
    grid = np.stack(np.meshgrid(*sheet.axes, indexing="ij"), axis=-1).reshape(-1, len(sheet.axes))
    return [
        (at, {name: each[i] for name, each in sheet.frames.items()}) for i, at in enumerate(grid)
    ]


@pytest.mark.parametrize("method", METHODS)
def test_the_whole_path_follows_the_ball(method):
    session = opened(**method)
    for at, own in places(session, "ball")[::4]:
        path = literal_loop(scaled(HOUSES), PRICE, RATE, STEPS, start=[*at, 0], **method)[0]
        assert np.column_stack([own["across"], own["up"]]) == approx(path[:, :2], abs=1e-6)
        assert own["cost"] == approx([cost_of(scaled(HOUSES), PRICE, each) for each in path])
    let_go(session, "ball", [-40, 75], True)
    path = literal_loop(scaled(HOUSES), PRICE, RATE, STEPS, start=[-40, 75, 0], **method)[0]
    assert frames(session)["equation"] == approx(original(path), abs=1e-6)
    assert "starting from your own weights" in status_line(session.workspace, session.settings)


def test_the_line_passes_through_both_handles_and_keeps_the_other_weights():
    session = opened(hand="line", step=3)
    age_weight = frames(session)["equation"][3, 1]
    fit = train_scene(session.workspace, session.settings, True).pictures[2]
    handles = np.column_stack([fit.points[0][fit.touch.handles], [AGE.mean()] * 2, [1, 1]])
    for at, own in places(session, "line"):
        assert handles @ own["equation"][0] == approx(at)
    let_go(session, "line", [200, 450], True)
    start = frames(session)["equation"][0]
    assert (handles @ start, start[1], session.settings["step"]) == (
        approx([200, 450]),
        approx(age_weight),
        0,
    )


def test_a_weight_is_set_in_the_datas_own_units_under_any_scaling():
    session = opened(hand="line", step=0)
    for key, value in (("weight 0", 0.2), ("weight 2", 30), ("weight 1", -1.5)):
        assert all(
            own["equation"][0, int(key[-1])] == approx(at[0]) for at, own in places(session, key)
        )
        let_go(session, key, [value], True)
    best = np.linalg.lstsq(scaled(HOUSES), PRICE)[1][0] / 16
    cost = np.mean((HOUSES @ [0.2, -1.5] + 30 - PRICE) ** 2) / 2
    for scaling in ("zscore", "minmax", "none"):
        session.change(scaling=scaling, rate=None)
        own = frames(session)
        assert own["equation"][0] == approx([0.2, -1.5, 30])
        assert (own["cost"][0], own["times"][0]) == approx((cost, cost / best))
    hand = train_scene(session.workspace, session.settings, True).hand
    assert [(each.label, each.place, each.column) for each in hand.sliders] == [
        ("size", 0, 0),
        ("age", 1, 1),
        ("b", 2, 2),
    ]
    assert f"lowest possible cost, {best:.4g}." in hand.sentence
    optimum = original(np.linalg.lstsq(scaled(HOUSES), PRICE)[0])
    assert all(
        each.low < min(0, w) and max(0, w) < each.high
        for each, w in zip(hand.sliders, optimum, strict=True)
    )


def moved(action, at):
    houses, prices = HOUSES.copy(), PRICE.copy()
    if action == "add":
        houses, prices = np.vstack([houses, houses[2]]), np.append(prices, 0)
    place = -1 if action == "add" else 2
    houses[place, 0], prices[place] = at
    return houses, prices, place


@pytest.mark.parametrize("action", ["move", "add"])
@pytest.mark.parametrize("method", METHODS[:2] + METHODS[-1:])
def test_the_fit_follows_a_house(action, method):
    session = opened(hand="houses", **method)
    for at, own in places(session, f"{action} 2")[::7]:
        houses, prices, place = moved(action, [round(at[0], 1), at[1]])
        path = literal_loop(scaled(houses), prices, RATE, STEPS, **method)[0]
        assert own["equation"] == approx(original(path, houses), abs=1e-6)
        assert own["cost"][-1] == approx(cost_of(scaled(houses), prices, path[-1]))
        assert own["carried"] == approx(path @ scaled(houses)[place], abs=1e-6)
    let_go(session, f"{action} 2", [3300, 90], True)
    houses, prices, _ = moved(action, [3300, 90])
    path = literal_loop(scaled(houses), prices, RATE, STEPS, **method)[0]
    assert frames(session)["equation"] == approx(original(path, houses), abs=1e-6)


def test_edits_are_counted_and_undone_and_leave_the_file_alone():
    session = opened(hand="houses", iterations=None)
    before = frames(session)["equation"][-1]
    let_go(session, "add 0", [1000, 900], True)
    let_go(session, "remove 7", [], True)
    houses = np.vstack([HOUSES[:7], [1000, AGE[0]]])
    best = np.linalg.lstsq(np.c_[houses, np.ones(8)], [*PRICE[:7], 900])[0]
    assert session.workspace.model(session.settings).w == approx(best[:2])
    assert "2 edits by hand" in status_line(session.workspace, session.settings)
    assert session.workspace.table(session.settings.data).frame["price"].tolist() == list(PRICE)
    for _ in range(3):
        let_go(session, "undo", [], True)
    assert frames(session)["equation"][-1] == approx(before)


def test_edits_to_an_upload_are_in_the_project_file_and_never_in_a_link():
    session = opened(hand="houses")
    let_go(session, "move 1", [1234, 567], True)
    earlier, link = session.settings, dict(parse_qsl(session.address()))
    assert "edits" not in link and "567" not in str(link).replace(FILE.fingerprint, "")
    open_file(
        reopened := Session(), File.of("p.playground", write_project(session.project, "train"))
    )
    assert reopened.settings == earlier and reopened.project.files[0].data == FILE.data

    let_go(session, "remove 4", [], True)
    later, later_link = session.settings, dict(parse_qsl(session.address()))
    for query, expected in ((link, earlier), (later_link, later)):  # Back, then Forward
        session.open_link(query)
        assert session.settings == expected
    (stranger := Session()).open_link(link)
    open_file(stranger, FILE)
    assert "without the 1 edit" in status_line(stranger.workspace, stranger.settings)


def test_edits_to_a_sample_are_in_its_link_and_go_with_its_rows():
    (session := Session()).change(hand="houses", held_out=0)
    let_go(session, "move 5", [4000, 20], True)
    (reader := Session()).open_link(dict(parse_qsl(session.address())))
    assert reader.workspace.prepared(reader.settings).y[5] == 20
    reader.change(rows=50)
    assert not reader.settings["edits"]


def test_a_house_on_a_log_scale_is_put_where_it_was_dropped():
    session = opened(hand="houses", log_target=True)
    let_go(session, "move 2", [1300, 6.5], True)
    assert session.workspace.prepared(session.settings).y[2] == approx(6.5)


@pytest.mark.parametrize("key", ["move 99", "weight 7", "weight", "anchor"])
def test_a_grip_that_is_not_there_changes_nothing(key):
    before = (session := opened(hand="houses")).settings
    let_go(session, key, [1, 2], True)
    assert session.settings == before and "no longer on the chart" in session.notices[0]


def test_the_last_two_houses_stay():
    session = opened(hand="houses")
    for row in range(7):
        let_go(session, f"remove {row}", [], True)
    assert len(session.settings["edits"]) == 6 and "needs 2 training houses" in session.notices[0]


def test_a_recorded_run_past_its_limit_is_refused_by_name():
    session = opened(optimizer="adam")
    session.try_change(iterations=10**9)
    assert session.settings["iterations"] == STEPS and "one by one" in session.notices[0]


@pytest.mark.parametrize(
    "method",
    [
        *METHODS[1:],
        {"loss": "huber", "batch_size": 5, "cost": "mse"},
        {"lasso": 300.0, "cost": "mse"},
        {"shrinkage": (("numbers", 3.0),)},
    ],
)
def test_the_exported_script_takes_the_same_steps(method, tmp_path):
    session = opened(iterations=70, ridge=0.5, start=(("b", 40.0), ("w:age", 1.0)), **method)
    view = session.settings
    parts = (
        part(view)
        for part in (session.workspace.problem, session.workspace.descent, session.workspace.run)
    )
    zipfile.ZipFile(io.BytesIO(script_archive(*parts))).extractall(tmp_path)
    printed = subprocess.check_output([sys.executable, tmp_path / "train.py"], text=True)
    assert list(map(float, printed.split()[1::2])) == approx(
        frames(session)["equation"][-1], rel=1e-8
    )


def test_lifting_a_level_line_leaves_it_level():
    session = opened(hand="line", step=0)
    let_go(session, "line", [395.3, 395.3], True)
    assert session.settings["start"] == (("b", approx(395.3)),)


def test_a_house_stays_positive_and_inside_the_filters():
    session = opened(hand="houses", filters=(("size", None, 2500.0),))
    let_go(session, "add 1", [2600, 300], True)
    assert not session.settings["edits"] and "filter on size" in session.notices[0]
    let_go(session, "move 1", [-50, -50], True)
    session.change(log_target=True, functions=(("size", "log"),))
    assert np.isfinite(frames(session)["cost"]).all()
