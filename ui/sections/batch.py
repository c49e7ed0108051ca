"""Price a whole file of houses."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core import InputError
from playground import words
from playground.sources import Upload
from playground.views import batch
from tabular import ReadOptions
from tabular.model import Model

from ..corrections import column_corrections, file_corrections, refusal
from ..state import file_box, session
from .common import download, rows, say, table


def show(model: Model) -> None:
    current = session()
    file_box("Houses to price", "houses upload", _take)
    if not (file := current.houses_file):
        say(batch.needs(model))
        return
    options = current.houses_reading
    try:
        priced = batch.priced(current.workspace, model, file, options)
    except InputError as error:
        refusal(f"{file.name} was not priced.", error, "houses", options, _correct)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        whole = priced.sheet.whole_file
        download("Download with predictions", priced.download_name, whole, type="primary")
        st.markdown(words.markdown(priced.counts))
    rows(priced.sheet)
    if priced.flags:
        table(priced.flags)
    for note in priced.table.notes:
        say(note)
    with st.expander("Correct the reading", key="houses corrections", icon=":material/edit:"):
        file_corrections(priced.table, "houses", options, _correct)
        column_corrections(priced.table, "houses", options, _correct, with_kind=False)


def _take(file: Upload) -> None:
    session().houses_file, session().houses_reading = file, ReadOptions()


def _correct(**changes: Any) -> None:
    session().houses_reading = replace(session().houses_reading, **changes)
