"""Small pieces of layout that several sections use."""

from collections.abc import Callable, Hashable
from typing import Any

import pandas as pd
import streamlit as st

from .. import words
from ..state import session
from ..workspace import Result

# Work on more values than this waits for a click, and is not redone at every change.
AT_ONCE = 2_500_000


def table(rows: Any, hints: dict[str, str] | None = None) -> None:
    """Cells of a dataframe are plain text, unlike those of `st.table`."""
    frame = pd.DataFrame(rows)
    config = {name: st.column_config.Column(help=text) for name, text in (hints or {}).items()}
    first = frame.columns[0]  # names go there, and Streamlit would cut them short
    longest = max(len(str(name)) for name in (first, *frame[first]))
    config[first] = st.column_config.Column(width=min(30 + 8 * longest, 380))
    height: Any = "content" if len(frame) <= 16 else 500
    st.dataframe(frame, hide_index=True, column_config=config, height=height)


def say(text: str) -> None:
    if text:
        st.caption(words.markdown(text))


def download(label: str, name: str, make: Callable[[], bytes], **options: Any) -> None:
    """The file is made on the click, not on every rerun."""
    st.download_button(label, make, name, on_click="ignore", icon=":material/download:", **options)


def on_request(
    label: str, key: Hashable, size: int, compute: Callable[[], Result]
) -> Result | None:
    workspace = session().workspace
    if size > AT_ONCE and not workspace.knows(label, key) and not st.button(label):
        return None
    return workspace.remember(label, key, compute, "Cross-validating")
