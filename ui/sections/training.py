"""One run in the player, with its lesson above it and its arithmetic below."""

import streamlit as st

from playground.player.scenes import train_scene

from ..player.component import play
from ..state import tab, view
from . import one_step, pinned, teaching, weights

DETAILS = {
    "inside": ("Inside one step", ":material/search:", one_step.show),
    "listed": ("All the weights", ":material/list:", weights.show_at_the_players_step),
}


def show() -> None:
    with st.container():
        teaching.above_the_player()
    with st.container():
        play(train_scene(*view(), tab().has_webgl), key="train player")
    pinned.pin_button()
    for key, (label, icon, draw) in DETAILS.items():
        if (details := st.expander(label, key=key, on_change="rerun", icon=icon)).open:
            with details:
                draw()
