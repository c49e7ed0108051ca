"""A lecturer writes a lesson, shares it, and a student does its exercises."""

import io
import zipfile
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

from core import InputError
from playground.lessons import authoring, following
from playground.lessons.course import AUTHORED, lesson_numbered
from playground.lessons.goals import progress, task_of
from playground.lessons.lesson import Goal
from playground.opening import open_file
from playground.project_file import write_project
from playground.session import Session
from playground.sources import File


def add(session, title, page="train", **more):
    step = replace(authoring.step_of_this_screen(session, page), title=title, **more)
    authoring.put_step(session, step)


def titles(lesson):
    return [step.title for step in lesson.steps]


def follow(link):
    session = Session()
    session.open_link(dict(parse_qsl(urlsplit(link).query or link)))
    return session


def share(session):
    return authoring.link_to(session.project.draft, "http://app/")


def judged(session):
    return progress(session.workspace, session.settings, session.step)


@pytest.fixture
def lecturer():
    session = Session()
    session.change(scaling="max", iterations=200)
    add(session, "Try", goal=authoring.goal_of("J", 600, 50), conceals=True)
    session.switch_to("valley")
    session.change(data_tab="rows")
    add(session, "Look", "data", text="**a** <b>")
    authoring.rename(session, "Week 2")
    return session


def test_steps_are_moved_removed_and_put_back(lecturer):
    add(lecturer, "Third")
    for place, by in ((2, -1), (0, -1), (2, 1)):
        authoring.move_step(lecturer, place, by)
    assert titles(lecturer.project.draft) == ["Try", "Third", "Look"]
    removed = lecturer.project.draft.steps[1]
    authoring.remove_step(lecturer, 1)
    assert titles(lecturer.project.draft) == ["Try", "Look"]
    authoring.put_step(lecturer, removed, 1)
    authoring.put_step(lecturer, replace(removed, title="First"), 0, instead=True)
    assert titles(lecturer.project.draft) == ["First", "Third", "Look"]


def test_a_link_opens_the_lesson_and_its_address_keeps_it(lecturer):
    authoring.move_step(lecturer, 1, -1)
    student = follow(share(lecturer))
    assert student.lesson == lecturer.project.draft and student.page_wanted == "data"
    assert (student.settings["source"], student.settings["data_tab"]) == ("valley", "rows")
    following.go_on(student)
    student.change(rate=0.5)
    again = follow(student.address())
    assert (again.settings, again.step.title, again.page_wanted) == (student.settings, "Try", "")
    following.go_on(student)
    assert (student.settings["lesson"], student.project.finished) == (0, frozenset())
    assert "script" not in student.address()


def test_a_goal_counts_only_the_first_steps_and_only_on_the_same_terms(lecturer):
    student = follow(share(lecturer))
    assert task_of(student.step) == "Get the cost under 600 within 50 steps."
    problem = student.workspace.problem(student.settings)
    A, theta = np.c_[problem.X / problem.X.max(0), np.ones(160)], np.zeros(5)
    for _ in range(50):
        theta -= 0.3 * A.T @ (A @ theta - problem.y) / 160
    student.change(rate=0.3)
    assert student.workspace.run(student.settings).cost_after(200) < 600
    assert not judged(student).is_met
    assert (
        judged(student).remark == f"Your best is {np.mean((A @ theta - problem.y) ** 2) / 2:,.0f}."
    )
    student.change(rate=0.7)
    assert judged(student).is_met
    fair = student.settings
    for cheat in ({"noise": 0.0}, {"held_out": 50}, {"start": (("b", 80.0),)}, {"loss": "huber"}):
        student.show(fair.changed(**cheat))
        assert not judged(student).is_met and "counts only with" in judged(student).remark


