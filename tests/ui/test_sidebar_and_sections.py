"""Each control of the sidebar and of Train's sections, turned on and off again."""

from datetime import date

import numpy as np
from pytest import approx

from playground.project import MOST_PINS
from tests.ui.by_the_book import descend
from tests.ui.on_screen import axes, plain, said
from ui import plots


def buttons(app):
    """Whether each can be pressed."""
    return {plain(each.label): not each.disabled for each in app.button}


def keys(elements):
    return [each.key for each in elements]


def test_logs_roots_and_degrees_are_added_and_removed(open_app):
    app = open_app().visit("learn")
    app.set("log", ["size", "floors"]).set("sqrt", ["age"]).set("log", ["floors"])
    assert set(app.settings["functions"]) == {("floors", "log"), ("age", "sqrt")}
    assert [app.get_by_key(key).value for key in ("log", "sqrt")] == [["floors"], ["age"]]
    assert app.set("sqrt", []).settings["functions"] == (("floors", "log"),)
    app.set("degree size", 3).set("degree age", 0)
    assert dict(app.settings["degrees"]) == {"size": 3, "age": 0}
    assert [app.get_by_key(f"degree {name}").value for name in ("size", "floors")] == [3, 1]
    assert app.set("products", ["size", "floors"]).settings["products"] == ("size", "floors")
    app.set("features", ["size", "age"])
    assert not app.settings["functions"] and app.get_by_key("log").options == ["size", "age"]


def test_many_features_fold_away(open_app):
    names = [f"x{letter}" for letter in "abcdefghijklmno"]
    rows = np.random.default_rng(0).normal(size=(40, 16)).round(2)
    lines = [[*names, "price"], *rows.astype(str)]
    app = open_app().visit("learn").upload("wide.csv", "\n".join(map(",".join, lines)).encode())

    def degrees(count, **more):
        app.session.change(features=tuple(names[:count]), **more)
        return [key[7:] for key in keys(app.visit("learn").number_input) if "degree" in key]

    assert degrees(6) == names[:6]
    assert degrees(7, degrees=(("xc", 2),)) == ["xa", "xc"]
    assert degrees(14) == ["xa", "xc"] and "features" in keys(app.multiselect)
    assert degrees(15) == ["xa", "xc"] and "features" not in keys(app.multiselect)
    assert app.click("15 features").settings["improve_tab"] == "features"


def test_filters_keep_their_own_bounds_and_levels_as_others_come_and_go(on_sales):
    app = on_sales("learn")
    assert "filter_gaps" not in keys(app.checkbox)
    assert "district" not in app.get_by_key("target").options
    assert "SalePrice" not in app.get_by_key("features").options
    app.set("filters", ["district"]).set("filter district", ["north", "west"])
    assert app.set("filter_gaps", True).settings["filter_gaps"]
    app.set("filters", ["district", "area"]).set("filter area to", "3000")
    app.set("filter area from", "900").set("filters", ["area", "sold", "district"])
    app.set("filter sold from", date(2021, 1, 1))
    assert app.settings["filters"] == (("area", 900, 3000), ("sold", 51 * 365 + 13, None))
    assert app.settings["level_filters"] == (("district", ("north", "west")),)
    names = "area from", "area to", "sold from", "sold to"
    shown = [app.get_by_key(f"filter {name}").value for name in names]
    assert shown == ["900", "3000", date(2021, 1, 1), None]
    app.set("filter area to", "").set("filter sold from", None)
    assert app.settings["filters"] == (("area", 900, None), ("sold", None, None))
    app.set("filters", [])
    assert app.settings["filters"] == app.settings["level_filters"] == ()
    app.click("Remove file")
    assert app.settings["source"] == "generated" and not app.session.project.files


def test_each_label_in_the_sidebar_sets_its_own_setting(open_app):
    app = open_app().visit("learn")
    assert "delta" not in keys(app.text_input) and "Remove file" not in buttons(app)
    assert app.get_by_key("gaps").options == [
        "Fill with the median",
        "Fill, and add a term for it",
        "Drop the row",
    ]
    for label, name, value in [
        ("Rows", "rows", "50"),
        ("Noise (σ, in $1000s)", "noise", 10.0),
        ("Outliers (% of rows)", "outliers", 3.0),
        ("Log", "log_target", True),
        ("Held out (%)", "held_out", 30),
        ("Seed", "seed", 4),
        ("Gaps in a feature", "gaps", "drop"),
        ("Scaling", "scaling", "max"),
        ("Loss", "loss", "huber"),
        ("δ", "delta", "7"),
        ("Cost convention", "cost", "mse"),
        ("Ridge penalty λ", "ridge", "2"),
        ("Lasso penalty λ", "lasso", "5"),
    ]:
        assert plain(app.get_by_key(name).label) == label
        expected = float(value) if str(value).isdigit() else value
        assert app.set(name, value).settings[name] == expected
    assert app.set("delta", "").settings["delta"] is None
    assert app.set("shape", "product").settings["features"] == ("frontage", "depth")
    assert "noise" not in keys(app.set("source", "three houses").slider)
    assert "Remove file" not in buttons(app)


