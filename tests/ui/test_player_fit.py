"""The picture of the fit: its spans, its sample of houses and its notes."""

import numpy as np
from pytest import approx

from tests.playground.eight_houses import AGE, PRICE, SIZE
from tests.ui.by_the_book import cost
from tests.ui.on_screen import BLUE, GREEN, GREY, PINK
from tests.ui.panels import (
    PATH,
    RED,
    A,
    drawn,
    generated,
    options,
    padded,
    span,
    titles,
    traces,
    train,
    values,
)


def test_the_fit_over_one_column_spans_the_houses_and_zero():
    panel = train(fit_3d=False, fit_x="age")["panels"][2]
    assert titles(panel) == ["age", "price"] and panel["touch"] is None
    assert span(panel, "x") == approx(padded(AGE, 0.06))
    assert span(panel, "y") == approx(padded([0, 588], 0.06))
    assert drawn(panel) == [("Training", GREY, None), ("fit", BLUE, "blend")]
    dots, fit = panel["figure"]["data"]
    assert np.c_[dots["x"], dots["y"]] == approx(np.c_[AGE, PRICE])
    assert fit["x"] == approx(np.linspace(8, 62, 160))
    assert fit["live"]["bounds"] == approx(padded(span(panel, "y"), 1e4))
    assert panel["note"] == "1 other feature held at the mean."
    assert values(panel) == {"fit_view": "fit", "fit_x": "age", "fit_3d": False}
    logged = train(fit_3d=False, log_target=True)["panels"][2]
    assert span(logged, "y") == approx(padded(np.log(PRICE), 0.06))


def test_the_surface_needs_webgl_and_two_different_columns():
    panel = train(fit_x="age")["panels"][2]
    assert (titles(panel, "xyz"), panel["note"]) == (["age", "size", "price"], "Drag to rotate.")
    assert np.r_[span(panel, "x"), span(panel, "y")] == approx(
        np.r_[padded(AGE, 0.03), padded(SIZE, 0.03)]
    )
    dots = traces(panel)["Training"]
    assert np.c_[dots["x"], dots["y"], dots["z"]] == approx(np.c_[AGE, SIZE, PRICE])
    assert drawn(panel) == [("Training", GREY, None), ("fit", BLUE, "blend")]
    assert values(panel) == {"fit_view": "fit", "fit_x": "age", "fit_y": "size", "fit_3d": True}
    assert options(panel)["fit_y"] == ["size"]
    flat = train(False)["panels"][2]
    assert flat["note"].endswith("no WebGL, so there is no 3D view.")
    assert list(values(flat)) == ["fit_view", "fit_x"]
    alone = train(False, features=("size",))["panels"][2]
    assert (alone["note"], options(alone)) == ("", {"fit_view": ["fit", "predicted"]})
    assert train(rate=5.0)["panels"][2]["note"].startswith("The fit swings off the chart")


def test_predicted_against_actual_shares_one_span():
    panel = train(fit_view="predicted")["panels"][2]
    perfect, ends = traces(panel)["perfect"], padded([0, 588], 0.06)
    for each in (span(panel, "x"), span(panel, "y"), perfect["x"], perfect["y"]):
        assert each == approx(ends)
    assert titles(panel) == ["actual price", "predicted price"]
    assert drawn(panel) == [("perfect", GREEN, None), ("Training", GREY, "blend")]
    assert (values(panel), panel["note"]) == ({"fit_view": "predicted"}, "")


def test_a_large_table_is_sampled_and_the_note_counts_what_is_drawn():
    scene, data = generated(rows=1000, fit_3d=False, batch_size=65)
    panel = scene["panels"][2]
    assert panel["note"] == (
        "A sample of 500 of 1,000 rows is drawn. 3 other features held at the mean. "
        "Rings mark 64 of this step's rows."
    )
    assert [colour for _, colour, _ in drawn(panel)] == [GREY, PINK, BLUE, BLUE]
    for name, rows, count in (("Training", data.training, 400), ("Held out", data.held, 100)):
        y = traces(panel)[name]["y"]
        assert len(y) == count and np.isin(y, data.y[rows]).all()
    lit = scene["runs"][0]["frames"]["batch 1"].reshape(6, 64)
    assert list(lit[0]) == list(lit[1]) != list(lit[2])
    assert "Rings mark this step's rows." in generated(batch_size=64)[0]["panels"][2]["note"]
    assert "Rings" not in train(batch_size=8)["panels"][2]["note"]


def test_houses_that_were_moved_or_added_are_always_in_the_sample():
    moves = [("move", row, (("price", 7000.0 + row),)) for row in range(12)]
    adds = [("add", 0, (("price", 8000.0 + row),)) for row in range(6)]
    scene, _ = generated(rows=5000, held_out=0, fit_3d=False, edits=(*moves, *adds))
    assert (traces(scene["panels"][2])["Training"]["y"] >= 7000).sum() == 18


def test_moving_houses_leaves_room_around_them():
    scene = train(hand="houses", edits=(("move", 0, ()),))
    panel = scene["panels"][2]
    assert span(panel, "x") == approx(padded(SIZE, 0.3))
    assert span(panel, "y") == approx(np.array([-0.04, 1]) * 1.3 * 588)
    assert traces(panel)["fit"]["x"][[0, -1]] == approx(padded(SIZE, 0.3))
    assert drawn(panel)[:2] == [("errors", RED, "errors"), ("Training", GREY, "houses")]
    errors = traces(panel)["errors"]
    assert not errors["live"]["squares"] and "fill" not in errors
    assert (panel["touch"]["kind"], panel["touch"]["across"]) == ("houses", True)
    assert panel["note"] == "1 other feature held at the mean. Errors use each house's own."
    assert values(panel) == {"fit_x": "size"}
    hand = [scene["hand"][key] for key in ("mode", "errors", "sliders", "has_start", "edits")]
    assert hand == ["houses", "segments", [], False, 1]
    rooted = train(hand="houses", fit_x="age", functions=(("age", "sqrt"),))["panels"][2]
    assert traces(rooted)["fit"]["x"][[0, -1]] == approx([8, 62])


def test_r_squared_follows_the_run():
    expected = 1 - 2 * cost(A, PRICE, PATH) / PRICE.var()
    assert train()["runs"][0]["frames"]["r2"] == approx(expected)
