"""The list of lessons, the card's words and buttons, and the author's list of steps."""

from dataclasses import replace

import numpy as np
import pytest

from playground.lessons.course import AUTHORED, COURSE
from playground.lessons.lesson import Goal, Lesson, Step
from playground.settings import Settings

SCREEN = Settings().changed(rate=0.1, rows=20)
PLAIN = Step("", "", SCREEN)
MET, UNMET = Goal((("rate", "is", 0.1),)), Goal((("rate", "is", 0.2),))
AUTHOR, TURN, DONE = (
    ":gray-badge[The author writes] ",
    ":blue-badge[Your turn] ",
    ":green-badge[✓ Done] ",
)


def holding(app, **parts):
    app.session.adopt(replace(app.session.project, **parts))
    return app


def labels(elements, **wanted):
    return [e.label for e in elements if all(getattr(e.proto, k) == v for k, v in wanted.items())]


def said(block):
    return [each.value.replace("\\", "").strip() for each in block.markdown]


def press(app, label, place):
    [each for each in app.main.button if each.label == label][place].click()
    return app.run()


def writing(open_app, *steps):
    app = holding(open_app(), draft=Lesson("", steps))
    app.unfolded = []
    return app.visit("learn", learn_tab="writing")


def titles(app):
    return "".join(step.title for step in app.session.project.draft.steps)


def test_the_list_marks_where_to_go_on_and_opens_others_at_their_start(open_app):
    app = holding(open_app(), finished=frozenset({9, 1}), given=Lesson("", (PLAIN,))).visit("learn")
    assert labels(app.main.button, type="primary") == [COURSE[10].title]
    assert labels(app.main.button)[0] == "Untitled lesson"
    for words in ("Take them in order", "Written by someone", "**1. From zero**", "**6. Real data"):
        assert words in app.text
    assert "Errors, their squares, and the cost." in app.text
    app.session.open_lesson(9, 3)
    assert labels(app.run().visit("learn").main.button, type="primary") == [COURSE[9].title]
    app.click(COURSE[10].title)
    assert (app.settings["lesson"], app.settings["part"]) == (10, 1)


def test_what_the_card_says_and_offers(open_app):
    app, answer = open_app(), SCREEN.changed(rate=0.2)
    cheap = Goal((("r2", "over", 2),), 0)
    y = app.session.workspace.problem(SCREEN).y
    yours = f"Yours is −{np.mean(y**2) / y.var() - 1:.4g}."
    aim = "Get the R² over 2 by hand, before any step."
    for changes, lines, extra, is_done in (
        ({"text": "a\n \nb", "then": "c"}, [f"{AUTHOR}a  \nb", f"{AUTHOR}c"], [], True),
        ({"then": "c", "conceals": True, "solution": answer}, [], ["Reveal the answers"], True),
        ({"goal": MET, "then": "c", "solution": answer}, [f"{DONE}{AUTHOR}c"], [], True),
        ({"goal": MET, "task": "Go."}, [f"{DONE}Go."], [], True),
        (
            {"goal": UNMET, "task": "Go.", "then": "c", "solution": answer},
            [f"{TURN}{AUTHOR}**Go.**"],
            ["Show me"],
            False,
        ),
        ({"goal": cheap, "exhibit": "fit"}, [f"{TURN}**{aim}** {yours}"], [], False),
        ({"goal": cheap, "task": "Go."}, [f"{TURN}{AUTHOR}**Go.** {yours}"], [], False),
        ({"goal": cheap, "task": "Go.", "exhibit": "fit"}, [f"{TURN}{AUTHOR}**Go.**"], [], False),
    ):
        holding(app, given=Lesson("", (replace(PLAIN, **changes),))).session.open_lesson(AUTHORED)
        card = app.run().get_by_key("lesson-card")
        assert said(card) == ["**Untitled lesson** · 1 of 1", *lines]
        assert labels(card.button) == ["Start again", "Leave lesson", "Finish", *extra]
        assert labels(card.button, type="primary") == ["Finish"] * is_done


def test_a_step_past_the_end_is_the_last_and_the_lesson_can_be_left(open_app):
    app = open_app(v="2", lesson="9", part="7")
    assert "**Fit a line by hand** · 3 of 3: The cost" in app.text
    assert "The author writes" not in app.text
    assert app.click("Start again").settings["part"] == 3
    assert app.click("Leave lesson").settings["lesson"] == 0
    app = open_app(v="2", lesson="-1")
    assert "too long to travel in an address. Upload its project file." in app.text
    assert "too long to travel" not in app.click("Leave lesson").text


def test_what_train_has_around_the_player(open_app):
    app = open_app()
    for exhibit, is_whole in (("", True), ("equation", True), ("fit", False), ("cost", False)):
        lesson = Lesson("", (replace(PLAIN, exhibit=exhibit),))
        holding(app, given=lesson).session.open_lesson(AUTHORED)
        main = app.run().main
        folds = [each.label for each in (*main.status, *main.expander)]
        assert folds == ["Inside one step", "All the weights"] * is_whole
        assert any(label.startswith("Pin") for label in labels(main.button)) == is_whole
        assert "Start the first lesson" not in labels(main.button)


def test_only_enough_real_rows_are_sent_on_to_improve(open_app, sales_csv):
    def offers(app):
        links = [each.proto.label for each in app.main.get("page_link")]
        start = "Start the first lesson" in labels(app.main.button)
        return "This is a first guess. Improve it in one click" in links, start

    app = open_app().upload("sales.csv", sales_csv).visit("train")
    assert offers(app) == (True, False)
    assert offers(app.upload("few.csv", b"x,price\n1,2\n2,4\n3,7\n").visit("train")) == (
        False,
        True,
    )


