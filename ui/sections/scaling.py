"""What scaling buys: the two runs in one player, and a table of all five scalings."""

import streamlit as st

from playground import words
from playground.player.comparisons import scaling_scene
from playground.views.scaling import headline, listing, scaling_runs

from ..player.component import play
from ..state import tab, view
from .common import table


def show() -> None:
    st.markdown(f"## {words.markdown(headline(*scaling_runs(*view()).values()))}")
    play(scaling_scene(*view(), tab().has_webgl), key="scaling player")
    table(listing(*view()))
