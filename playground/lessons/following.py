"""Moving through a lesson."""

from dataclasses import replace

from ..session import Session
from .course import COURSE, number_after


def go_on(session: Session) -> None:
    """To the next step, the next lesson, or back to the list."""
    number, part = session.settings.view.lesson, session.settings.view.part
    if part < len(session.lesson.steps):
        session.open_lesson(number, part + 1)
        return
    if number in COURSE:
        session.adopt(replace(session.project, finished=session.project.finished | {number}))
    session.open_lesson(following := number_after(number))
    if not following:
        session.page_wanted = "learn"


def show_solution(session: Session) -> None:
    view = session.settings.view
    if session.step and (solution := session.step.solution):
        session.open_settings(solution.in_lesson(view.lesson, view.part))


def asks_for(session: Session, *names: str) -> bool:
    """Whether the step's task is to change one of these settings, which should then be in view."""
    step = session.step
    if not (step and step.settings and step.solution) or step.exhibit == "refits":
        return False  # that exhibit has a slider of its own
    return any(step.settings[name] != step.solution[name] for name in names)
