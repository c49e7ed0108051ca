"""The open lesson's step, above whichever page is showing."""

from contextlib import suppress

import streamlit as st

from core import InputError
from playground import words
from playground.lessons import following, goals
from playground.lessons.authoring import UNTITLED
from playground.lessons.course import AUTHORED, number_after
from playground.lessons.lesson import Step

from ..state import session, view

LEFT_BEHIND = "This lesson was too long to travel in an address. Upload its project file."
# It runs when its text changes, and so once for each step.
TO_THE_TOP = (
    '<script>/* %d %d */ document.querySelector("[data-testid=stMain]").scrollTo(0, 0)</script>'
)


def show() -> None:
    current = session()
    if not current.settings.view.lesson:
        return
    with st.container(border=True, key="lesson-card"):
        if not (step := current.step):
            st.markdown(LEFT_BEHIND)
            st.button("Leave lesson", on_click=current.open_lesson, args=(0,), size="small")
            return
        progress = goals.Progress(False)
        with suppress(InputError):  # the page says what is wrong
            progress = goals.progress(*view(), step)
        _heading(step, progress.is_met or not step.goal)
        is_authored = current.settings.view.lesson == AUTHORED
        mark = ":gray-badge[The author writes] " * is_authored
        if step.text:
            st.markdown(
                mark + "  \n".join(map(words.markdown, filter(str.strip, step.text.splitlines())))
            )
        _task(step, progress, mark)
        place = current.settings.view.lesson, current.settings.view.part
        st.html(TO_THE_TOP % place, unsafe_allow_javascript=True)


def _heading(step: Step, is_done: bool) -> None:
    current = session()
    lesson, number = current.lesson, current.settings.view.lesson
    part = min(current.settings.view.part, len(lesson.steps))
    title = f"**{words.markdown(lesson.title or UNTITLED)}** · {part} of {len(lesson.steps)}"
    onward = (
        "Next" if part < len(lesson.steps) else "Next lesson" if number_after(number) else "Finish"
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(title + f": {words.markdown(step.title)}" * bool(step.title), width="stretch")
        for label, args in (("Previous", (number, part - 1)), ("Start again", (number, part))):
            if args[1]:
                st.button(
                    label,
                    f"lesson {label}",
                    on_click=current.open_lesson,
                    args=args,
                    type="tertiary",
                )
        st.button("Leave lesson", on_click=current.open_lesson, args=(0,), type="tertiary")
        st.button(
            onward,
            "lesson onward",
            on_click=following.go_on,
            args=(current,),
            type="primary" if is_done else "secondary",
            size="small",
        )


def _task(step: Step, progress: goals.Progress, mark: str) -> None:
    current, task = session(), goals.task_of(step)
    remark = "" if step.task and step.exhibit else progress.remark  # it is not yet explained there
    with st.container(horizontal=True, vertical_alignment="center", key="lesson-task"):
        if progress.is_met:
            said = (
                mark + words.markdown(step.then)
                if step.then
                else words.markdown(f"{task} {remark}")
            )
            st.markdown(f":green-badge[✓ Done] {said}", width="stretch")
        elif task:
            said = f"**{words.markdown(task)}** {words.markdown(remark)}"
            st.markdown(f":blue-badge[Your turn] {mark * bool(step.task)}{said}", width="stretch")
        elif step.then and not current.is_concealed:
            st.markdown(mark + words.markdown(step.then), width="stretch")
        if current.is_concealed:
            st.button(
                "Reveal the answers",
                on_click=lambda: current.change(revealed=True),
                type="tertiary",
            )
        elif step.solution and not progress.is_met:
            st.button("Show me", on_click=following.show_solution, args=(current,), type="tertiary")
