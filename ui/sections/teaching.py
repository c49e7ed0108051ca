"""The row of lessons, and the card of the one that is open."""

from dataclasses import replace

import streamlit as st

from playground import words
from playground.lessons import LESSONS, Lesson, scenes_of
from playground.race import race

from .. import plots
from ..state import control, session


def show() -> None:
    number = session().settings.view.lesson
    with st.container(horizontal=True, vertical_alignment="center"):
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
            wrap=True,
            width="stretch",
        )
    if number:
        with st.container(border=True, key="lesson-card"):
            _card(LESSONS[number - 1], number)


def open_lesson(number: int | None) -> None:
    """None leaves the lesson, and brings back what was on screen before it."""
    current = session()
    current.leave_lesson()
    if scenes := scenes_of(number or 0):
        current.before_lesson = current.settings
        current.adopt(next(iter(scenes.values())))
    elif number:
        current.change(lesson=number)


def _card(lesson: Lesson, number: int) -> None:
    current, scenes = session(), scenes_of(number)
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
    names = [heat.label for heat in result.heats]
    times = [1000 * heat.seconds for heat in result.heats]
    bars = {"type": "bar", "orientation": "h", "x": times, "marker": {"color": plots.ROWS}}
    bars |= {"text": [f"{words.number(time, 2)} ms" for time in times], "hoverinfo": "skip"}
    axes: plots.Json = {"xaxis": plots.axis("", visible=False), "yaxis": plots.names_axis(names)}
    margin = plots.MARGIN | {"t": 0, "b": 0}
    plots.show(plots.figure([bars], margin=margin, **axes), "race", 26 * len(names))
