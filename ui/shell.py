"""What surrounds every page: the tab, the sidebar, the status line and bad input's message."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from urllib.parse import parse_qsl

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import InputError
from playground import pricing, words
from playground.old_links import page_now
from playground.opening import open_file
from playground.sources import File
from playground.status import loaded_model_line, status_line
from tabular import ReadOptions

from . import sidebar
from .cli import FILE_VARIABLE
from .sections import lesson_card
from .server.internals import came_by_back_or_forward
from .state import tab, view
from .tab.keeper import keep
from .tab.tab import Refusal, Tab

LOGO = str(Path(__file__).with_name("logo.svg"))
SIDEBAR_WIDTH = 264
STYLE = Path(__file__).with_name("page.css")


def show(page: st.Page, pages: dict[str, st.Page]) -> None:
    st.logo(LOGO)
    st.html(STYLE)
    st.html(f'<h1 class="unseen">Regression Playground: {page.title}</h1>')  # for screen readers
    own, name = _arrive(), page.title.lower()
    if (moved := page_now(name, st.query_params.to_dict())) != name:
        st.switch_page(pages[moved])
    if own.page != name:
        own.page, own.drawn = name, set()
    # The same containers on every run: a page that moved would lose its camera and zoom.
    keeper, header = st.container(key="keeper-place"), st.container()
    card, body = st.container(), st.container()
    with _showing_progress(own):
        with header, own.reading:
            _open_incoming(own)
        wanted, own.session.page_wanted = own.session.page_wanted, ""
        if wanted in pages and wanted != name:
            own.last_entry = None  # the new page's entry in the history serves for the change too
            # Streamlit would make one more entry out of any change to the query.
            query = parse_qsl(own.address, keep_blank_values=True) or st.query_params.to_dict()
            st.switch_page(pages[wanted], query_params=query)
        with keeper:
            if keep(own):
                st.rerun()
        if own.is_asking:
            header.caption("Looking for this link's file…")
            return
        _draw(own, page, header, card, body)


def _arrive() -> Tab:
    if "tab" not in st.session_state:
        own = st.session_state["tab"] = Tab()
        own.session.open_link(st.query_params.to_dict())
        awaits_file = own.session.settings.data.source == "upload"
        if (path := os.environ.get(FILE_VARIABLE)) and (awaits_file or not st.query_params):
            try:
                own.incoming = File.of(Path(path).name, Path(path).read_bytes()), None
            except OSError as error:
                own.session.notices.append(f"{Path(path).name} could not be opened. {error}")
        own.is_asking = awaits_file or own.incoming is not None
        own.came_by_link = bool(st.query_params)
    elif came_by_back_or_forward() and st.query_params:
        tab().session.open_link(st.query_params.to_dict())
        tab().session.page_wanted = ""  # or Back could never get past a short link
        tab().last_entry, tab().refusal, tab().complaints = None, None, {}
    while tab().last_of_all:
        tab().last_of_all.pop(0)()
    return tab()


@contextmanager
def _showing_progress(own: Tab) -> Iterator[None]:
    """Not in callbacks: drawing a spinner lets a later click cut the work short."""
    own.session.workspace.busy = st.spinner
    try:
        yield
    finally:
        own.session.workspace.busy = nullcontext


def _open_incoming(own: Tab) -> None:
    if not own.incoming or own.is_asking:  # the command's file waits for any earlier work
        return
    (file, options), own.refusal = own.incoming, None
    try:
        own.session.page_wanted = open_file(own.session, file, options) or ""
    except InputError as error:
        own.refusal = Refusal(file, options or ReadOptions(), error.with_traceback(None))
    own.incoming = None
    own.drawn.discard("source")  # its choice may be the same, under another label


def _draw(
    own: Tab, page: st.Page, header: DeltaGenerator, card: DeltaGenerator, body: DeltaGenerator
) -> None:
    said: set[str] = set()

    @contextmanager
    def saying_what_is_wrong(place: DeltaGenerator) -> Iterator[None]:
        """One part's trouble does not hide the others, and is said once."""
        try:
            yield
        except InputError as error:
            if str(error) not in said:
                place.error(words.markdown(str(error)), icon=":material/error:")
            said.add(str(error))

    loaded = None
    with saying_what_is_wrong(header):
        loaded = pricing.loaded_model(own.session) if own.page == "predict" else None
        with st.sidebar:
            sidebar.show(loaded)
    with saying_what_is_wrong(header), header:
        line = loaded_model_line(loaded[0].name, loaded[1]) if loaded else status_line(*view())
        st.caption(words.markdown(line))
    for notice in own.session.notices:
        header.warning(words.markdown(notice), icon=":material/warning:")
    with card:
        if own.page != "learn":
            lesson_card.show()
    with saying_what_is_wrong(body), body:
        if own.session.is_concealed and own.page not in ("train", "learn", "data"):
            st.info("This page would give the exercise away. Reveal the answers to see it.")
        else:
            page.run()
