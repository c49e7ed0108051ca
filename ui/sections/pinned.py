"""Pin a run, change anything, and see what the change did."""

import streamlit as st

from playground.pins import MOST_PINS, Pin, differences, history, history_note, make_pin
from tabular.export import to_csv

from ..player.component import play
from ..player.scenes import pins_scene
from ..state import session
from .common import download, say, table


def pin_button() -> None:
    pins = session().pins
    with st.container(horizontal=True, vertical_alignment="center"):
        blocked = _is_pinned() or len(pins) >= MOST_PINS
        st.button("Pin this run", icon=":material/push_pin:", on_click=_pin, disabled=blocked)
        if len(pins) >= MOST_PINS:
            say(f"{MOST_PINS} runs is the most. Remove one under Compare, Pinned.")
        elif _is_pinned():
            say("Pinned. Change anything, then see both runs under Compare, Pinned.")


def show() -> None:
    current = session()
    with st.container():
        pin_button()
    if not current.pins:
        st.info("Pin this run of gradient descent, then change anything to see both curves here.")
        return
    runs = list(current.pins)
    if not _is_pinned():
        runs.append(make_pin("Current", current.workspace, current.settings))
    with st.container():
        if len({run.yardstick for run in runs}) > 1:
            say("These runs' costs measure different things, so each kind has its own chart.")
    play(pins_scene(runs, current.settings), key="pins player")
    table(differences(runs))
    with st.container(horizontal=True):
        for pin in current.pins:
            with st.container(horizontal=True, border=True, width="content"):
                st.button(f"Restore {pin.name}", on_click=_restore, args=(pin,), type="tertiary")
                st.button(f"Remove {pin.name}", on_click=_remove, args=(pin,), type="tertiary")
    download("Download the history", "history.csv", lambda: to_csv(history(runs)))
    say(history_note(runs))


def _is_pinned() -> bool:
    now = session().settings
    return any(
        (pin.settings.problem, pin.settings.descent) == (now.problem, now.descent)
        for pin in session().pins
    )


def _pin() -> None:
    current = session()
    if not _is_pinned():
        number = 1 + max((int(pin.name.split()[1]) for pin in current.pins), default=0)
        current.pins.append(make_pin(f"Run {number}", current.workspace, current.settings))


def _restore(pin: Pin) -> None:
    current = session()
    current.adopt(pin.settings.changed(**vars(current.settings.compare), lesson=0))


def _remove(pin: Pin) -> None:
    current = session()
    current.pins = [other for other in current.pins if other is not pin]
    current.change()  # lets go of an upload that only this pin used
