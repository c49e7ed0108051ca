"""This browser tab's state, for the code that draws it."""

import streamlit as st

from playground.session import Session
from playground.settings import Settings
from playground.workspace import Workspace

from .tab.tab import Tab


def tab() -> Tab:
    current: Tab = st.session_state["tab"]
    return current


def session() -> Session:
    return tab().session


def view() -> tuple[Workspace, Settings]:
    """What every view of `playground` is made from."""
    current = session()
    return current.workspace, current.settings
