"""Choosing a table: a sample, generated houses or an upload. And saving it all."""

from dataclasses import replace
from typing import Any

import streamlit as st

from playground import words
from playground.project_file import write_project
from playground.sources import File
from playground.status import data_list, project_file_name
from tabular import ReadOptions

from ..corrections import refusal
from ..sections.common import download
from ..state import session, tab
from ..widgets import control, file_box, number_setting, setting


def show() -> None:
    current = session()
    data, names = current.settings.data, data_list(current.project)
    options: dict[str, Any] = {"options": list(names), "format_func": names.get}
    st.markdown("**Data**")
    options |= {"label_visibility": "collapsed"}
    control(st.selectbox, "Data", "source", data.table, current.switch_to, **options)
    _files()
    with st.container():
        if data.source == "generated":
            _generator()
        elif data.source == "upload":
            forgets = "Forgets this file's rows, settings and pins."
            st.button("Remove file", on_click=current.remove_table, type="tertiary", help=forgets)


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
            lambda: write_project(project, page),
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
    with st.expander("Generator", key="generator", icon=":material/casino:"):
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
