"""What the reader skipped and assumed, and the user's corrections to it."""

import streamlit as st

from playground import words
from playground.status import reading_notes
from tabular.datasets.samples import KING_COUNTY_CREDIT

from ..corrections import column_corrections, file_corrections
from ..state import session
from .common import say


def show() -> None:
    current = session()
    data = current.settings.data
    table = current.workspace.table(data)
    with st.container():
        if current.settings["edits"]:
            say("This page shows the table as it was read, without the houses moved on Train.")
        if data.source == "king county":
            say(KING_COUNTY_CREDIT)
        if data.source in ("upload", "king county"):
            st.markdown("\n".join(f"- {words.markdown(note)}" for note in reading_notes(table)))
            with st.expander("Correct the reading", key="corrections", icon=":material/edit:"):
                file_corrections(table, "reading", data.reading, current.correct_reading)
                column_corrections(table, "reading", data.reading, current.correct_reading)
