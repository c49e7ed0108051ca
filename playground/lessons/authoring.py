"""Writing a lesson of your own, and handing it to a class."""

from dataclasses import replace
from typing import Any, get_args

from core import InputError

from .. import words
from ..project import Project
from ..project_file import write_project
from ..session import Session
from ..settings import Settings
from ..typing_in import Like, typed_number
from .course import AUTHORED
from .goals import OFFERED
from .lesson import LONGEST_TEXT, LONGEST_TITLE, MOST_STEPS, Goal, Lesson, Page, Step
from .stored import lesson_in_link

UNTITLED = "Untitled lesson"
AS_IT_IS = "as it is"  # a copied step's goal, which the boxes cannot hold
TEXTS = "title", "text", "then"


def step_of_this_screen(session: Session, page: str) -> Step:
    """A step cannot be on Learn, which has no screen of its own; there it is Train's."""
    settings = session.settings.in_lesson(0).changed(answer="", answer_shown=0, learn_tab="course")
    own: Any = page if page in get_args(Page) else "train"
    return Step("", "", settings, own, session.step.exhibit if session.step else "")


def boxes_of(step: Step) -> dict[str, Any]:
    """A step as its author would have typed it."""
    boxes = {name: getattr(step, name) for name in (*TEXTS, "conceals")}
    boxes |= {"goal": AS_IT_IS * bool(step.task), "value": "", "within": ""}
    if step.goal and not step.task:
        (name, _, value), within = step.goal.conditions[0], step.goal.within
        boxes["within"] = "" if within is None else str(within)
        boxes["goal"] = name if name in (*OFFERED, "converged") else ""
        if name in OFFERED and isinstance(value, int | float):
            boxes["value"] = words.typable(value * (100 if name == "error" else 1))
    return boxes


def step_from(step: Step, boxes: dict[str, Any]) -> Step:
    step = replace(step, **{name: boxes[name].strip() for name in TEXTS})
    step = replace(step, conceals=boxes["conceals"] and step.page == "train")
    if boxes["goal"] == AS_IT_IS:
        return step
    value, within = (boxes[name].strip() * bool(boxes["goal"]) for name in ("value", "within"))
    goal = goal_of(
        boxes["goal"],
        typed_number(value) if value else None,
        typed_number(within, Like(whole=True)) if within else None,
    )
    return replace(step, goal=goal, task="", solution=None)


def goal_of(measure: str, value: float | None, within: float | None) -> Goal | None:
    """From the author's boxes. A typical error is typed in per cent."""
    if within is not None and not (0 <= within <= 1e12 and within % 1 == 0):
        raise InputError("Give the steps as a whole number from 0 up, or leave them empty.")
    steps = None if within is None else int(within)
    if measure == "converged":
        return Goal((("converged", "is", True),), steps, on_same_terms=True)
    if measure not in OFFERED:
        return None
    if value is None:
        raise InputError(f"Give the {OFFERED[measure][0]} to reach, or choose no goal.")
    relation: Any = OFFERED[measure][1]
    value /= 100 if measure == "error" else 1
    return Goal(((measure, relation, value),), steps, on_same_terms=True)


def put_step(session: Session, step: Step, place: int | None = None, instead: bool = False) -> None:
    """At the end, unless it has a place."""
    steps = list(session.project.draft.steps)
    place = len(steps) if place is None else place
    if len(steps) >= MOST_STEPS and not instead:
        raise InputError(f"A lesson has at most {MOST_STEPS} steps. Remove one first.")
    for text, most in (
        (step.title, LONGEST_TITLE),
        (step.text, LONGEST_TEXT),
        (step.then, LONGEST_TEXT),
    ):
        if len(text) > most:
            raise InputError(
                f"“{text[:20]}…” has {len(text):,} characters, and {most} is the most."
            )
    if step.conceals and step.settings:  # or α would follow the hidden suggestion to the answer
        rate = step.settings["rate"] or session.workspace.run(step.settings).rate
        step = replace(step, settings=step.settings.changed(rate=rate))
    steps[place : place + instead] = [step]
    _write(session, steps)


def move_step(session: Session, place: int, by: int) -> None:
    steps = list(session.project.draft.steps)
    if 0 <= place < len(steps) and 0 <= place + by < len(steps):
        steps.insert(place + by, steps.pop(place))
    _write(session, steps)


def remove_step(session: Session, place: int) -> None:
    steps = session.project.draft.steps
    _write(session, [*steps[:place], *steps[place + 1 :]])


def copy_steps(session: Session, lesson: Lesson) -> None:
    draft = session.project.draft
    if len(draft.steps) + len(lesson.steps) > MOST_STEPS:
        session.notices = [f"That would be over {MOST_STEPS} steps. Remove some first."]
    else:
        _write(session, [*draft.steps, *lesson.steps], draft.title or lesson.title)


def rename(session: Session, title: str) -> None:
    _write(session, list(session.project.draft.steps), title[:LONGEST_TITLE])


def try_out(session: Session, part: int = 1) -> None:
    """As a student would see it."""
    session.adopt(replace(session.project, given=session.project.draft))
    session.open_lesson(AUTHORED, part)


def link_to(lesson: Lesson, app: str) -> str:
    """Nothing if the lesson is too long for one."""
    page = app + lesson.steps[0].page.removeprefix("train")
    query = lesson_in_link(lesson, len(page))
    return query and f"{page}?{query}"


def as_a_project(project: Project) -> bytes:
    """The lesson with its own data, open at its first step. The author's other work stays out."""
    lesson, first = project.draft, project.draft.steps[0]
    files = tuple(file for file in project.files if file.fingerprint in lesson.files)
    screen = (first.settings or Settings()).in_lesson(AUTHORED)
    return write_project(Project(screen, files, given=lesson), first.page)


def _write(session: Session, steps: list[Step], title: str | None = None) -> None:
    title = session.project.draft.title if title is None else title
    session.adopt(replace(session.project, draft=Lesson(title, tuple(steps))))
