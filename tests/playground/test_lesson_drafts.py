"""A draft's boxes, limits and order, and a reader's way through a lesson."""

from dataclasses import replace

import pytest

from core import InputError
from playground.lessons import authoring, following
from playground.lessons.course import AUTHORED, lesson_numbered
from playground.lessons.lesson import Goal, Lesson, Step
from playground.opening import open_file
from playground.player.showing import is_instant, scene_on_train
from playground.project import Project
from playground.project_file import read_project, write_project
from playground.session import Session
from playground.settings import Settings
from playground.sources import File

PLAIN = Step("", "", Settings())
EMPTY = dict.fromkeys(("title", "text", "then", "goal", "value", "within"), "") | {
    "conceals": False
}


def lesson_of(letters, title=""):
    return Lesson(title, tuple(replace(PLAIN, title=letter) for letter in letters))


def reading(*steps):
    session = Session(Project(given=Lesson("", steps)))
    session.open_lesson(AUTHORED)
    return session


@pytest.mark.parametrize(
    ("name", "value", "within", "condition", "steps"),
    [
        ("J", "12.5", "", ("J", "under", 12.5), None),
        ("held_J", "0", "0", ("held_J", "under", 0), 0),
        ("r2", "0.9", "40", ("r2", "over", 0.9), 40),
        ("error", "25", "", ("error", "under", 0.25), None),
        ("converged", "", "1000000000000", ("converged", "is", True), 10**12),
    ],
)
def test_boxes_become_a_step_that_is_saved_and_shown_again(name, value, within, condition, steps):
    boxes = {"title": "T", "text": "a\nb", "then": "c", "conceals": True}
    boxes |= {"goal": name, "value": value, "within": within}
    padded = {key: f" {boxes[key]} " for key in ("title", "text", "then", "value", "within")}
    step = authoring.step_from(replace(PLAIN, task="Old", solution=Settings()), boxes | padded)
    goal = Goal((condition,), steps, True)
    assert step == Step("T", "a\nb", Settings(), goal=goal, then="c", conceals=True)
    assert authoring.boxes_of(step) == boxes
    saved = write_project(Project(draft=Lesson("", (step,))), "learn")
    assert read_project(saved).project.draft.steps == (step,)


def test_boxes_that_do_not_apply_are_ignored():
    step = replace(PLAIN, page="data")
    assert (
        authoring.step_from(step, EMPTY | {"value": "?", "within": "?", "conceals": True}) == step
    )
    assert authoring.boxes_of(replace(step, goal=Goal((("rate", "over", 1),)))) == EMPTY
    odd = replace(step, goal=Goal((("J", "under", "x"),)))
    assert authoring.boxes_of(odd) == EMPTY | {"goal": "J"}
    typed = EMPTY | {"goal": "converged", "within": "1,000"}
    assert authoring.step_from(step, typed).goal.within == 1000


def test_a_copied_step_keeps_its_task_goal_and_solution():
    step = lesson_numbered(9).steps[0]
    boxes = authoring.boxes_of(step)
    assert (boxes["value"], boxes["within"]) == ("", "")
    assert authoring.step_from(step, boxes | {"title": "Mine"}) == replace(step, title="Mine")


@pytest.mark.parametrize("within", [-1, 0.5, 1e12 + 1])
def test_steps_that_cannot_be_counted_are_refused(within):
    with pytest.raises(InputError, match="whole number from 0 up, or leave them empty"):
        authoring.goal_of("converged", None, within)


@pytest.mark.parametrize(("name", "most"), [("title", 80), ("text", 500), ("then", 500)])
def test_the_longest_words(name, most):
    session = Session()
    authoring.put_step(session, replace(PLAIN, **{name: "x" * most}))
    with pytest.raises(InputError, match=f"“x{{20}}…” has {most + 1} characters, and {most} is"):
        authoring.put_step(session, replace(PLAIN, **{name: "x" * (most + 1)}))
    authoring.rename(session, "y" * 81)
    draft = read_project(write_project(session.project, "learn")).project.draft
    assert (draft.title, len(draft.steps)) == ("y" * 80, 1)


def test_a_draft_is_filled_by_copying_and_can_still_be_edited():
    session = Session()
    for letters, title in (("ab", "First"), ("c" * 18, "Second"), ("d", "Third")):
        assert not session.notices
        authoring.copy_steps(session, lesson_of(letters, title))
    assert session.notices == ["That would be over 20 steps. Remove some first."]
    authoring.put_step(session, replace(PLAIN, title="z"), 1, instead=True)
    for place, by in ((0, 1), (20, -1), (-1, 1), (19, 1), (0, -1)):
        authoring.move_step(session, place, by)
    assert session.project.draft.title == "First"
    authoring.rename(session, "")
    assert session.project.draft == lesson_of("za" + "c" * 18)


def test_an_exercise_keeps_a_chosen_rate_and_other_steps_follow_the_suggestion():
    session = Session()
    exercise = Step("", "", Settings().changed(rate=0.07), conceals=True)
    steps = PLAIN, exercise, replace(exercise, settings=None)
    for step in steps:
        authoring.put_step(session, step)
    assert session.project.draft.steps == steps


def test_a_screen_is_taken_without_its_lesson_or_homework():
    session = reading(replace(PLAIN, exhibit="cost"))
    session.change(rate=0.2, answer="1 2", answer_shown=1, learn_tab="writing", revealed=True)
    wanted = Step("", "", Settings().changed(rate=0.2), "train", "cost")
    assert authoring.step_of_this_screen(session, "learn") == wanted
    assert authoring.step_of_this_screen(Session(), "predict") == replace(PLAIN, page="predict")


