"""The looks and the controls of Improve, the effects and the report."""

import json
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from streamlit.delta_generator import DeltaGenerator

from playground.listing import Listing
from playground.views import effects, improving, penalties
from playground.views.report import Report
from tabular.improving.ideas import IDEAS
from tests.towns import town
from tests.ui.on_screen import GREEN, GREY, PINK, axes, config, labels, looks
from ui.report import as_html
from ui.sections import effects as pictures
from ui.sections import improving as search_pictures
from ui.sections import penalties as path_pictures

RANKING = effects.Ranking(["a", "b"], np.array([3.0, 1]), "typical move", "How <far>")
CURVE = effects.Effect("age", np.array([1.0, 2]), np.array([5.0, -5]), "price", np.array([1.5]))
ROW = np.arange(201.0)
MAP = effects.Map("Errors", ["long", "lat"], np.array([ROW, 2 * ROW]), -ROW, "too high", 0.5)


def named(figure):
    return {trace["name"]: trace for trace in figure["data"]} | {"layout": figure["layout"]}


def test_a_curve_has_a_rug_under_it_and_levels_are_bars():
    chart = named(pictures.curve_figure(CURVE))
    assert looks(chart) == {"effect": ("lines", GREEN), "houses": ("markers", GREY)}
    assert axes(chart) == [("age", "linear"), ("price", "linear")]
    assert [*chart["houses"]["x"], *chart["houses"]["y"]] == approx([1.5, -5.8])
    assert chart["layout"]["yaxis"]["zeroline"] and not chart["layout"]["showlegend"]
    bars = named(pictures.curve_figure(replace(CURVE, at=["no", "y" * 15])))
    assert bars["layout"]["title"]["text"] == "age"
    assert axes(bars)[0] == ("price", "linear") and list(bars["effect"]["x"]) == [5, -5]
    assert bars["layout"]["yaxis"]["ticktext"] == ["no", "y" * 13 + "…"]
    assert (bars["effect"]["orientation"], bars["effect"]["marker"]["color"]) == ("h", GREEN)
    assert axes(pictures.ranking_figure(RANKING))[0] == ("typical move", "linear")


def test_a_map_is_true_to_the_ground_with_grey_at_zero():
    chart = named(pictures.map_figure(MAP))
    marker, across, up = chart["houses"]["marker"], *map(chart["layout"].get, ("xaxis", "yaxis"))
    assert (marker["cmin"], marker["cmax"]) == (-180, 180)
    assert marker["colorscale"] == [[0, "#5e3c99"], [0.5, "#c9ccd1"], [1, "#d95f02"]]
    assert marker["colorbar"]["title"]["text"] == "too high"
    assert axes(chart) == [("long", "linear"), ("lat", "linear")]
    ends = np.array([1 - 0.06 * 198, 199 + 0.06 * 198])
    assert (across["range"], up["range"]) == (approx(ends), approx(2 * ends))
    assert (up["scaleanchor"], up["scaleratio"]) == ("x", 2)
    assert pictures.map_figure(replace(MAP, values=0 * ROW))["data"][0]["marker"]["cmax"] == 1


def test_the_staircase_has_a_step_for_each_idea():
    stairs = improving.Staircase(["a", "b"], np.array([9, 4]), np.array([8, 5]), "typical error")
    chart = named(search_pictures._staircase(stairs))
    assert looks(chart) == {
        "Cross-validated": ("lines+markers", PINK),
        "Held out": ("markers", PINK),
    }
    found = [list(chart[name][key]) for name in looks(chart) for key in "xy"]
    assert found == [[9, 4], [0, 1], [8, 5], [0, 1]]
    assert chart["Cross-validated"]["line"]["shape"] == "vh"
    assert axes(chart)[0][0] == "typical error"
    assert chart["layout"]["xaxis"]["rangemode"] == "tozero"
    assert len(search_pictures._staircase(replace(stairs, held=None))["data"]) == 1


@pytest.mark.parametrize(
    ("actual", "is_log", "span", "ticks"),
    [
        (ROW, False, [1 - 29.7, 199 + 29.7], None),
        (10 ** (ROW / 198), True, 10 ** (np.array([-28.7, 228.7]) / 198), "D2"),
        (100 ** (ROW / 198), True, 100 ** (np.array([-28.7, 228.7]) / 198), None),
    ],
)
def test_before_and_after_is_drawn_about_the_perfect_line(actual, is_log, span, ticks):
    pair = improving.BeforeAndAfter(actual, {}, "price", is_log)
    chart, kind = named(search_pictures._scatter(pair, "After", ROW)), "log" if is_log else "linear"
    assert looks(chart) == {"After": ("markers", GREY), "perfect": ("lines", GREEN)}
    assert axes(chart) == [("actual price", kind), ("predicted price", kind)]
    assert (chart["perfect"]["x"], chart["perfect"]["y"]) == (approx(span), approx(span))
    assert chart["layout"]["yaxis"]["range"] == approx(np.log10(span) if is_log else span)
    assert chart["layout"]["xaxis"].get("dtick") == ticks


