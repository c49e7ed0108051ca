"""The list of lessons."""

import streamlit as st

from playground import words
from playground.lessons.authoring import UNTITLED
from playground.lessons.course import AUTHORED, CHAPTERS, COURSE

from ..state import session


def show() -> None:
    current = session()
    project, view = current.project, current.settings.view
    following = view.lesson or next((n for n in COURSE if n not in project.finished), 0)
    st.markdown(
        "Take them in order. Each is a few minutes, and your own work waits until you leave."
    )
    if given := project.given:
        _entry(
            AUTHORED, given.title or UNTITLED, "Written by someone who uses this app.", following
        )
    chapters = [
        (f"{n}\\. {name}", entries) for n, (name, entries) in enumerate(CHAPTERS.items(), 1)
    ]
    for first in range(0, len(chapters), 3):
        for column, (chapter, entries) in zip(
            st.columns(3, border=True), chapters[first:], strict=False
        ):
            with column:
                st.markdown(f"**{chapter}**")
                for entry in entries:
                    _entry(entry.number, entry.title, entry.about, following)


def _entry(number: int, title: str, about: str, following: int) -> None:
    current = session()
    view = current.settings.view
    with st.container(gap=None, key=f"entry-{number}"):
        st.button(
            words.markdown(title),
            f"lesson {number}",
            on_click=current.open_lesson,
            args=(number, view.part if view.lesson == number else 1),
            type="primary" if number == following else "secondary",
            icon=":material/check:" if number in current.project.finished else None,
            size="small",
        )
        st.caption(words.markdown(about))
