"""Widgets that hold no state of their own: each shows a value and reports a change."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.typing import UploadedFile

from core import InputError
from playground import words
from playground.settings import SETTINGS
from playground.sources import File
from playground.typing_in import Like, typed_number

from .server.internals import release_upload
from .state import session, tab

INTO_VIEW = """<script>setTimeout(() => document.querySelector(".st-key-%s")
  ?.scrollIntoView({ block: "nearest" }), 100)</script>"""  # once its widgets have their size


def control(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    on_change: Callable[[Any], None],
    clearable: bool = False,
    **options: Any,
) -> None:
    _show(key, value)
    own = tab()

    def report() -> None:
        new = st.session_state[key]
        own.complaints, own.refusal = {}, own.refusal if key.startswith("refused") else None
        # A box can be emptied, and a browser can still hold a choice from an older list.
        offered = "options" not in options or isinstance(new, list) or new in options["options"]
        if clearable if new is None else offered:
            on_change(new)

    widget(label, key=key, on_change=report, **options)


def after_edits(action: Callable[[], None]) -> Callable[[], None]:
    """For a click that takes the screen as it is. What was just typed may arrive along with it."""
    return lambda: tab().last_of_all.append(action)


def setting(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
    """A widget for one field of the settings, held to that field's range."""
    current = session()
    if between := SETTINGS[name].between:
        low, high = map(type(between[0]), between)
        # A number box would keep showing a value past its maximum; a notice names the limit.
        options |= {"min_value": low, "max_value": high if widget is st.slider else None}
    value = current.settings[name]
    shown = list(value) if isinstance(value, tuple) else value
    control(widget, label, name, shown, lambda new: current.try_change(**{name: new}), **options)


def text_box(
    label: str, key: str, text: str, on_text: Callable[[str], None], **options: Any
) -> None:
    """If `on_text` refuses what was typed, the reason stands under the box."""
    own = tab()

    def report(typed: str) -> None:
        try:
            on_text(typed.strip())
        except InputError as error:
            own.complaints = {key: str(error)}

    with st.container():
        control(st.text_input, label, key, text, report, autocomplete="off", **options)
        if complaint := own.complaints.get(key):
            st.warning(words.markdown(complaint))


def number_box(
    label: str,
    key: str,
    value: float | None,
    on_change: Callable[[Any], None],
    like: Like,
    **options: Any,
) -> None:
    """A browser's own number box drops the marks that its language does not expect: 0,5 is 5."""

    def report(text: str) -> None:
        is_cleared = not text and "placeholder" in options
        on_change(None if is_cleared else typed_number(text, like))

    text_box(label, key, "" if value is None else words.typable(value), report, **options)


def number_setting(label: str, name: str, **options: Any) -> None:
    current = session()

    def report(value: float | None) -> None:
        current.change_checked(**{name: value})

    like = Like(whole=SETTINGS[name].is_whole)
    number_box(label, name, current.settings[name], report, like, **options)


def tabs(name: str, contents: dict[str, Callable[[], None]]) -> None:
    """Tabs by label, in the order of the setting's choices. Only the open one is drawn."""
    current, key_of = session(), dict(zip(contents, SETTINGS[name].choices, strict=True))
    _show(name, next(label for label, key in key_of.items() if key == current.settings[name]))

    def report() -> None:
        current.change(**{name: key_of[st.session_state[name]]})

    for each, show in zip(
        st.tabs([*contents], key=name, on_change=report), contents.values(), strict=True
    ):
        if each.open:
            with each:
                show()


def folded(
    label: str, key: str, icon: str | None, draw: Callable[[], None], is_wanted: bool = False
) -> None:
    """An expander that is drawn only while open, since each widget slows every run."""
    own = tab()
    was_wanted, was_open = own.folds.get(key, (False, False))
    if is_wanted != was_wanted:  # a lesson opens it once, and then the user has the last word
        st.session_state[key] = is_wanted
    elif was_open and key not in own.drawn:
        st.session_state[key] = True
    box = st.expander(label, key=key, on_change="rerun", icon=icon)
    own.folds[key] = is_wanted, bool(box.open)
    own.drawn.add(key)
    if box.open:
        with box:
            draw()
            if not was_open or (is_wanted and not was_wanted):
                st.html(INTO_VIEW % key.replace(" ", "-"), unsafe_allow_javascript=True)


def file_box(label: str, key: str, on_file: Callable[[File], None], **options: Any) -> None:
    """An uploader that hands its file over and empties, so it never shows one not in use."""
    own = tab()
    fresh_key = f"{key} {own.visit} {own.files_taken}"

    def take() -> None:
        # A browser may repeat a file that has been taken; it then arrives as a deleted one.
        if isinstance(file := st.session_state[fresh_key], UploadedFile):
            own.complaints = {}
            try:
                on_file(File.of(file.name, file.getvalue()))
            except InputError as error:
                own.complaints = {key: f"{file.name} was not loaded. {error}"}
            own.files_taken += 1  # only now, as a reloaded page goes by it
            release_upload(file)

    st.file_uploader(label, key=fresh_key, on_change=take, **options)
    if complaint := own.complaints.get(key):
        st.error(words.markdown(complaint), icon=":material/error:")


def _show(key: str, value: Any) -> None:
    """Write only what the widget lacks, or a rerun would undo what is being typed."""
    drawn = tab().drawn
    if key not in drawn or key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    drawn.add(key)