def test_the_path_names_eight_weights_and_marks_the_best_penalty():
    path = penalties.Path(ROW + 1, 2 * ROW, {f"w{i}": ROW + i for i in range(9)}, 7.0, "", True)
    errors, weights = named(path_pictures._errors(path, "y")), path_pictures._weights(path)
    assert looks(errors) == {"Cross-validated": ("lines", PINK)}
    assert axes(errors) == [("λ", "log"), ("RMSE of y", "linear")]
    assert axes(weights) == [("λ", "log"), ("scaled weight", "linear")]
    traces, (mark,) = weights["data"], weights["layout"]["shapes"]
    assert [each.get("showlegend", True) for each in traces] == [True] * 8 + [False]
    assert [(each["x"][1], each["y"][1]) for each in traces] == [(2, i + 1) for i in range(9)]
    assert len({each["line"]["color"] for each in traces[:8]}) == 8
    assert [each["line"]["dash"] for each in traces[:8]] == ["solid", "dash", "dot", "dashdot"] * 2
    assert [mark[key] for key in ("x0", "x1", "y0", "y1", "yref")] == [7, 7, 0, 1, "paper"]
    assert mark["line"]["color"] == GREEN


def test_the_report_puts_each_part_under_its_heading(monkeypatch):
    monkeypatch.setattr("ui.report.get_plotlyjs", lambda: "plotting")
    scores = Listing.of({"<Rows>": ["<a>", "b"], "R²": [0.5, 0.25]}, {"R²": "{:.0%}".format})
    made = Report("<t>", "<h>", ["d", "e"], ["<s>"], scores, RANKING, [CURVE], [MAP], ["c"])
    page = as_html(made).decode()
    for part in (
        "<title>&lt;t&gt;</title>",
        "<script>plotting</script>",
        "<h1>&lt;t&gt;</h1><p><strong>&lt;h&gt;</strong></p>",
        "<h2>The data</h2><ul><li>d</li><li>e</li></ul>",
        "<h2>The steps</h2><ul><li>&lt;s&gt;</li></ul>",
        "<tr><th>&lt;Rows&gt;</th><td>&lt;a&gt;</td><td>b</td></tr>",
        "<tr><th>R²</th><td>50%</td><td>25%</td></tr>",
        "<h2>Caveats</h2><ul><li>c</li></ul>",
    ):
        assert part in page
    assert re.findall("<figcaption>(.*?)<", page) == ["How &lt;far&gt;", "", "Errors"]
    sizes = re.findall(r'"width":(\d+),"height":(\d+)', page)
    assert sizes == [("690", "114"), ("340", "240"), ("690", "430")]
    assert page.count('"staticPlot": true') == 3 and page.count("<html") == 1


def test_the_controls_of_more_terms_and_of_the_penalty(in_town):
    app = in_town(town(60))
    app.session.change(features=("area", "long", "lat", "garden", "style"))
    app.visit("improve", improve_tab="terms")
    options = {each.key: each.options for each in app.main.multiselect}
    assert options["interactions"] == ["area", "long", "lat", "garden"]
    assert options["slopes"] == ["style × area", "style × long", "style × lat"]
    assert options["location"] == ["lat", "long", "area"] and len(options["ratios"]) == 6
    assert "Bumps" not in labels(app.main.text_input)
    app.set("slopes", ["style × lat"]).set("most_levels", "7").set("hold", True)
    assert app.get_by_key("slopes").value == ["style × lat"]
    assert (app.settings["most_levels"], app.settings["hold"]) == (7, True)
    assert not app.set("slopes", []).settings["slopes"]

    app.visit("improve", improve_tab="penalty").set("family levels", "3").set("family numbers", "2")
    assert app.settings["shrinkage"] == (("levels", 3), ("numbers", 2))
    assert app.get_by_key("family levels").value == "3"
    assert app.set("family levels", "0").settings["shrinkage"] == (("numbers", 2),)
    (use,) = app.set("path_of", "ridge").main.button
    assert not use.disabled and "has the lowest 5-fold error" in app.text
    assert app.click(use.label).main.button[0].disabled
    assert app.settings["ridge"] == float(use.label.split()[-1]) and not app.settings["shrinkage"]