@pytest.mark.parametrize(
    ("boxes", "words", "is_met"),
    [
        (("converged", None, 250), "Converge within 250 steps.", True),
        (("converged", None, 100), "Converge within 100 steps.", False),
        (("r2", 0.98, None), "Get the R² over 0.98.", True),
        (("r2", 0.5, 0), "Get the R² over 0.5 by hand, before any step.", False),
        (("held_J", 400, None), "Get the held-out cost under 400.", True),
        (("held_J", 100, None), "Get the held-out cost under 100.", False),
        (("error", 5, None), "Get the typical error under 5%.", True),
        (("error", 1, None), "Get the typical error under 1%.", False),
    ],
)
def test_each_goal_that_an_author_can_set(boxes, words, is_met):
    session = Session()
    add(session, "", goal=authoring.goal_of(*boxes))
    authoring.try_out(session)
    assert (task_of(session.step), judged(session).is_met) == (words, is_met)


def test_a_goal_from_outside_that_makes_no_sense_is_simply_not_met():
    for condition in (("nothing", "over", 1.0), ("scaling", "under", 2.0), ("J", "has", "x")):
        session = Session()
        add(session, "", goal=Goal((condition,)))
        assert not judged(follow(share(session))).is_met


def test_an_exercise_hides_until_revealed_and_its_rate_follows_no_suggestion(lecturer):
    student = follow(share(lecturer))
    assert student.is_concealed and student.settings["rate"] == 0.1
    student.change(revealed=True)
    assert not student.is_concealed
    student.open_lesson(AUTHORED, 1)
    assert student.is_concealed


def test_the_file_has_the_lessons_data_and_nothing_else_of_the_authors(sales_csv):
    lecturer = Session()
    open_file(lecturer, File.of("private.csv", b"x,price\n1,2\n2,4\n3,7\n"))
    lecturer.pin()
    open_file(lecturer, File.of("sales.csv", sales_csv))
    lecturer.change(edits=(("move", 1, (("area", 987.0),)),))
    add(lecturer, "Ours", "evaluate")
    data, student = authoring.as_a_project(lecturer.project), Session()
    archive = zipfile.ZipFile(io.BytesIO(data))
    assert len(archive.namelist()) == 2 and b"private" not in archive.read("project.json")
    student.change(rate=0.123)
    add(student, "Mine")
    assert open_file(student, File.of("lesson.playground", data)) == "evaluate"
    assert student.lesson == lecturer.project.draft and titles(student.project.draft) == ["Mine"]
    assert len(student.workspace.problem(student.settings).y) == 96
    student.open_lesson(0)
    assert student.settings["rate"] == 0.123

    student = follow(share(lecturer))
    assert student.step.settings["edits"] == () and student.settings["edits_elsewhere"] == 1
    newer = File.of("sales (1).csv", sales_csv + b"\n")
    open_file(student, newer)
    assert student.step.title == "Ours" and student.lesson.files == {newer.fingerprint}

    lecturer.remove_table()
    assert [file.name for file in lecturer.project.files] == ["private.csv"]
    assert titles(lecturer.project.draft) == ["Ours"] and not lecturer.notices


def test_a_saved_project_keeps_the_draft_and_adds_to_another(lecturer):
    lecturer.adopt(replace(lecturer.project, finished=frozenset({9})))
    saved, other = File.of("p", write_project(lecturer.project, "learn")), Session()
    add(other, "Mine")
    for _ in range(2):
        open_file(other, saved)
    assert titles(other.project.draft) == ["Try", "Look", "Mine"]
    assert (other.project.draft.title, other.project.finished) == ("Week 2", {9})


def test_limits_and_damage_are_named(lecturer):
    link = share(lecturer)
    assert "cut short" in follow(link[:-20]).notices[0] and not follow(link[:-20]).step
    with pytest.raises(InputError, match="501 characters, and 500 is"):
        add(lecturer, "", text="x" * 501)
    for boxes, cause in ((("J", None, 5), "Give the cost"), (("J", 1, 2.5), "whole number")):
        with pytest.raises(InputError, match=cause):
            authoring.goal_of(*boxes)
    random = np.random.default_rng(0)
    for _ in range(18):
        add(lecturer, "", text=random.bytes(250).hex())
    with pytest.raises(InputError, match="at most 20"):
        add(lecturer, "")
    authoring.copy_steps(lecturer, lesson_numbered(9))
    assert "over 20 steps" in lecturer.notices[0] and not share(lecturer)
    authoring.try_out(lecturer)
    assert len(lecturer.address()) < 200 and lecturer.step.title == "Try"
