"""The list of lessons, and the card of the one that is open."""

from dataclasses import replace

import streamlit as st

from playground import words
from playground.lessons import LESSONS, Lesson, setups_of
from playground.status import what_is_happening
from playground.views.speed_test import speed_test

from .. import plots
from ..state import session
from ..widgets import control
from .common import PAGES


def above_the_player() -> None:
    current = session()
    if number := current.settings.view.lesson:
        with st.container(border=True, key="lesson-card"):
            _card(LESSONS[number - 1], number)
        return
    with st.container(horizontal=True, vertical_alignment="center", key="introduction"):
        st.markdown(words.markdown(what_is_happening(current.settings)), width="content")
        if (
            current.settings.data.source in ("upload", "king county")
            and not current.settings["shrinkage"]
        ):
            st.page_link(
                PAGES / "improve.py", label="This is a first guess. Improve it in one click"
            )
        else:
            st.button(
                "Start the first lesson", on_click=current.open_lesson, args=(1,), type="tertiary"
            )


def catalogue() -> None:
    st.markdown("Each lesson takes a few minutes. Your own work waits until you leave it.")
    for number, lesson in enumerate(LESSONS, 1):
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            st.button(f"Lesson {number}", on_click=session().open_lesson, args=(number,))
            title, about = words.markdown(lesson.title), words.markdown(lesson.about)
            st.markdown(f"**{title}**  \n{about}", width="stretch")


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
        if number < len(LESSONS):
            st.button("Next lesson", on_click=current.open_lesson, args=(number + 1,), size="small")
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
