"""The boxes for one step of a user's own lesson. What is typed waits in the tab."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from core import InputError
from playground import words
from playground.lessons import authoring, goals
from playground.lessons.lesson import LONGEST_TEXT, Step

from ..state import session, tab
from ..widgets import after_edits, control

GOALS = {
    "": "None",
    **{key: f"{name[0].upper()}{name[1:]} {way}" for key, (name, way) in goals.OFFERED.items()},
    "error": "Typical error (%) under",
    "converged": "Converged",
}
HIDES = "Hides the stable limit, the suggested α, the optimum and the verdict, until revealed."


def adding() -> None:
    """For the sidebar of every page."""
    current, own = session(), tab()

    def add(step: Step) -> None:
        authoring.put_step(current, step)
        count = len(current.project.draft.steps)
        st.toast(f"Added as step {count}. Order and share the steps on Learn.")

    form(
        "new step", lambda: authoring.step_of_this_screen(current, own.page), add, "Add this screen"
    )


def form(
    key: str, step_of: Callable[[], Step], on_step: Callable[[Step], None], action: str
) -> None:
    step, own = step_of(), tab()
    boxes = own.step_boxes.setdefault(key, authoring.boxes_of(step))

    def box(widget: Any, label: str, name: str, **options: Any) -> None:
        control(
            widget, label, f"{key} {name}", boxes[name], partial(boxes.__setitem__, name), **options
        )

    def submit() -> None:
        try:
            on_step(authoring.step_from(step_of(), boxes))
        except InputError as error:
            own.complaints = {key: str(error)}
        else:
            own.complaints = {}
            own.step_boxes.pop(key, None)

    line = partial(st.text_input, autocomplete="off")
    box(line, "Step title", "title")
    box(st.text_area, "What to say", "text", placeholder=f"Up to {LONGEST_TEXT} characters")
    choices = GOALS | ({authoring.AS_IT_IS: step.task} if step.task else {})
    box(st.selectbox, "Goal", "goal", options=list(choices), format_func=choices.get)
    if boxes["goal"] in GOALS and boxes["goal"]:
        with st.container(horizontal=True):
            if boxes["goal"] != "converged":
                box(line, "Value", "value", width=90)
            box(line, "Within steps", "within", placeholder="any", width=90)
    if boxes["goal"]:
        box(line, "What to say when it is met", "then")
    if step.page == "train":
        box(st.checkbox, "Exercise", "conceals", help=HIDES)
    if complaint := own.complaints.get(key):
        st.warning(words.markdown(complaint))
    st.button(action, f"{key} submit", on_click=after_edits(submit), type="primary")