def test_the_authors_buttons_act_on_their_own_step(open_app):
    app = writing(open_app, *(replace(PLAIN, title=letter) for letter in "abc"))
    for label, off in (("Up", [True, False, False]), ("Down", [False, False, True])):
        assert [each.disabled for each in app.main.button if each.label == label] == off
    assert titles(press(app, "Down", 0)) == "bac" and titles(press(app, "Up", 2)) == "bca"
    assert titles(press(app, "Remove", 1)) == "ba" and titles(app.click("Put back “c”")) == "bca"
    assert "Put back “c”" not in labels(app.main.button)
    assert titles(press(press(app, "Remove", 0), "Remove", 1)) == "c"
    assert titles(app.click("Put back “a”").click("Put back “b”")) == "bca"
    assert "Save the step" not in labels(press(app, "Edit", 1).click("Cancel").main.button)
    box = next(e for e in press(app, "Edit", 1).main.text_input if e.label == "Step title")
    box.set_value("z")
    assert titles(app.click("Save the step")) == "bza"
    assert "· 2 of 3: z" in press(app, "Open", 1).text


def test_a_step_cannot_be_put_back_into_a_full_lesson(open_app):
    app = writing(open_app, PLAIN).click("Remove")
    assert "Try it as a student" not in labels(app.main.button)
    assert "up to 20 steps, each with 500 characters" in app.text
    holding(app, draft=Lesson("", (PLAIN,) * 20)).click("Put back “Untitled”")
    assert "at most 20 steps. Remove one first." in app.text
    assert "Put back “Untitled”" in labels(app.main.button)


def test_copying_naming_and_what_is_said_about_sharing(open_app):
    given = Lesson("", (Step("", "", None, "data", task="Go.", conceals=True),))
    app = holding(writing(open_app), given=given).run()
    assert app.get_by_key("copied lesson").options[:2] == ["Untitled lesson", COURSE[9].title]
    app.set("copied lesson", AUTHORED)
    assert "**1. Untitled**  \nData · their own data · exercise · Go." in said(app.main)
    assert "This link holds the whole lesson." in app.text and not app.warning
    draft = app.set("copied lesson", 9).set("lesson title", "Mine").session.project.draft
    assert (draft.title, len(draft.steps), draft.steps[2].title) == ("Mine", 4, "Errors")
    lost = Step("", "", SCREEN.changed(source="upload", file="abc", file_name="lost.csv"))
    holding(app, draft=Lesson("", (PLAIN, lost))).run()
    assert "Upload lost.csv again, or the file will lack it." in app.text
    assert "lesson, but none of your rows: it asks for your file." in app.text
    random = np.random.default_rng(0)
    steps = tuple(replace(PLAIN, text=random.bytes(250).hex()) for _ in range(18))
    holding(app, draft=Lesson("", steps)).run()
    assert "too long for a link, so share the file." in app.text and not app.code


@pytest.fixture
def adding(open_app):
    app = open_app()
    app.unfolded = ["adding"]
    return app.run()


def test_the_form_has_the_boxes_that_its_goal_and_page_need(adding):
    def boxes():
        keys = (e.key for e in (*adding.sidebar.text_input, *adding.sidebar.checkbox))
        return [key.removeprefix("new step ") for key in keys if key.startswith("new step")]

    assert adding.get_by_key("new step goal").options == [
        *("None", "Cost under", "Held-out cost under", "R² over"),
        *("Typical error (%) under", "Converged"),
    ]
    assert boxes() == ["title", "conceals"]
    adding.set("new step goal", "converged")
    assert boxes() == ["title", "within", "then", "conceals"]
    adding.set("new step goal", "r2").visit("data")
    assert boxes() == ["title", "value", "within", "then"]
    assert "Give the R² to reach, or choose no goal." in adding.click("Add this screen").text
    assert "Give the R²" not in adding.set("new step goal", "").click("Add this screen").text
    assert adding.toast[0].value == "Added as step 1. Order and share the steps on Learn."


def test_what_arrives_along_with_the_click_is_in_the_step(adding):
    adding.get_by_key("new step title").set_value("Late")
    adding.get_by_key("scaling").set_value("max")
    adding.get_by_key("new step submit").click()
    message = adding.test._tree.get_widget_states()
    message.widgets.reverse()  # a browser may name the click first
    adding.test._run(message)
    (step,) = adding.session.project.draft.steps
    assert (step.title, step.settings["scaling"]) == ("Late", "max")


def test_a_lesson_unfolds_what_it_asks_for_once(open_app):
    def state():
        scrolls = any("st-key-cost-choices" in each.proto.body for each in app.get("html"))
        return any(getattr(each, "key", "") == "loss" for each in app.sidebar), scrolls

    app = open_app()
    app.unfolded = []
    app.session_state["cost choices"] = False
    app.run()
    assert state() == (False, False)
    lesson = Lesson("", (replace(PLAIN, solution=SCREEN.changed(loss="huber")),))
    holding(app, given=lesson).session.open_lesson(AUTHORED)
    app.run()
    assert state() == (True, True)
    for is_open in (True, False):
        app.session_state["cost choices"] = is_open
        app.run()
        assert state() == (is_open, False)


def test_a_fold_is_still_open_after_a_visit_to_another_page(open_app):
    app = open_app()
    app.unfolded = []
    assert app.visit("train", inside=True).latex
    assert app.visit("data").visit("train").latex
    assert not app.visit("train", inside=False).latex
