"""Learn's three tabs, the lesson card and the lessons' own pictures, on screen."""

import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from playground.lessons.course import COURSE, lesson_numbered


def buttons(app):
    return [button.label for button in app.main.button]


def names_in(scene):
    return {trace.get("name") for panel in scene["panels"] for trace in panel["figure"]["data"]}


def test_a_beginner_is_led_from_the_first_screen(open_app):
    app = open_app().click("Start the first lesson")
    assert "Fit a line by hand** · 1 of 3" in app.text and "Your turn" in app.text
    assert [panel["title"] for panel in app.scene["panels"]] == ["Fit"]
    assert not app.scene["sliders"] and "Previous" not in buttons(app)
    assert "Done] That is linear regression." in app.click("Show me").text
    assert "Your turn" in app.click("Start again").text
    assert "3 of 3" in app.click("Next").click("Next").text
    assert "2 of 3" in app.click("Previous").text
    assert len(app.click("Next").click("Next lesson").scene["panels"]) == 2
    app.click("Next").visit("learn")
    assert buttons(app) == [entry.title for entry in COURSE.values()]
    assert [bool(each.proto.icon) for each in app.main.button[:2]] == [True, False]
    assert "2 of 4" in app.click(COURSE[10].title).text


@pytest.mark.parametrize("number", [n for n in COURSE if n != 17])
def test_every_step_draws(open_app, number):
    app = open_app()
    for part, step in enumerate(lesson_numbered(number).steps, 1):
        app.session.open_lesson(number, part)
        assert step.text in app.visit(step.page).text and not app.error and not app.warning
        assert app.players or app.get("plotly_chart")


def test_an_exercise_gives_nothing_away_until_it_is_revealed(open_app):
    app = open_app()
    app.session.open_lesson(2, 3)
    app.session.change(curve="distance")
    scene = app.run().scene
    (slider,), (run,), curve = scene["sliders"], scene["runs"], scene["panels"][0]
    assert (slider["limits"], slider["suggested"], run["verdict"]) == ([], "", None)
    assert not any(run["previews"]["verdicts"]) and not curve["figure"]["layout"]["shapes"]
    assert curve["figure"]["layout"]["yaxis"]["title"]["text"] == "cost J"
    assert "optimum" not in json.dumps([names_in(scene), scene["hand"]], default=list)
    assert [each.label for each in (*app.main.status, *app.main.expander)] == ["Inside one step"]
    assert "give the exercise away" in app.visit("compare").text and not app.players
    assert "give the open exercise away" in app.visit("learn", learn_tab="homework").text
    scene = app.visit("train").click("Reveal the answers").scene
    assert scene["sliders"][0]["limits"] and scene["runs"][0]["verdict"]
    assert "optimum" in names_in(scene) and "Show me" in buttons(app)


def test_the_normal_equation_has_this_datas_matrices(open_app):
    app = open_app()
    app.session.open_lesson(11, 2)
    app.session.change(scaling="none", step=0)
    found = re.findall(r"(-?)\\text\{([\d.,e]+)\}", app.run().latex[0].value)
    X, y = np.array([[2104, 1], [1416, 1], [852, 1]]), np.array([460, 232, 178])
    parts = X, y, X.T @ X, X.T @ y, np.linalg.lstsq(X, y)[0], [0, 0]
    numbers = [float(sign + each.replace(",", "")) for sign, each in found]
    assert numbers == approx(np.concatenate([np.ravel(each) for each in parts]), rel=1e-3)
    app.session.change(ridge=1.0)
    assert "with no penalty" in app.run().text and app.players


def test_the_refits_follow_their_sliders(open_app):
    app = open_app(lesson="15").set("refit degree", 2).set("refit rows", 50)
    fits, parts = app.chart("refits"), app.chart("bias and variance")
    curves = fits["40 fits"]["y"].reshape(40, -1)[:, :-1]
    first = np.polyfit(fits["one sample"]["x"], fits["one sample"]["y"], 2)
    assert curves[0] == approx(np.polyval(first, fits["true curve"]["x"]))
    bias = np.mean((curves.mean(0) - fits["true curve"]["y"]) ** 2)
    assert (parts["bias²"]["y"][1], parts["variance"]["y"][1]) == approx(
        (bias, curves.var(0).mean())
    )
    assert f"At degree 2: bias² {bias:,.0f} +" in app.text and len(fits["one sample"]["x"]) == 50


