"""Small pieces of layout that several sections use."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from playground import words
from playground.jobs import Job
from playground.listing import Listing
from playground.views.rows import Sheet
from playground.workspace import Result


def table(listing: Listing) -> None:
    """Cells of a dataframe are plain text, unlike those of `st.table`."""
    frame = listing.frame
    config = {name: st.column_config.Column(help=text) for name, text in listing.hints.items()}
    first = frame.columns[0]  # names go there, and Streamlit would cut them short
    longest = max(len(str(name)) for name in (first, *frame[first]))
    config[first] = st.column_config.Column(width=min(30 + 8 * longest, 380))
    height: Any = "content" if len(frame) <= 16 else 500
    writers: Any = listing.number_writers
    shown = frame.style.format(writers, na_rep="") if writers else frame
    st.dataframe(shown, hide_index=True, column_config=config, height=height, placeholder="")


def rows(sheet: Sheet) -> None:
    # Streamlit's "plain" writes 20 places, so 1900 can come out as 1899.9999999999998.
    formats = {name: "%.15g" for name, kind in sheet.frame.dtypes.items() if kind.kind == "f"}
    formats |= {name: f"%,.{min(places, 20)}f" for name, places in sheet.places.items()}
    config: Any = {name: st.column_config.NumberColumn(format=way) for name, way in formats.items()}
    height: Any = "content" if len(sheet.frame) <= 12 else 480
    st.dataframe(sheet.frame, hide_index=True, column_config=config, height=height, placeholder="")
    say(sheet.note)


def say(text: str) -> None:
    if text:
        st.caption(words.markdown(text))


def download(label: str, name: str, make: Callable[[], bytes], **options: Any) -> None:
    """The file is made on the click, not on every rerun."""
    st.download_button(label, make, name, on_click="ignore", icon=":material/download:", **options)


def on_request(label: str, job: Job[Result]) -> Result | None:
    return job.result() if job.is_quick or st.button(label) else None
