"""What a browser session holds, and widgets that show a setting and change it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, get_args

import streamlit as st
from streamlit.typing import UploadedFile

from core import InputError
from playground import words
from playground.lessons import scenes_of
from playground.pins import Pin
from playground.settings import RANGES, TYPE_OF, Settings, checked
from playground.sources import Upload
from playground.typing_in import Like, typed_number
from playground.workspace import Workspace
from tabular import Model, ReadOptions
from tabular.model.explanation import House

from .server.internals import release_upload


@dataclass(frozen=True, eq=False)
class SavedModel:
    name: str
    model: Model
    house: House = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Refusal:
    """A file that could not be read, kept so that its reading can be corrected."""

    file: Upload
    options: ReadOptions
    error: InputError


@dataclass(eq=False)
class Session:
    settings: Settings
    workspace: Workspace
    notices: list[str] = field(default_factory=list)  # shown until the next change
    pins: list[Pin] = field(default_factory=list)
    before_lesson: Settings | None = None
    # Where the user left each table, so that switching to another and back loses nothing.
    left_at: dict[str, Settings] = field(default_factory=dict)
    saved_model: SavedModel | None = None
    houses_file: Upload | None = None
    houses_reading: ReadOptions = ReadOptions()
    refusal: Refusal | None = None
    complaints: dict[str, str] = field(default_factory=dict)  # by the control that they are about
    held_out: int | None = None  # once the user has chosen a share, new files get it too
    has_webgl: bool = True
    own_house: House = field(default_factory=dict)  # typed in
    incoming: tuple[Upload, ReadOptions | None] | None = None  # uploaded, and not yet read
    files_taken: int = 0
    page: str = ""
    drawn: set[str] = field(default_factory=set)  # on this page; another page has its own widgets
    last_edit: str = ""  # the player's id for the latest edit that has been applied

    def adopt(self, settings: Settings, *notices: str) -> None:
        """Make these the current settings. Another model starts at its end, not at an old pause."""
        old = self.settings
        if settings.problem != old.problem and settings.view.step == old.view.step:
            settings = settings.changed(step=None, compare_step=None)
        if settings.data.source != old.data.source and not self.is_in_scene:
            self.left_at[old.data.source] = old
        self.settings, self.notices = settings, list(notices)
        self.complaints, self.refusal = {}, None
        self._forget_unused_uploads()

    def change(self, **values: Any) -> None:
        self.adopt(self.settings.changed(**values))

    def change_checked(self, **raw: Any) -> None:
        self.change(**{name: checked(name, value) for name, value in raw.items()})

    @property
    def house(self) -> House:
        return self.saved_model.house if self.saved_model else self.own_house

    def type_house(self, house: House, name: str, value: Any) -> None:
        """Keep the whole house, so that it stays the same one when the model changes."""
        self.house.update(house | {name: value})
        self.complaints = {}

    def load_model(self, name: str, model: Model) -> None:
        self.saved_model, self.complaints = SavedModel(name, model), {}

    def try_change(self, **raw: Any) -> None:
        """Apply the JSON-like values that are valid, and name the others."""
        values, complaints = {}, []
        for name, value in raw.items():
            try:
                values[name] = checked(name, value)
            except InputError as error:
                complaints.append(str(error))
        self.adopt(self.settings.changed(**values), *complaints)

    def leave_lesson(self) -> None:
        """Bring back what was on screen before it."""
        own = self.before_lesson or Settings() if self.is_in_scene else self.settings
        self.adopt(own.changed(lesson=0))
        self.before_lesson = None

    @property
    def is_in_scene(self) -> bool:
        """Whether a lesson has replaced the user's own data and settings."""
        return bool(scenes_of(self.settings.view.lesson))

    def _forget_unused_uploads(self) -> None:
        if self.settings.data.source == "upload":
            self.left_at.pop("upload", None)
        holders = [self.settings, self.before_lesson, self.left_at.get("upload")]
        used = {s.data.file for s in (*holders, *(pin.settings for pin in self.pins)) if s}
        used |= set(list(self.workspace.uploads)[-2:])  # for the browser's Back and Forward
        for fingerprint in self.workspace.uploads.keys() - used:
            del self.workspace.uploads[fingerprint]


def session() -> Session:
    current: Session = st.session_state["session"]
    return current


def view() -> tuple[Workspace, Settings]:
    """What every view of `playground` is made from."""
    return session().workspace, session().settings


def control(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    on_change: Callable[[Any], None],
    clearable: bool = False,
    **options: Any,
) -> None:
    """Draw a widget that holds no state of its own: it shows `value` and reports changes."""
    _show(key, value)

    def report() -> None:
        new = st.session_state[key]
        # A box can be emptied, and a browser can still hold a choice from an older list.
        offered = "options" not in options or isinstance(new, list) or new in options["options"]
        if clearable if new is None else offered:
            on_change(new)

    widget(label, key=key, on_change=report, **options)


def text_box(
    label: str, key: str, text: str, on_text: Callable[[str], None], **options: Any
) -> None:
    """If `on_text` refuses what was typed, the reason stands under the box."""

    def report(typed: str) -> None:
        try:
            on_text(typed.strip())
        except InputError as error:
            session().complaints = {key: str(error)}

    with st.container():
        control(st.text_input, label, key, text, report, autocomplete="off", **options)
        if complaint := session().complaints.get(key):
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
    like = Like(whole=TYPE_OF[name] is int)

    def report(value: float) -> None:
        session().change_checked(**{name: value})

    number_box(label, name, session().settings[name], report, like, **options)


def setting(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
    """A widget for one field of the settings, held to that field's range."""
    value = session().settings[name]
    if name in RANGES:
        options["min_value"] = RANGES[name][0]
        # A number box would keep showing a value past its maximum; a notice names the limit.
        options["max_value"] = RANGES[name][1] if widget is st.slider else None
    shown = list(value) if isinstance(value, tuple) else value
    control(widget, label, name, shown, lambda new: _set(name, new), **options)


def _show(key: str, value: Any) -> None:
    """Write only what the widget lacks, or a rerun would undo what is being typed."""
    drawn = session().drawn
    if key not in drawn or key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    drawn.add(key)


def _set(name: str, value: Any) -> None:
    session().try_change(**{name: value})


def tabs(name: str, *contents: Callable[[], None]) -> None:
    """Tabs whose choice is the setting `name`. Only the open one is drawn."""
    _show(name, session().settings[name])
    labels = get_args(TYPE_OF[name])
    made = st.tabs(labels, key=name, on_change=lambda: _set(name, st.session_state[name]))
    for tab, show in zip(made, contents, strict=True):
        if tab.open:
            with tab:
                show()


def file_box(label: str, key: str, on_file: Callable[[Upload], None], **options: Any) -> None:
    """An uploader that hands its file over and empties, so it never shows one not in use."""
    current = session()
    fresh_key = f"{key} {current.files_taken}"

    def take() -> None:
        # A browser may repeat a file that has been taken; it then arrives as a deleted one.
        if isinstance(file := st.session_state[fresh_key], UploadedFile):
            current.files_taken += 1
            on_file(Upload(file.name, file.getvalue()))
            release_upload(file)

    st.file_uploader(label, key=fresh_key, on_change=take, **options)
