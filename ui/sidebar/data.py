"""Choosing a table: a sample, generated houses, an upload or typed cells. And saving it all."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from core import InputError
from playground import words
from playground.project_file import write_project
from playground.sources import File
from playground.status import data_list, project_file_name
from playground.typed_tables import typed_file
from tabular import ReadOptions
from tabular.reading.archive import is_path

from ..corrections import refusal, sheet_box
from ..sections.common import download
from ..state import session, tab
from ..widgets import control, file_box, folded, number_setting, setting
from . import typed_table

TYPE = "type"  # an entry of the Data list that is no table


def show() -> None:
    current = session()
    data, names = current.settings.data, data_list(current.project)
    names[TYPE] = "Paste or type a table…"

    def choose(table: str) -> None:
        if table == TYPE:
            typed_table.open_box()
        else:
            current.switch_to(table)

    options: dict[str, Any] = {"options": list(names), "format_func": names.get}
    st.markdown("**Data**")
    options |= {"label_visibility": "collapsed"}
    control(st.selectbox, "Data", "source", data.table, choose, **options)
    with st.container():
        _table_in_a_zip()
    _files()
    with st.container(horizontal=data.source == "upload"):
        if data.source == "generated":
            folded("Generator", "generator", ":material/casino:", _generator)
        elif data.source == "upload":
            if typed := typed_file(current.project):
                st.button(
                    "Edit table", on_click=typed_table.open_box, args=[typed], type="tertiary"
                )
            forgets = "Forgets this file's rows, settings and pins."
            st.button("Remove file", on_click=current.remove_table, type="tertiary", help=forgets)
    typed_table.show()


def _table_in_a_zip() -> None:
    current = session()
    if current.settings.data.source != "upload":
        return
    with suppress(InputError):  # the page says so if the file is still to come
        table = current.workspace.table(current.settings.data)
        if len(table.sheets) > 1 and all(map(is_path, table.sheets)):
            sheet_box(table.sheets, table.sheet, "zip", current.correct_reading)


def _files() -> None:
    own, project = tab(), session().project
    page = own.page

    def read_next(file: File, options: ReadOptions | None = None) -> None:
        own.incoming = file, options  # not now: a callback cannot show a spinner

    with st.container(horizontal=True, key="file-row"):
        file_box("Upload a table", "upload", read_next, label_visibility="collapsed")
        download(
            "Save project",
            project_file_name(project),
            lambda: write_project(own.session.project, page),
            help="One file with your data, settings and pins. Upload it to carry on.",
        )
    with st.container():
        if refused := own.refusal:

            def correct(**changes: Any) -> None:
                read_next(refused.file, replace(refused.options, **changes))

            outcome = f"{refused.file.name} was not loaded."
            refusal(outcome, refused.error, "refused", refused.options, correct)


def _generator() -> None:
    current = session()
    shapes: dict[str, Any] = {
        "options": list(words.SHAPE_NAMES),
        "format_func": words.SHAPE_NAMES.get,
    }
    control(
        st.selectbox,
        "True shape",
        "shape",
        current.settings.data.shape,
        current.reshape,
        **shapes,
    )
    number_setting("Rows", "rows")
    setting(st.slider, r"Noise (σ, in \$1000s)", "noise", step=5.0, format="%g")
    setting(st.slider, "Outliers (% of rows)", "outliers", step=1.0, format="%g")
