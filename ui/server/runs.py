"""One run of the script at a time for each user, so that long work is never started twice."""

import threading
from contextlib import AbstractContextManager

import streamlit as st


def one_run_at_a_time() -> AbstractContextManager[bool]:
    """`runner.fastReruns = false` makes clicks wait, but not those after Stop or a reconnection."""
    lock: AbstractContextManager[bool] = st.session_state.setdefault("run lock", threading.Lock())
    return lock