def test_one_steps_buttons_move_by_one_and_stop_at_the_ends(on_sales, book):
    app = on_sales("train", rate=0.1, iterations=4, step=3).visit("train", inside=True)

    def free():
        return [name for name in ("First", "Previous", "Next") if buttons(app)[name]]

    def press(label):
        app.test.session_state["inside"] = True
        return app.click(label).settings["step"]

    chart = app.chart("weights by step")
    (mark,) = chart.pop("layout")["shapes"]
    assert [mark[key] for key in ("x0", "x1", "y0", "y1")] == [3, 3, 0, 1]
    assert [each["line"]["color"] for each in chart.values()] == [*plots.SERIES[: len(chart)]]
    first = next(iter(chart.values()))
    assert list(first["x"]) == [0, 1, 2, 3, 4]
    assert first["y"] == approx(descend(book.Z, book.y, 0.1, 4)[:, 0])
    assert "**Step 3**" in app.text and free() == ["First", "Previous", "Next"]
    assert (press("Previous"), press("First"), free()) == (2, 1, ["Next"])
    app.session.change(step=3)
    app.visit("train", inside=True)
    assert (press("Next"), free()) == (4, ["First", "Previous"])
    for steps, kind, zero in ((100, "linear", 0), (101, "log", 0.4)):
        app.session.change(iterations=steps)
        chart = app.visit("train", inside=True).chart("weights by step")
        assert (axes(chart)[0], chart[first["name"]]["x"][0]) == (("step", kind), zero)
    assert "This is a first guess" in app.get("page_link")[0].proto.label
    app.session.change(shrinkage=(("numbers", 1.0),))
    assert "Start the first lesson" in buttons(app.run())


def test_a_contenders_rate_is_set_and_cleared_and_one_always_stays(open_app):
    app = open_app()
    app.session.change(contenders=("gd", "adam"), contest_length=5)
    app.visit("compare", compare_tab="optimizers")
    suggested = app.table("Final cost")["α"]["Adam"]
    app.set("rate of gd", "0.25").set("rate of adam", "3")
    assert dict(app.settings["contest_rates"]) == {"gd": 0.25, "adam": 3}
    box = app.get_by_key("rate of adam")
    assert (box.label, box.value) == ("α for Adam", "3")
    assert float(box.placeholder.removeprefix("suggested: ")) == suggested
    assert app.set("rate of adam", "").settings["contest_rates"] == (("gd", 0.25),)
    assert app.set("contenders", []).settings["contenders"] == ("gd", "adam")


def test_pins_are_made_restored_and_removed_up_to_their_limit(open_app):
    app = open_app(rate="0.1", iterations="5").visit("compare", compare_tab="pinned")
    assert "Pin this run of gradient descent" in app.text and not app.players
    app.click("Pin this run")
    assert len(app.click("Pin this run").session.project.pins) == 1
    assert "Pinned. Change anything" in app.text
    (pin,) = app.session.project.pins
    app.session.change(cost="mse")
    assert buttons(app.run())["Pin this run"] and "Pinned. Change" not in app.text
    for place, (panel, cost) in enumerate(zip(app.scene["panels"], ("2m", "m"), strict=True)):
        assert f"Σe² / {cost} of price" in panel["title"]
        assert {each["live"]["run"] for each in panel["figure"]["data"]} == {place}
    assert app.click(f"Restore {pin.name}").settings["cost"] == "half_mse"
    assert not app.click(f"Remove {pin.name}").session.project.pins
    assert said(app.toast)[0].startswith(f"{pin.name} was removed.")
    for count in range(MOST_PINS):
        app.session.pin()
        app.session.change(iterations=6 + count)
    assert not buttons(app.run())["Pin this run"] and f"{MOST_PINS} runs is the most." in app.text


def test_the_script_of_a_diverging_run_cannot_be_downloaded(open_app):
    app = open_app().visit("evaluate", evaluate_tab="export")

    def blocked():
        return [each.proto.label for each in app.get("download_button") if each.proto.disabled]

    assert not blocked() and app.download("NumPy script and prepared table")[:2] == b"PK"
    app.session.change(rate=50.0)
    app.run()
    assert blocked() == ["NumPy script and prepared table"]


def test_each_controls_help_is_about_that_control(open_app):
    app = open_app(v="2", optimizer="momentum", loss="huber")
    about = {
        "ridge": "λΣw²",
        "lasso": "λΣ|w|",
        "delta": "turns straight",
        "loss": "resists outliers",
        "cost": "Without the ½",
        "batch_size": "stochastic",
        "momentum": "last move",
        "scaling": "similar ranges",
        "log_target": "log of the target",
        "held_out": "kept from training",
        "seed": "generated houses",
        "gaps": "median",
        "products": "multiplied",
    }
    assert [key for key, words in about.items() if words not in app.get_by_key(key).help] == []
