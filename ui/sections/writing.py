"""A lecturer's own lesson: its steps in order, and the two ways to share it."""

from functools import partial
from urllib.parse import urljoin

import streamlit as st

from core import InputError
from playground import words
from playground.lessons import authoring, goals
from playground.lessons.course import AUTHORED, COURSE, lesson_numbered
from playground.lessons.lesson import LONGEST_TEXT, MOST_STEPS, Step
from playground.sources import source_name

from ..state import session, tab
from ..widgets import control, text_box
from . import step_form
from .common import download, say

HOW = (
    "Set up any page as you want it seen, then open **Add to my lesson** at the foot of the "
    f"sidebar. A lesson has up to {MOST_STEPS} steps, each with {LONGEST_TEXT} characters of text."
)


def show() -> None:
    current = session()
    draft = current.project.draft
    st.markdown(HOW)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rename = partial(authoring.rename, current)
        text_box("Lesson title", "lesson title", draft.title, rename)
        _copying()
    with st.container():
        for place, step in enumerate(draft.steps):
            _step(place, step, len(draft.steps))
        _putting_back()
    if draft.steps:
        _sharing()


def _copying() -> None:
    current = session()
    given = current.project.given
    titles = {AUTHORED: given.title or authoring.UNTITLED} if given else {}
    titles |= {number: entry.title for number, entry in COURSE.items()}
    control(
        st.selectbox,
        "Copy the steps of",
        "copied lesson",
        None,
        lambda n: authoring.copy_steps(current, given if n == AUTHORED else lesson_numbered(n)),
        options=list(titles),
        format_func=titles.get,
        index=None,
        placeholder="another lesson",
    )


def _step(place: int, step: Step, count: int) -> None:
    current, own, key = session(), tab(), f"draft {place} {hash(step)}"
    about = [step.page.title(), source_name(step.settings) if step.settings else "their own data"]
    about += [*["exercise"] * step.conceals, *filter(None, [goals.task_of(step)])]

    def edit() -> None:
        if not own.step_boxes.pop(key, None):
            own.step_boxes[key] = authoring.boxes_of(step)

    def remove() -> None:
        own.removed_steps.append((place, step))
        authoring.remove_step(current, place)

    with st.container(horizontal=True, vertical_alignment="center", border=True):
        title = f"**{place + 1}\\. {words.markdown(step.title or 'Untitled')}**"
        st.markdown(f"{title}  \n{words.markdown(' · '.join(about))}", width="stretch")
        for label, action, is_off in (
            ("Up", partial(authoring.move_step, current, place, -1), place == 0),
            ("Down", partial(authoring.move_step, current, place, 1), place == count - 1),
            ("Open", partial(authoring.try_out, current, place + 1), False),
            ("Remove", remove, False),
        ):
            st.button(label, f"{label} {key}", on_click=action, disabled=is_off, type="tertiary")
        is_open = key in own.step_boxes
        st.button("Cancel" if is_open else "Edit", f"edit {key}", on_click=edit, type="tertiary")
    if is_open:
        with st.container(border=True):
            save = partial(authoring.put_step, current, place=place, instead=True)
            step_form.form(key, lambda: step, save, "Save the step")


def _putting_back() -> None:
    current, own = session(), tab()

    def put_back(place: int, step: Step) -> None:
        try:
            authoring.put_step(current, step, place)
            own.removed_steps.remove((place, step))
        except InputError as error:
            current.notices = [str(error)]

    for place, step in own.removed_steps[-1:]:
        label = words.markdown(f"Put back “{step.title or 'Untitled'}”")
        st.button(label, on_click=put_back, args=(place, step), icon=":material/undo:")


def _sharing() -> None:
    current = session()
    project, draft = current.project, current.project.draft
    with st.container(horizontal=True):
        st.button(
            "Try it as a student", on_click=authoring.try_out, args=(current,), type="primary"
        )
        download(
            "Save it with its data", "lesson.playground", lambda: authoring.as_a_project(project)
        )
    screens = [step.settings for step in draft.steps if step.settings]
    uploads = [each for each in screens if each.data.source == "upload"]
    if missing := [source_name(each) for each in uploads if not project.file(each.data.file)]:
        st.warning(words.markdown(f"Upload {missing[0]} again, or the file will lack it."))
    if link := authoring.link_to(draft, urljoin(st.context.url or "", ".")):
        st.code(link, language=None)
        say(
            "This link holds the whole lesson"
            + ", but none of your rows: it asks for your file" * bool(draft.files)
            + "."
        )
    else:
        say("This lesson is too long for a link, so share the file.")
