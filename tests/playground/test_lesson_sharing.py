"""Lessons in links and files. The stored examples must always open: never write them again."""

from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from playground.lessons import authoring
from playground.lessons.course import AUTHORED
from playground.lessons.lesson import Goal, Lesson, Step
from playground.lessons.stored import lesson_in_link
from playground.opening import open_file
from playground.project import Project
from playground.project_file import read_project
from playground.session import Session
from playground.settings import Settings
from playground.sources import File

HERE = Path(__file__).parent
OURS, PRIVATE = File.of("ours.csv", b"x,price\n1,2\n2,4\n3,7\n"), File.of("p.csv", b"x,y\n1,2\n")
SCREEN = Settings().changed(rate=0.05, scaling="max")


def on(file):
    own = {"source": "upload", "file": file.fingerprint, "file_name": file.name}
    return Step(file.name, "", Settings().changed(**own, features=("x",), held_out=0), "data")


EXERCISE = Step(
    "Find α",
    "One\nTwo",
    SCREEN,
    "train",
    "cost",
    "Go lower.",
    Goal((("J", "under", 600.5), ("features", "has", "age")), 50, True),
    "Bravo",
    SCREEN.changed(rate=0.7),
    True,
)
WEEK = Lesson("Week 2", (EXERCISE, on(OURS), Step("Yours", "", None, "predict")))


def test_a_released_link_opens():
    session, link = Session(), (HERE / "lesson_link_v1.txt").read_text().strip()
    session.open_link(dict(parse_qsl(urlsplit(link).query)))
    assert (session.lesson, session.settings) == (WEEK, SCREEN.in_lesson(AUTHORED))
    assert session.is_concealed and not session.notices
    session.open_lesson(9)
    assert "script" not in session.address()


def test_a_released_project_with_a_draft_opens():
    session = Session()
    assert open_file(session, File.of("p", (HERE / "draft_v1.playground").read_bytes())) == "learn"
    project = session.project
    assert (project.draft, project.given) == (WEEK, Lesson("Given", (EXERCISE,)))
    assert project.finished == {9, 10} and not session.notices
    authoring.try_out(session, 2)
    assert sorted(session.workspace.problem(session.settings).y) == [2, 4, 7]


def test_a_link_may_have_6000_characters_and_no_more():
    app = "/" * (6000 - len(lesson_in_link(WEEK)))
    assert lesson_in_link(WEEK, len(app)) and not lesson_in_link(WEEK, len(app) + 1)
    assert authoring.link_to(WEEK, app[9:]) and not authoring.link_to(WEEK, app + "/")


@pytest.mark.parametrize(("first", "start"), [(0, "/?script="), (1, "/data?script=")])
def test_a_link_goes_to_the_first_steps_page(first, start):
    assert authoring.link_to(replace(WEEK, steps=WEEK.steps[first:]), "/").startswith(start)


@pytest.mark.parametrize(
    ("first", "screen", "page", "files"),
    [(0, SCREEN, "train", [OURS.data]), (2, Settings(), "predict", [])],
)
def test_a_lessons_file_has_only_the_uploads_that_it_uses(first, screen, page, files):
    draft = replace(WEEK, steps=WEEK.steps[first:])
    data = authoring.as_a_project(Project(on(PRIVATE).settings, (PRIVATE, OURS), draft=draft))
    opened = read_project(data)
    assert [file.data for file in opened.project.files] == files and opened.page == page
    assert list(opened.names.values()) == ["ours.csv"] * len(files)
    assert (opened.project.settings, opened.project.given) == (screen.in_lesson(AUTHORED), draft)


@pytest.mark.parametrize("role", ["draft", "given"])
def test_a_lessons_files_are_held_while_another_table_is_shown(role):
    project = Project(files=(PRIVATE, OURS), **{role: WEEK}).showing(SCREEN)
    assert project.files == (OURS,) and WEEK.files == {OURS.fingerprint}


def test_a_newer_copy_replaces_only_its_own_file():
    lesson = Lesson("T", (*WEEK.steps, on(PRIVATE)))
    newer = lesson.with_file(OURS.fingerprint, file="new")
    files = [step.settings and step.settings["file"] for step in newer.steps]
    assert (newer.title, files) == ("T", ["", "new", None, PRIVATE.fingerprint])
