"""Pin a run, change anything, and see what the change did."""

import streamlit as st

from playground import pinned_models, pins, words
from playground.player.comparisons import pins_scene
from playground.project import MOST_PINS, Pin
from tabular.export import to_csv

from ..player.component import play
from ..state import session
from ..widgets import after_edits
from .common import download, on_request, say, table


def pin_button() -> None:
    current = session()
    project = current.project
    with st.container(horizontal=True, vertical_alignment="center"):
        is_full = len(project.pins) >= MOST_PINS
        blocked = is_full or not pins.can_pin(current)
        st.button(
            "Pin this run",
            icon=":material/push_pin:",
            on_click=after_edits(current.pin),
            disabled=blocked,
        )
        if is_full:
            say(f"{MOST_PINS} runs is the most. Remove one under Compare, Pinned.")
        elif project.is_pinned:
            say("Pinned. Change anything, then see both runs under Compare, Pinned.")


def show() -> None:
    current = session()
    with st.container():
        pin_button()
    if not current.project.pins:
        st.info("Pin this run of gradient descent, then change anything to see both curves here.")
        return
    runs, notes = pins.pinned_runs(current)
    with st.container():
        say(" ".join(notes))
    if runs:
        play(pins_scene(runs, current.settings), key="pins player")
        table(pins.differences(runs))
        if models := on_request("Score the models", pinned_models.compared(current, runs)):
            if models[0]:
                table(models[0])
            say(models[1])
    with st.container(horizontal=True):
        for pin in current.project.pins:
            with st.container(horizontal=True, border=True, width="content"):
                for verb, action in (("Restore", current.restore), ("Remove", _remove)):
                    label = words.markdown(f"{verb} {pin.name}")
                    st.button(label, on_click=action, args=(pin,), type="tertiary")
    if runs:
        download("Download the history", "history.csv", lambda: to_csv(pins.history(runs)))
        say(pins.history_note(runs))


def _remove(pin: Pin) -> None:
    session().unpin(pin)
    st.toast(words.markdown(f"{pin.name} was removed. Your browser's Back brings it back."))
