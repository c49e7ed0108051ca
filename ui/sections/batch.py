"""Price a whole file of houses."""

from functools import partial

import streamlit as st

from core import InputError
from playground import pricing, words
from playground.views import batch
from tabular.model import Model

from ..corrections import column_corrections, file_corrections, refusal
from ..state import session
from ..widgets import file_box
from .common import download, rows, say, table


def show(model: Model) -> None:
    current = session()
    file_box("Houses to price", "houses upload", partial(pricing.bring_houses, current))
    if not (file := current.project.file(current.project.pricing.houses_file)):
        say(batch.needs(model))
        return
    options, correct = (
        current.project.pricing.houses_reading,
        partial(pricing.correct_houses, current),
    )
    try:
        priced = batch.priced(current.workspace, model, file, options)
    except InputError as error:
        refusal(f"{file.name} was not priced.", error, "houses", options, correct)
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
        file_corrections(priced.table, "houses", options, correct)
        column_corrections(priced.table, "houses", options, correct, with_kind=False)
