"""Small pieces of layout that several sections use."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from playground import words
from playground.jobs import Job
from playground.listing import Listing, Writer
from playground.views.rows import Sheet
from playground.workspace import Result

PAGES = Path(__file__).parents[2] / "pages"


def table(listing: Listing) -> None:
    """Cells of a dataframe are plain text, unlike those of `st.table`."""
    frame, writers, config = listing.frame.copy(deep=False), listing.number_writers, {}
    formats: Any = dict(writers)
    for place, name in enumerate(frame.columns):
        # Streamlit's own width suits the usual cell, and cuts the longest short.
        longest = max(map(len, (name, *map(writers.get(name, str), frame[name].dropna()))))
        config[name] = st.column_config.Column(
            help=listing.hints.get(name),
            width=min(30 + 7 * longest, 640) if place else min(30 + 8 * longest, 380),
            alignment="right" if name in writers else None,
        )
        if name in writers and _is_huge(frame[name]):
            frame[name], formats[name] = _as_text(frame[name], writers[name]), str.lstrip
    height: Any = "content" if len(frame) <= 16 else 500
    shown = frame.style.format(formats, na_rep="") if writers else frame
    st.dataframe(shown, hide_index=True, column_config=config, height=height, placeholder="")


def rows(sheet: Sheet) -> None:
    frame = sheet.frame.copy(deep=False)
    # Streamlit's "plain" writes 20 places, so 1900 can come out as 1899.9999999999998.
    formats = {name: "%.15g" for name, kind in frame.dtypes.items() if kind.kind == "f"}
    formats |= {name: f"%,.{min(places, 20)}f" for name, places in sheet.places.items()}
    config: Any = {name: st.column_config.NumberColumn(format=way) for name, way in formats.items()}
    for name in [name for name in formats if _is_huge(frame[name])]:
        frame[name] = _as_text(frame[name], "{:.15g}".format)
        config[name] = st.column_config.Column(alignment="right")
    height: Any = "content" if len(frame) <= 12 else 480
    st.dataframe(frame, hide_index=True, column_config=config, height=height, placeholder="")
    say(sheet.note)


def _is_huge(column: "pd.Series[float]") -> bool:
    """Streamlit shows an error in place of a number from 2^53 up."""
    return bool(column.abs().between(2**53, np.inf, inclusive="left").any())


def _as_text(column: "pd.Series[float]", write: Writer) -> "pd.Series[str]":
    """Text that sorts as the numbers do: each starts with its rank, in binary made of blanks."""
    known, blanks = column.dropna(), str.maketrans("01", "\t ")
    width = len(known).bit_length()
    ranks = (f"{int(rank):0{width}b}".translate(blanks) for rank in known.rank(method="dense"))
    texts = [rank + write(value) for rank, value in zip(ranks, known, strict=True)]
    return pd.Series(texts, known.index, dtype="str").reindex(column.index)


def say(text: str) -> None:
    if text:
        st.caption(words.markdown(text))


def download(label: str, name: str, make: Callable[[], bytes], **options: Any) -> None:
    """The file is made on the click, not on every rerun."""
    st.download_button(label, make, name, on_click="ignore", icon=":material/download:", **options)


def on_request(label: str, job: Job[Result]) -> Result | None:
    return job.result() if job.is_quick or st.button(label) else None