@pytest.mark.parametrize(
    ("mine", "theirs", "joined"),
    [
        (lesson_of("ab", "Mine"), lesson_of("bc", "Theirs"), lesson_of("bca", "Theirs")),
        (lesson_of("", "Mine"), lesson_of("c"), lesson_of("c", "Mine")),
        (Lesson(), lesson_of("cc"), lesson_of("cc")),
        (lesson_of("a"), Lesson(), lesson_of("a")),
    ],
)
def test_an_opened_project_adds_its_lessons(mine, theirs, joined):
    session = Session(Project(draft=mine, given=mine, finished=frozenset({1})))
    other = Project(draft=theirs, given=theirs, finished=frozenset({2}))
    open_file(session, File.of("p", write_project(other, "learn")))
    assert (session.project.draft, session.project.finished) == (joined, {1, 2})
    assert session.project.given == (mine if theirs == Lesson() else theirs)


def test_joined_drafts_stop_at_forty_steps_and_can_be_saved():
    names = [str(n) for n in range(45)]
    joined = Project(draft=lesson_of(names[20:])).joined_by(Project(draft=lesson_of(names[:20])))
    assert read_project(write_project(joined, "learn")).project.draft == lesson_of(names[:40])


def test_a_project_saved_inside_a_lesson_leaves_to_its_own_work():
    author, other = Session(), Session()
    author.change(rate=0.2)
    author.open_lesson(9, 2)
    other.change(rate=0.4)
    open_file(other, File.of("p", write_project(author.project, "train")))
    assert other.step.title == "Errors"
    other.open_lesson(0)
    assert other.settings == Settings().changed(rate=0.2)


def test_a_step_without_a_screen_stays_on_the_readers_own_data(sales_csv):
    own = replace(PLAIN, settings=None)
    session = reading(Step("", "", Settings().changed(rate=0.2)), own)
    following.go_on(session)
    assert session.settings["rate"] == 0.2
    session.switch_to("valley")
    assert (session.settings["source"], session.step) == ("valley", own)
    open_file(session, File.of("sales.csv", sales_csv))
    assert (session.settings["source"], session.step) == ("upload", own)
    session.open_lesson(9)
    session.switch_to("valley")
    assert session.step is None
    session.open_lesson(9)
    open_file(session, File.of("sales.csv", sales_csv))
    assert session.step is None


@pytest.mark.parametrize(
    ("query", "rows", "page"),
    [({}, 12, "train"), ({"v": "2"}, 200, ""), ({"rows": "50"}, 50, "")],
)
def test_only_a_short_address_opens_the_first_steps_screen(query, rows, page):
    session = Session()
    session.open_link({"lesson": "9"} | query)
    assert (session.settings["rows"], session.page_wanted) == (rows, page)
    assert session.step.title == "A line is a model"


def test_a_task_asks_for_what_its_solution_changes():
    step = replace(PLAIN, solution=Settings().changed(ridge=1.0))
    assert following.asks_for(reading(step), "lasso", "ridge")
    assert not following.asks_for(reading(step), "lasso")
    for session in (Session(), reading(PLAIN), reading(replace(step, settings=None))):
        assert not following.asks_for(session, "ridge")


def scene_of(exhibit="", conceals=False, **changes):
    screen = Settings().changed(features=("size",), rate=0.1, hand="line", **changes)
    return scene_on_train(reading(Step("", "", screen, "train", exhibit, conceals=conceals)), True)


@pytest.mark.parametrize("view", ["contours", "bowl"])
def test_an_exercise_hides_the_optimum_and_all_that_leads_to_it(view):
    shown, hidden = (scene_of(conceals=flag, cost_view=view) for flag in (False, True))
    assert shown.pictures[1].optimum is not None and shown.length.otherwise
    curve, cost, _ = hidden.pictures
    assert (cost.optimum, cost.note, hidden.length.otherwise) == (None, "", None)
    names = [each.name for each in shown.pictures[0].controls]
    names.remove("curve")
    assert [each.name for each in curve.controls] == names and not curve.goals
    assert hidden.hand.sentence == "This fit costs {cost}."


def test_an_exercise_does_not_say_that_its_rate_is_the_suggested_one():
    (slider,) = scene_on_train(reading(replace(PLAIN, conceals=True)), True).sliders
    assert not slider.following and scene_on_train(Session(), True).sliders[0].following


@pytest.mark.parametrize(
    ("exhibit", "errors", "count", "sentence"),
    [
        ("fit", "segments", 1, ""),
        ("fit", "squares", 1, "This line costs {cost}."),
        ("cost", "none", 2, "This line costs {cost}."),
    ],
)
def test_a_beginners_scene_has_no_word_of_the_rate(exhibit, errors, count, sentence):
    scene, whole = scene_of(exhibit, errors=errors), scene_of("equation", errors=errors)
    assert [*map(type, scene.pictures)] == [*map(type, whole.pictures)][3 - count :]
    (run,) = scene.runs
    assert (run.verdict, run.previews, run.slider, scene.length) == (None,) * 4
    assert (scene.sliders, scene.hand.sentence) == ([], sentence) and whole.sliders


def test_a_run_taken_step_by_step_is_not_instant():
    assert is_instant(Session())
    assert not is_instant(Session(Project(Settings().changed(optimizer="adam"))))