@pytest.mark.parametrize("held_out", [20, 0])
def test_evaluate_draws_the_error_against_the_training_rows(open_app, held_out):
    app = open_app(v="2", held_out=str(held_out)).visit("evaluate", evaluate_tab="rows")
    chart = app.chart("more rows")
    training, unseen = chart["Training"], chart["Held out" if held_out else "A fifth, set aside"]
    assert (training["x"][0], training["x"][-1]) == (8, 160)
    assert unseen["y"][0] > 1.5 * training["y"][0]
    assert f"{unseen['y'][-1]:.3g} with 160" in app.text
    if held_out:
        data = app.session.workspace.prepared(app.settings)
        A = np.c_[data.X, np.ones(200)]
        errors = A @ np.linalg.lstsq(A[:160], data.y[:160])[0] - data.y
        assert training["y"][-1] == approx(np.sqrt(np.mean(errors[:160] ** 2)))
        assert unseen["y"][-1] == approx(np.sqrt(np.mean(errors[160:] ** 2)))
        assert "It has levelled off" in app.text
        app.session.change(rows=30, degrees=(("size", 6),))
        assert "It is still falling" in app.run().text


def test_a_students_buggy_loop_is_named_and_drawn(open_app):
    app = open_app().visit("learn", learn_tab="homework")
    rows = pd.read_csv(io.BytesIO(app.download("Training rows")))
    y = rows.pop("price").to_numpy()
    Z, w, b = ((rows - rows.mean()) / rows.std()).to_numpy(), np.zeros(4), 0.0
    costs = [np.mean(y**2) / 2]
    for _ in range(40):
        w -= 0.05 * Z.T @ (Z @ w + b - y) / len(y)
        costs.append(np.mean((Z @ w + b - y) ** 2) / 2)
    assert "No known convention" in app.set("answer", f"w: {w}, b: {b:.6f}").text
    app.set("answer_rate", "0,05").set("answer_steps", "40")
    assert "Your code never updates b." in app.text and "divides by m − 1" in app.text
    theirs, right = app.click("Show that run").scene["runs"]
    assert theirs["frames"]["cost"] == approx(costs) and right["frames"]["cost"][-1] < costs[-1] / 9
    table = app.table("Your code")
    assert list(table["Your code"]) == approx([*w, 0])
    app.click("Follow the right run on Train, with your conventions")
    run = app.session.workspace.run(app.settings)
    assert list(table["Without the mistakes"]) == approx(run.parameters) and app.tab.page == "train"
    assert "5 numbers are expected" in app.visit("learn").set("answer", "1 2").text


def test_all_the_rows_are_recognised_and_followed(open_app):
    app = open_app(v="2", iterations="9").visit("learn", learn_tab="homework")
    whole = app.session.workspace.run(app.settings.changed(held_out=0, cost="mse", rate=0.2))
    app.set("answer", str(whole.parameters))
    assert (
        app.success[0].value.startswith("These are right")
        and "all the rows" in app.success[0].value
    )
    (run,) = app.click("Show that run").scene["runs"]
    assert run["frames"]["cost"] == approx(whole.cost_after(np.arange(10)))
    app.click("Follow the right run on Train, with your conventions")
    assert (app.settings["held_out"], app.settings["cost"]) == (0, "mse")


def test_a_lecturer_adds_a_screen_and_their_words_stay_plain(open_app):
    app = open_app()
    app.unfolded = ["adding"]
    for name, typed in {
        "title": "# T",
        "text": "1\n**b** [x](http://a.b) $1$",
        "goal": "J",
    }.items():
        app.run().set(f"new step {name}", typed)
    assert "Give the cost to reach" in app.visit("compare").click("Add this screen").text
    app.set("new step value", "1.200,5").click("Add this screen")
    assert app.get_by_key("new step title").value == ""
    app.visit("learn", learn_tab="writing").click("Edit")
    boxes = {each.label: each for each in app.main.text_input}
    assert boxes["Value"].value == "1200.5"
    boxes["What to say when it is met"].set_value("Bravo")
    assert "Save the step" not in buttons(app.run().click("Save the step"))
    assert "Compare · Generated houses · Get the cost under 1,200.5." in app.text
    assert "?script=" in app.code[0].value
    assert "Put back “\\# T”" in buttons(app.click("Remove"))
    app.click("Put back “\\# T”").click("Try it as a student")
    said = next(each.value for each in app.markdown if "The author writes" in each.value)
    assert said.endswith("1  \n\\*\\*b\\*\\* \\[x\\](http:\u2060//a.b) \\$1\\$")
    assert app.tab.page == "compare" and "Done" in app.text and "Bravo" in app.text
