"""What the reader skipped and assumed, and the user's corrections to it."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core import InputError
from playground import words
from playground.sources import fitted_to
from tabular.reading.wording import counted
from tabular.samples import KING_COUNTY_CREDIT
from tabular.table import PREDICTABLE

from ..corrections import column_corrections, file_corrections
from ..state import session
from .common import say


def show() -> None:
    data = session().settings.data
    table = session().workspace.table(data)
    with st.container():
        if data.source == "king county":
            say(KING_COUNTY_CREDIT)
        if data.source in ("upload", "king county"):
            form = f"sheet {table.sheet}" if table.sheet else f"encoding {table.encoding}"
            header = f"names from row {table.header_row}" if table.header_row else "no header"
            size = f"{counted(len(table.frame), 'row')} and {len(table.kinds):,} columns"
            notes = [f"Read {size} ({form}, {header}).", *table.notes]
            st.markdown("\n".join(f"- {words.markdown(note)}" for note in notes))
            with st.expander("Correct the reading", key="corrections", icon=":material/edit:"):
                file_corrections(table, "reading", data.reading, _correct)
                column_corrections(table, "reading", data.reading, _correct)


def _correct(**changes: Any) -> None:
    current = session()
    target = current.settings.selection.target
    if dict(changes.get("kinds", ())).get(target, "number") not in PREDICTABLE:
        current.notices = [f"{target} is the target, so it must be a number. Choose another first."]
        return
    settings = current.settings.changed(reading=replace(current.settings.data.reading, **changes))
    try:
        fitted, notices = fitted_to(settings, current.workspace.table(settings.data))
    except InputError as error:
        current.notices = [f"The correction was not applied. {error}"]
    else:
        current.adopt(fitted, *notices)
