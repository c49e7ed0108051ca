"""Choosing a table: a sample, generated houses or an upload."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core import InputError
from playground.settings import DataSettings, Settings, Source
from playground.sources import (
    SAMPLE_SELECTIONS,
    SOURCE_NAMES,
    Upload,
    fitted_to,
    starting_over,
)
from tabular import ReadOptions
from tabular.guess import doubts_about, guess_selection
from tabular.houses import TRUTHS, Shape
from tabular.prepare import Selection

from ..corrections import refusal
from ..state import Refusal, control, file_box, number_setting, session, setting

SHAPE_FEATURES: dict[Shape, tuple[str, ...]] = {
    "linear": Settings().selection.features,
    "frontage × depth": ("frontage", "depth"),
    "square root": ("size",),
    "cubic": ("size",),
}


def show() -> None:
    chooser = st.container()  # filled last, since an upload changes what it shows
    _uploader()
    current = session()
    data = current.settings.data
    names = dict(SOURCE_NAMES)
    if data.source == "upload" or "upload" in current.left_at:
        names["upload"] = "Your file"
    with chooser:
        control(
            st.selectbox,
            "Data",
            "source",
            data.source,
            _switch,
            options=list(names),
            format_func=names.get,
        )
    with st.container():
        if data.source == "generated":
            _generator(data)


def _uploader() -> None:
    current = session()
    # Read here and not in the uploader's callback, which cannot show a spinner.
    file_box("Upload a table", "upload", _read_next, label_visibility="collapsed")
    if current.incoming:
        upload, options = current.incoming
        try:
            with st.spinner("Reading the file"):
                take_file(upload, options)
        except InputError as error:
            current.refusal = Refusal(upload, options or ReadOptions(), error.with_traceback(None))
        current.incoming = None
    with st.container():
        if refused := current.refusal:

            def correct(**changes: Any) -> None:
                _read_next(refused.file, replace(refused.options, **changes))

            outcome = f"{refused.file.name} was not loaded."
            refusal(outcome, refused.error, "refused", refused.options, correct)


def _read_next(upload: Upload, options: ReadOptions | None = None) -> None:
    session().incoming = upload, options


def take_file(upload: Upload, options: ReadOptions | None = None) -> None:
    """Switch to this file. If it cannot be read, this raises and nothing changes."""
    current = session()
    settings = current.settings
    awaited = (
        settings.data.source == "upload" and settings.data.file not in current.workspace.uploads
    )
    same = upload.fingerprint == settings.data.file
    reading = options or (settings.data.reading if same else ReadOptions())
    table = upload.table(reading)
    notices: list[str] = []
    if awaited or same:
        settings, notices = fitted_to(settings, table)
        if not same:
            notices.insert(0, "This file differs from the link's, so the numbers may differ too.")
    else:
        guess = guess_selection(table)
        if current.is_in_scene:
            current.leave_lesson()
        if guess.held_out and current.held_out is not None:
            guess = replace(guess, held_out=current.held_out)
        settings, notices = starting_over(current.settings, guess), doubts_about(table, guess)
    data = DataSettings(
        "upload",
        seed=settings.data.seed,
        file=upload.fingerprint,
        file_name=upload.name,
        reading=reading,
    )
    current.workspace.uploads.pop(upload.fingerprint, None)  # so that it counts as the newest
    current.workspace.uploads[upload.fingerprint] = upload
    current.own_house.clear()
    current.adopt(replace(settings, data=data), *notices)


def _switch(source: Source) -> None:
    current = session()
    if current.is_in_scene:
        current.leave_lesson()
    settings = current.settings
    if settings.data.source == source:
        return
    current.own_house.clear()
    if earlier := current.left_at.get(source):
        fresh = starting_over(settings, earlier.selection)
        current.adopt(replace(fresh, data=earlier.data, terms=earlier.terms))
        return
    fresh = starting_over(settings, SAMPLE_SELECTIONS.get(source, Settings().selection))
    current.adopt(replace(fresh, data=DataSettings(source, seed=settings.data.seed)))


def _generator(data: DataSettings) -> None:
    with st.expander("Generator", key="generator", icon=":material/casino:"):
        control(st.selectbox, "True shape", "shape", data.shape, _reshape, options=list(TRUTHS))
        number_setting("Rows", "rows")
        setting(st.slider, r"Noise (σ, in \$1000s)", "noise", step=5.0, format="%g")
        setting(st.slider, "Outliers (% of rows)", "outliers", step=1.0, format="%g")


def _reshape(shape: Shape) -> None:
    settings = session().settings
    selection = Selection("price", SHAPE_FEATURES[shape], held_out=settings.selection.held_out)
    session().adopt(starting_over(settings, selection).changed(shape=shape))
