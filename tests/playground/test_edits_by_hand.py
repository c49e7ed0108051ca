"""Edits on top of edits, the limits of a grip, and the script under each scaling."""

import io
import runpy
import zipfile

import numpy as np
import pytest
from pytest import approx

from playground.opening import open_file
from playground.player.grips import grip_of, let_go
from playground.player.timeline import preview_steps, timeline
from playground.session import Session
from playground.sources import File
from tabular.edits import edited
from tabular.script import script_archive
from tests.loops import literal_loop
from tests.playground.eight_houses import AGE, HOUSES, PRICE, SIZE, opened


def after(*edits):
    session = opened()
    table = session.workspace.table(session.settings.data)
    return edited(table, tuple((action, row, tuple(new.items())) for action, row, new in edits))


def test_a_house_moved_twice_is_where_it_was_last_dropped():
    table = after(
        ("move", 0, {"size": 1, "price": 2}), ("move", 0, {"price": 3}), ("move", 7, {"age": 4})
    )
    expected = np.c_[HOUSES, PRICE]
    expected[0], expected[7, 1] = [1, AGE[0], 3], 4
    assert table.frame.to_numpy().tolist() == expected.tolist()
    assert (table.added, table.removed) == (0, ())


def test_an_added_house_copies_its_source_as_it_then_was():
    table = after(
        ("move", 2, {"size": 1}),
        ("add", 2, {"price": 2}),
        ("add", 5, {}),
        ("add", 8, {"size": 3}),
        ("add", 9, {}),
        ("move", 8, {"price": 4}),
        ("remove", 9, {}),
        ("remove", 3, {}),
    )
    fifth = [SIZE[5], AGE[5], PRICE[5]]
    assert table.frame.loc[[2, 8, 9, 10, 11]].to_numpy().tolist() == [
        [1, AGE[2], PRICE[2]],
        [1, AGE[2], 4],
        fifth,
        [3, AGE[2], 2],
        fifth,
    ]
    assert (table.added, table.removed) == (4, (3, 9))


def test_edits_of_missing_rows_and_columns_are_passed_over():
    table = after(
        ("move", -1, {"size": 1}),
        ("add", 8, {}),
        ("remove", 8, {}),
        ("move", 1, {"x": 1, "age": 2}),
    )
    assert (table.added, table.removed, list(table.frame["size"])) == (0, (), list(SIZE))
    assert table.frame["age"][1] == 2 and "x" not in table.frame


def test_a_dropped_house_is_rounded_and_kept_above_zero():
    session = opened(hand="houses")
    let_go(session, "move 1", [1234.5678, 321.98765], True)
    let_go(session, "move 1", [-50, -50], True)
    first, second = (dict(values) for *_, values in session.settings["edits"])
    assert first == {"size": 1234.6, "price": 321.99}
    assert second == {"size": 3.5, "price": 0.76}  # a thousandth of the top of each axis


def test_the_five_hundredth_edit_is_the_last():
    session = opened(hand="houses", edits=(("move", 0, ()),) * 499)
    for _ in range(2):
        let_go(session, "move 1", [1000, 200], True)
    assert len(session.settings["edits"]) == 500 and "500 edits is the most" in session.notices[0]


def test_a_house_cannot_go_below_a_filter_on_the_target():
    session = opened(hand="houses", filters=(("price", 150.0, None),))
    let_go(session, "move 1", [1000, 150], True)
    let_go(session, "move 1", [1000, 149], True)
    assert len(session.settings["edits"]) == 1 and "filter on price" in session.notices[0]


def test_undo_takes_back_only_the_latest_edit():
    session = opened(edits=(("remove", 0, ()), ("remove", 1, ()), ("remove", 2, ())))
    let_go(session, "undo", [], True)
    assert [row for _, row, _ in session.settings["edits"]] == [0, 1]


