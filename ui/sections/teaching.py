"""The row of lessons, and the card of the one that is open."""

from dataclasses import replace

import streamlit as st

from .. import words
from ..lessons import LESSONS, Lesson
from ..race import race
from ..settings import Settings
from ..state import control, session
from .common import say


def show() -> None:
    number = session().settings.view.lesson
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown("**Lessons**", width="content")
        control(
            st.pills,
            "Lessons",
            "lesson",
            number or None,
            open_lesson,
            clearable=True,
            options=range(1, len(LESSONS) + 1),
            format_func=lambda index: LESSONS[index - 1].label,
            label_visibility="collapsed",
            size="small",
        )
    if number:
        with st.container(border=True, key="lesson-card"):
            _card(LESSONS[number - 1], number)


def open_lesson(number: int | None) -> None:
    """None leaves the lesson, and brings back what was on screen before it."""
    current = session()
    if not current.settings.view.lesson:
        current.before_lesson = current.settings
    own = current.before_lesson or Settings()
    if not number:
        current.adopt(own)
        current.before_lesson = None
        return
    scenes = LESSONS[number - 1].scenes()
    current.adopt(next(iter(scenes.values()), own).changed(lesson=number))


def _card(lesson: Lesson, number: int) -> None:
    current = session()
    scenes = {name: scene.changed(lesson=number) for name, scene in lesson.scenes().items()}
    now = current.settings
    showing = [n for n, scene in scenes.items() if replace(now, view=scene.view) == scene]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{words.markdown(lesson.title)}**", width="stretch")
        if scenes:
            control(
                st.segmented_control,
                "Scene",
                f"scene {number}",
                next(iter(showing), None),
                lambda name: current.adopt(scenes[name]),
                options=list(scenes),
                label_visibility="collapsed",
                size="small",
            )
        st.button("Leave lesson", on_click=open_lesson, args=(None,), size="small")
    if scenes:
        st.markdown(words.markdown(lesson.text()))
        return
    workspace, key = current.workspace, (now.problem, now.descent.scaling)
    result = workspace.remember("race", key, lambda: race(workspace, now), "Timing the three")
    st.markdown(words.markdown(f"{result.summary()} {lesson.text()}"))
    say(result.weights())
