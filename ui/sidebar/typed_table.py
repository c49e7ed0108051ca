"""The box in which a table is pasted or typed, and edited again."""

from dataclasses import dataclass

import streamlit as st

from core import InputError
from playground import words
from playground.sources import File
from playground.typed_tables import open_typed, retype

from ..state import session, tab

KEY = "table box"
EXAMPLE = "area, bedrooms, price\n72, 2, 189000\n110, 3, 275000\n95, 3, 240000"


@dataclass(frozen=True)
class Box:
    editing: File | None


def open_box(editing: File | None = None) -> None:
    st.session_state[KEY] = Box(editing)


def show() -> None:
    """Called on every run, or any rerun would close the box with the text in it."""
    if box := st.session_state.get(KEY):
        _dialog(box.editing)


def _close() -> None:
    st.session_state.pop(KEY, None)
    st.rerun()


@st.dialog(
    "Paste or type a table", width="medium", dismissible=False
)  # a stray click loses nothing
def _dialog(editing: File | None) -> None:
    with st.form("table form", border=False):
        text = st.text_area(
            "Paste cells from a spreadsheet, or type a row a line with commas. Names come first.",
            editing.data.decode(errors="replace") if editing else "",
            height=280,
            key="table text",
            placeholder=EXAMPLE,
        )
        with st.container(horizontal=True):
            is_used = st.form_submit_button("Use this table", type="primary")
            if st.form_submit_button("Cancel"):
                _close()
    if not is_used:
        return
    try:
        if editing:
            retype(session(), text)
        else:
            open_typed(session(), text)
    except InputError as error:
        st.error(words.markdown(str(error)), icon=":material/error:")
    else:
        tab().refusal = None
        _close()
