"""A lesson as it is kept in a project file, and in a link."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field

from core import InputError
from core.limits import MAX_ITERATIONS
from tabular.stored import Format, Stored

from ..links import Query, pack, stored_settings, to_query, unpack, without_rows
from ..settings import Settings
from .lesson import (
    LONGEST_TEXT,
    LONGEST_TITLE,
    MOST_STEPS,
    Condition,
    Exhibit,
    Goal,
    Lesson,
    Page,
    Step,
)

LINK_KEY = "script"
LONGEST_LINK = 6000  # servers and proxies often stop at 8 KB for one line of a request

Title = Annotated[str, Field(max_length=LONGEST_TITLE)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]


class StoredGoal(Stored):
    conditions: Annotated[tuple[Condition, ...], Field(min_length=1, max_length=5)]
    within: Annotated[int, Field(ge=0, le=MAX_ITERATIONS)] | None
    on_same_terms: bool


class StoredStep(Stored):
    title: Title
    text: Text
    settings: Query | None
    page: Page
    exhibit: Exhibit
    task: Text
    goal: StoredGoal | None
    then: Text
    solution: Query | None
    conceals: bool


class StoredLesson(Stored):
    title: Title
    steps: Annotated[list[StoredStep], Field(max_length=2 * MOST_STEPS)]


LESSON_FORMAT = Format("lesson", StoredLesson, [], "Ask its author for the link again.")


def stored_lesson(lesson: Lesson, for_a_link: bool = False) -> StoredLesson:
    def query(screen: Settings) -> Query:
        return to_query(without_rows(screen) if for_a_link else screen)

    steps = (_converted(vars(step), query, StoredGoal) for step in lesson.steps)
    return StoredLesson(title=lesson.title, steps=[StoredStep(**step) for step in steps])


def lesson_from(stored: StoredLesson) -> Lesson:
    steps = (_converted(dict(step), stored_settings, Goal) for step in stored.steps)
    return Lesson(stored.title, tuple(Step(**step) for step in steps))


def _converted(step: dict[str, Any], screen: Callable[[Any], Any], goal: type) -> dict[str, Any]:
    screens = {
        name: None if step[name] is None else screen(step[name])
        for name in ("settings", "solution")
    }
    return step | screens | {"goal": step["goal"] and goal(**vars(step["goal"]))}


def lesson_in_link(lesson: Lesson, taken: int = 0) -> str:
    """Its part of a query; nothing if the link would be too long, with `taken` characters more."""
    part = f"{LINK_KEY}={pack(LESSON_FORMAT.write(stored_lesson(lesson, for_a_link=True)))}"
    return part if taken + len(part) <= LONGEST_LINK else ""


def read_link(text: str) -> Lesson:
    data = unpack(text)
    if not data.endswith(b"}\n"):
        raise InputError(f"This link's lesson is cut short or damaged. {LESSON_FORMAT.remedy}")
    return lesson_from(LESSON_FORMAT.read(data))
