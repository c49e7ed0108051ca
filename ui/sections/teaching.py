"""The row of lessons, and the card of the one that is open."""

from dataclasses import replace

import streamlit as st

from playground import words
from playground.lessons import LESSONS, Lesson, setups_of
from playground.views.speed_test import speed_test

from .. import plots
from ..state import session
from ..widgets import control


def show() -> None:
    number = session().settings.view.lesson
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Lessons**", width="content")
        control(
            st.pills,
            "Lessons",
            "lesson",
            number or None,
            lambda chosen: session().open_lesson(chosen or 0),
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


def _card(lesson: Lesson, number: int) -> None:
    current, setups = session(), setups_of(number)
    now = current.settings
    showing = [
        n for n, setup in setups.items() if replace(now, view=setup.view, tabs=setup.tabs) == setup
    ]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{words.markdown(lesson.title)}**", width="stretch")
        if setups:
            control(
                st.segmented_control,
                "Scene",
                f"scene {number}",
                next(iter(showing), None),
                lambda name: current.show(setups[name]),
                options=list(setups),
                label_visibility="collapsed",
                size="small",
            )
        st.button("Leave lesson", on_click=current.open_lesson, args=(0,), size="small")
    if setups:
        st.markdown(words.markdown(lesson.text()))
        return
    result = speed_test(current.workspace, now)
    st.markdown(words.markdown(f"{result.summary()} {lesson.text()}"))
    names, times = list(result.milliseconds), list(result.milliseconds.values())
    bars = {"type": "bar", "orientation": "h", "x": times, "marker": {"color": plots.ROWS}}
    bars |= {"text": [f"{words.number(time, 2)} ms" for time in times], "hoverinfo": "skip"}
    axes: plots.Json = {"xaxis": plots.axis("", visible=False), "yaxis": plots.names_axis(names)}
    margin = plots.MARGIN | {"t": 0, "b": 0}
    plots.show(plots.figure([bars], margin=margin, **axes), "speed", 26 * len(names))
