"""One run in the player, with what it is for above it and its arithmetic below."""

import streamlit as st

from playground import words
from playground.lessons.course import FIRST
from playground.player.showing import scene_on_train
from playground.status import what_is_happening
from tabular.improving.search import FEWEST_ROWS

from ..player.component import play
from ..state import session, tab
from ..widgets import folded
from . import exhibits, one_step, pinned, weights
from .common import PAGES

DETAILS = {
    "inside": ("Inside one step", ":material/search:", one_step.show),
    "listed": ("All the weights", ":material/list:", weights.show_at_the_players_step),
}


def show() -> None:
    current = session()
    exhibit, is_concealed = current.step.exhibit if current.step else "", current.is_concealed
    with st.container():
        if exhibit in exhibits.IN_PLACE_OF_THE_PLAYER:
            return exhibits.IN_PLACE_OF_THE_PLAYER[exhibit]()
        if exhibit == "equation":
            exhibits.equation()
        elif not current.settings.view.lesson:
            _introduction()
    with st.container():
        play(scene_on_train(current, tab().has_webgl), key="train player")
    if exhibit in ("fit", "cost"):
        return None
    pinned.pin_button()
    for key, (label, icon, draw) in list(DETAILS.items())[: 1 if is_concealed else None]:
        folded(label, key, icon, draw)
    return None


def _introduction() -> None:
    current = session()
    is_real = current.settings.data.source in ("upload", "king county")
    is_real &= len(current.workspace.prepared(current.settings).rows.training) >= FEWEST_ROWS
    with st.container(horizontal=True, vertical_alignment="center", key="introduction"):
        st.markdown(words.markdown(what_is_happening(current.settings)), width="content")
        if is_real and not current.settings["shrinkage"]:
            st.page_link(
                PAGES / "improve.py", label="This is a first guess. Improve it in one click"
            )
        else:
            st.button(
                "Start the first lesson",
                on_click=current.open_lesson,
                args=(FIRST,),
                type="tertiary",
            )
