"""The form for one step of a user's own lesson."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from core import InputError
from playground import words
from playground.lessons import authoring, goals
from playground.lessons.lesson import LONGEST_TEXT, LONGEST_TITLE, Step
from playground.typing_in import typed_number

from ..state import session, tab

GOALS = {
    "": "None",
    **{key: f"{name[0].upper()}{name[1:]} {way}" for key, (name, way) in goals.OFFERED.items()},
    "error": "Typical error (%) under",
    "converged": "Converged",
}
AS_IT_IS = "as it is"
HIDES = "Hides the stable limit, the suggested α, the optimum and the verdict, until revealed."


def adding() -> None:
    """For the sidebar of every page."""
    current, own = session(), tab()
    count = len(current.project.draft.steps)
    label, icon = "Add to my lesson", ":material/playlist_add:"
    box = st.popover(label, key="adding", on_change="rerun", icon=icon, type="tertiary")
    if box.open:
        with box, st.container(width=440):

            def add(step: Step) -> None:
                authoring.put_step(current, step)
                st.session_state["adding"] = False
                st.toast(f"Added as step {count + 1}. Order and share the steps on Learn.")

            form(
                f"new {count}",
                lambda: authoring.step_of_this_screen(current, own.page),
                add,
                "Add this screen as a step",
            )


def form(
    key: str, step_of: Callable[[], Step], on_step: Callable[[Step], None], action: str
) -> None:
    step, own = step_of(), tab()
    measure, value, within = _boxes_of(step)
    choices = GOALS | ({AS_IT_IS: goals.task_of(step)} if measure == AS_IT_IS else {})

    def submit() -> None:
        typed = {
            n: st.session_state.get(f"{key} {n}", "")
            for n in ("title", "text", "then", "goal", "value", "within", "conceals")
        }
        own.complaints = {}
        try:
            new = replace(
                step_of(),
                **{n: typed[n].strip() for n in ("title", "text", "then")},
                conceals=bool(typed["conceals"]),
            )
            if typed["goal"] != AS_IT_IS:
                numbers = (
                    typed_number(text) if (text := typed[n].strip()) else None
                    for n in ("value", "within")
                )
                new = replace(
                    new, goal=authoring.goal_of(typed["goal"], *numbers), task="", solution=None
                )
            on_step(new)
        except InputError as error:
            own.complaints = {key: str(error)}

    with st.form(key, border=False, enter_to_submit=False):
        st.text_input("Step title", step.title, LONGEST_TITLE, f"{key} title", autocomplete="off")
        st.text_area("What to say", step.text, 90, LONGEST_TEXT, f"{key} text")
        with st.container(horizontal=True):
            place = list(choices).index(measure)
            st.selectbox("Goal", choices, place, choices.__getitem__, f"{key} goal", width=190)
            st.text_input("Value", value, key=f"{key} value", placeholder="400", width=100)
            st.text_input("Within steps", within, key=f"{key} within", placeholder="any", width=100)
        st.text_input(
            "What to say when it is met", step.then, LONGEST_TEXT, f"{key} then", autocomplete="off"
        )
        if step.page == "train":
            st.checkbox("Exercise", step.conceals, f"{key} conceals", HIDES)
        if complaint := own.complaints.get(key):
            st.warning(words.markdown(complaint))
        st.form_submit_button(action, on_click=submit, type="primary")


def _boxes_of(step: Step) -> tuple[str, str, str]:
    if not step.goal:
        return "", "", ""
    (name, _, value), within = step.goal.conditions[0], step.goal.within
    if step.task or name not in GOALS:
        return AS_IT_IS, "", ""
    is_number = name != "converged" and isinstance(value, int | float)
    number = words.typable(value * (100 if name == "error" else 1)) if is_number else ""  # type: ignore[operator, arg-type]
    return name, number, "" if within is None else str(within)
