"""Check a student's weights, and show the run that gives them."""

from functools import partial

import streamlit as st

from core import InputError
from core.homework.printed import LONGEST_TEXT
from core.homework.report import MOST_LISTED
from playground import words
from playground.views import homework

from ..player.component import play
from ..state import session, view
from ..widgets import control, number_setting
from .common import download, say, table

EXAMPLE = "w = [110.5604 -21.2672 …], b = 363.1561"


def show() -> None:
    current = session()
    if current.is_concealed:
        st.info("The checker would give the open exercise away. Reveal it or leave it first.")
        return
    st.markdown(words.markdown(homework.assignment(*view())))
    rate, steps = homework.rate_and_steps(*view())
    with st.container(horizontal=True):
        control(
            st.text_area,
            "Your weights",
            "answer",
            current.settings.view.answer,
            lambda text: current.change(answer=text[:LONGEST_TEXT], answer_shown=0),
            placeholder=EXAMPLE,
            height=92,
        )
        with st.container(width=330):
            with st.container(horizontal=True):
                number_setting("Your α", "answer_rate", placeholder=words.exact(rate))
                number_setting("Your steps", "answer_steps", placeholder=f"{steps:,}")
            with st.container(horizontal=True):
                st.button("Check", type="primary")  # leaving a box is what sends it
                download("Training rows", "training_rows.csv", partial(homework.rows_file, *view()))
    if current.settings.view.answer.strip():
        try:
            _verdict(homework.checked(*view()))
        except InputError as error:
            st.warning(words.markdown(str(error)))


def _verdict(checked: homework.Checked) -> None:
    current, diagnosis = session(), checked.diagnosis
    box = st.success if diagnosis.is_right else st.warning if diagnosis.found else st.info
    box("  \n".join(map(words.markdown, diagnosis.sentences)))
    rate, steps = words.exact(checked.task.rate), words.steps(checked.task.iterations)
    say(f"Checked with α = {rate} and {steps}.")
    recipes, shown = diagnosis.explanations[:MOST_LISTED], current.settings.view.answer_shown
    with st.container(horizontal=True):
        for place in range(1, len(recipes) + 1):
            label = "Show that run" if len(recipes) == 1 else f"Show run {place}"
            pick = partial(current.change, answer_shown=place, compare_step=None)
            st.button(label, on_click=pick, disabled=place == shown)
    if not 0 < shown <= len(recipes):
        return
    recipe = recipes[shown - 1]
    runs = homework.their_runs(*view(), recipe)
    play(homework.scene_of(*view(), runs), key="homework player")
    table(homework.final_weights(*view(), runs, recipe))
    if recipe.scales_target:
        say("The charts are in the target's own units.")
        return

    def follow() -> None:
        current.show(homework.on_train(current.settings, checked.task, recipe))
        current.page_wanted = "train"

    st.button("Follow the right run on Train, with your conventions", on_click=follow)