def test_a_sheet_reaches_as_far_as_the_hand_can():
    session = opened(hand="houses", step=4)
    ball, house = (
        grip_of(key, session.workspace, session.settings, True) for key in ("ball", "move 0")
    )
    middle, half = ball.stage.contours.steady_window
    reach = middle[:, None] + half[:, None] * [-1.4, 0, 1.4]
    assert np.array(ball.sheet().axes) == approx(reach)
    across, up = house.sheet().axes
    assert across[[0, -1]] == approx([850 - 0.3 * 2050, 2900 + 0.3 * 2050])
    assert up == approx(np.linspace(-0.04, 1, 3) * 1.3 * 588)
    assert ball.changes([1, 2])["step"] is None


def test_a_timeline_has_every_step_until_it_is_long():
    assert list(timeline(1000, 5, 3)) == list(range(1001))
    steps = set(timeline(10**6, 700_100, 3))
    assert {*range(61), *range(700_080, 700_121), 10**6} <= steps
    assert not {700_079, 700_121} & steps
    for paused in (None, 10**7):
        assert list(timeline(10**6, paused, 3)[-21:]) == list(range(10**6 - 20, 10**6 + 1))
    assert len(timeline(10**6, 0, 100)) < 250 < 500 < len(timeline(10**6, 0, 99))


def test_a_preview_has_its_first_steps_and_then_strides_to_the_end():
    short, long = preview_steps(np.array([2.0, 4 * 2**35]), 4)
    assert list(short) == [0, 1, *[2] * 38]
    assert long == approx([0, 1, 2, 3, *(4 * 2.0 ** np.arange(36))])


@pytest.mark.parametrize(
    ("scaling", "shift", "divisor", "rate"),
    [
        ("none", np.zeros(2), np.ones(2), 1e-7),
        ("max", np.zeros(2), HOUSES.max(0), 0.1),
        ("minmax", HOUSES.min(0), np.ptp(HOUSES, axis=0), 0.1),
        ("mean", HOUSES.mean(0), np.ptp(HOUSES, axis=0), 0.1),
    ],
)
@pytest.mark.parametrize("method", [{}, {"batch_size": 3, "seed": 5, "lasso": 40.0, "ridge": 2.0}])
def test_the_script_scales_and_shuffles_as_the_app_does(
    scaling, shift, divisor, rate, method, tmp_path, capsys
):
    session = opened(scaling=scaling, rate=rate, **method)
    own, settings = session.workspace, session.settings
    archive = script_archive(own.problem(settings), own.descent(settings), own.run(settings))
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path)
    runpy.run_path(str(tmp_path / "train.py"))
    A = np.c_[(HOUSES - shift) / divisor, np.ones(8)]
    *w, b = literal_loop(A, PRICE, rate, 20, **method)[0][-1]
    printed, w = capsys.readouterr().out.split(), w / divisor
    assert printed[::2] == ["size:", "age:", "b:"]
    assert [*map(float, printed[1::2])] == approx([*w, b - w @ shift], rel=1e-8)
    assert (tmp_path / "prepared.csv").read_text("utf-8-sig").startswith('"size","age","price"')


def test_a_house_on_a_yes_or_no_axis_moves_only_up_and_down(sales_csv):
    open_file(session := Session(), File.of("sales.csv", sales_csv))
    session.change(features=("garden",), hand="houses", held_out=0)
    let_go(session, "move 0", [0.4, 300], True)
    assert session.settings["edits"] == (("move", 0, (("SalePrice", 300),)),)
    table = session.workspace.table(session.settings.data)
    assert edited(table, (("move", 0, (("garden", 0.4),)),)).frame.equals(table.frame)


def test_the_script_does_not_divide_a_constant_term_by_zero(tmp_path):
    session = opened(edits=tuple(("move", row, (("age", 5.0),)) for row in range(8)))
    own, settings = session.workspace, session.settings
    archive = script_archive(own.problem(settings), own.descent(settings), own.run(settings))
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path)
    found = runpy.run_path(str(tmp_path / "train.py"))
    A = np.c_[(SIZE - SIZE.mean()) / SIZE.std(), np.ones(8)]
    assert found["theta"][[0, -1]] == approx(literal_loop(A, PRICE, 0.15, 20)[0][-1])
