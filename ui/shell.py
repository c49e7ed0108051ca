"""What surrounds every page: the session, the link, the sidebar and bad input's message."""

import os
from contextlib import suppress
from pathlib import Path

import streamlit as st

from core import InputError
from playground import links, words
from playground.lessons import scenes_of
from playground.settings import Settings
from playground.sources import Upload, fitted_to
from playground.status import loaded_model_line, status_line
from playground.workspace import Workspace

from . import sidebar
from .cli import FILE_VARIABLE
from .server.internals import came_by_back_or_forward
from .sidebar.data import take_file
from .state import SavedModel, Session, session, view

LOGO = str(Path(__file__).with_name("logo.svg"))
STYLE = Path(__file__).with_name("page.css")


def show(page: st.Page) -> None:
    st.logo(LOGO)
    st.html(STYLE)
    if "session" not in st.session_state:
        st.session_state["session"] = Session(Settings(), Workspace(busy=st.spinner))
        _open_link()
        _open_command_line_file()
    elif st.query_params and came_by_back_or_forward():
        _open_link()  # the browser's Back and Forward undo and redo
    if session().page != page.title:
        session().page, session().drawn = page.title, set()
    # The same containers on every run: a page that moved would lose its camera and zoom.
    header, body = st.container(), st.container()
    loaded = session().saved_model if page.title == "Predict" else None
    said = ""
    try:
        with st.sidebar:
            sidebar.show_loaded(loaded) if loaded else sidebar.show()
        with header:
            said = _show_header(loaded)
        _write_link()
        with body:
            page.run()
    except InputError as error:
        _write_link()
        if str(error) != said:
            body.error(words.markdown(str(error)), icon=":material/error:")


def _open_link() -> None:
    current = session()
    settings, complaints = links.from_query(st.query_params.to_dict())
    if settings == Settings().changed(lesson=settings.view.lesson):  # a short link, ?lesson=4
        settings = next(iter(scenes_of(settings.view.lesson).values()), settings)
    with suppress(InputError):  # the page says so if the link's file is still to come
        settings, dropped = fitted_to(settings, current.workspace.table(settings.data))
        complaints += dropped
    current.adopt(settings, *complaints)


def _open_command_line_file() -> None:
    wanted = not st.query_params or session().settings.data.source == "upload"
    if (path := os.environ.get(FILE_VARIABLE)) and wanted:
        try:
            take_file(Upload(Path(path).name, Path(path).read_bytes()))
        except (InputError, OSError) as error:
            session().notices.append(f"{Path(path).name} could not be opened. {error}")


def _show_header(loaded: SavedModel | None) -> str:
    """Returns what it said is wrong with the model, if anything."""
    current, fault = session(), ""
    try:
        line = loaded_model_line(loaded.name, loaded.model) if loaded else status_line(*view())
        st.caption(words.markdown(line))
    except InputError as error:
        st.error(words.markdown(fault := str(error)), icon=":material/error:")
    for notice in current.notices:
        st.warning(words.markdown(notice), icon=":material/warning:")
    return fault


def _write_link() -> None:
    query = links.to_query(session().settings)
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)
