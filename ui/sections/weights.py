"""The weights, and what each one means."""

import streamlit as st

from playground.views import weights

from ..state import view
from .common import say, table


def show_at_the_players_step() -> None:
    listing, notes = weights.at_the_players_step(*view())
    table(listing)
    say(" ".join(notes))


def show() -> None:
    listing, notes = weights.with_statistics(*view())
    table(listing)
    say(" ".join(notes))
    title, sentences = weights.in_words(*view())
    st.markdown(f"**{title}**")
    table(sentences)
