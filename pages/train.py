"""Watch one run of gradient descent."""

import streamlit as st

from playground.player.scenes import train_scene
from ui.player.component import play
from ui.sections import one_step, pinned, teaching, weights
from ui.state import tab, view

with st.container():
    teaching.show()

with st.container():
    play(train_scene(*view(), tab().has_webgl), key="train player")

pinned.pin_button()

inside = st.expander("Inside one step", key="inside", on_change="rerun", icon=":material/search:")
if inside.open:
    with inside:
        one_step.show()

listed = st.expander("All the weights", key="listed", on_change="rerun", icon=":material/list:")
if listed.open:
    with listed:
        weights.show_at_the_players_step()