def test_an_edit_in_the_table_of_features_reaches_its_own_column(in_town):
    app = in_town(town(60)).visit("improve", improve_tab="features")
    columns = config(app, "Transform")
    fixed = {name for name, each in columns.items() if each.get("disabled")}
    assert fixed == {"Column", "Kind", "Histogram", "Gaps"}
    shapes, bends = (columns[name]["type_config"] for name in ("Transform", "Bends"))
    assert shapes["options"] == ["as it is", "√(x)", "log(x)", "log(1 + x)", "a category"]
    assert (bends["min_value"], bends["max_value"], bends["step"]) == (0, 20, 1)
    # AppTest cannot type in a table, so it is sent what a browser sends.
    states, editor = app.test._tree.get_widget_states(), app.main.dataframe[0].proto.id
    edits = {"edited_rows": {"2": {"Bends": 3}}, "added_rows": [], "deleted_rows": []}
    states.widgets.add(id=editor, string_value=json.dumps(edits))
    app.test._run(states)
    assert app.settings["bends"] == (("age", 3),) and app.main.dataframe[0].proto.id == editor
    # An edit that cannot be met must not stay on show.
    states, edits["edited_rows"] = app.test._tree.get_widget_states(), {"2": {"Transform": "none"}}
    states.widgets.add(id=editor, string_value=json.dumps(edits))
    app.test._run(states)
    assert app.main.dataframe[0].proto.id != editor


def test_the_buttons_and_the_ticks_of_a_search(in_town):
    frame = town(60)[["area", "age", "price"]]
    frame.loc[[0, 1], "age"] = [9999, -999]
    app = in_town(frame).visit("improve")
    assert labels(app.main.button) == ["Use this model"] and "are listed" not in app.text
    assert "Errors count in proportion to the value" in app.text
    keys = [each.key for each in app.main.toggle]
    assert keys[:2] == ["idea log", "idea outliers"] and all(t.value for t in app.main.toggle)
    assert labels(app.click("Use this model").main.button) == ["Undo"]
    app.set("idea log", False).set("idea bends", False).set("idea log", True)
    assert app.settings["ideas_off"] == ("bends",) and not app.get_by_key("idea bends").value
    low, high = (each.key for each in app.main.checkbox)
    app.set(low, True).set(high, True).set(low, False)
    assert app.settings["codes"] == (("age", 9999),)
    assert [each.value for each in app.main.checkbox] == [False, True]


def test_stop_is_offered_only_while_there_is_more_to_try(in_town, monkeypatch):
    app, offered, real = in_town(town(40)[["area", "price"]]), [], DeltaGenerator.button

    def button(self, label, **options):
        offered.append((label, options))
        return real(self, label, **options)

    monkeypatch.setattr(DeltaGenerator, "button", button)
    app.visit("improve").run()
    (stop,) = [options for label, options in offered if label == "Stop"]
    stop["on_click"](*stop["args"])
    assert "Carry on" in labels(app.set("idea log", False).main.button)
    assert [label for label, _ in offered].count("Stop") == 1
    disabled = [each.proto.popover.disabled for each in app.click("Carry on").main.get("popover")]
    assert disabled[:2] == [True, False]


@pytest.mark.parametrize("count", [30, 31])
def test_thirty_suspects_are_listed(in_town, count):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(12, count))).add_prefix("f")
    frame.iloc[0] = 9999
    app = in_town(frame)
    app.session.change(ideas_off=tuple(idea.key for idea in IDEAS))
    assert len(app.visit("improve").main.checkbox) == 30
    assert ("The first 30 are listed." in app.text) == (count > 30)


def test_a_seventh_features_curve_can_be_asked_for(in_town):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(50, 7)), columns=list("abcdefg"))
    app = in_town(frame.assign(y=frame @ 3.0 ** np.arange(7, 0, -1))).visit("evaluate")

    def shown():
        return "".join(axes(app.chart(f"effect {place}"))[0][0] for place in range(6))

    assert shown() == "abcdef" and app.get_by_key("effect_of").options == list("abcdefg")
    assert app.set("effect_of", "g").get_by_key("effect_of").value == "g" and shown() == "gabcde"
    assert app.set("effect_of", "a").settings["effect_of"] == "a" and shown() == "abcdef"
    app.set("features", list("abcdef"))
    assert "effect_of" not in [each.key for each in app.main.selectbox]
    assert "How far each feature moves the predicted y" in app.text
