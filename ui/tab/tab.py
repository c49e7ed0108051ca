"""What the server holds for one browser tab. It goes when Streamlit lets the session go."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from core import InputError
from playground.lessons.lesson import Step
from playground.session import Session
from playground.settings import Settings
from playground.sources import File
from tabular import ReadOptions


@dataclass(frozen=True, eq=False)
class Refusal:
    """A file that could not be read, kept so that its reading can be corrected."""

    file: File
    options: ReadOptions
    error: InputError


@dataclass(eq=False)
class Tab:
    session: Session = field(default_factory=Session)
    secret: str = field(default_factory=secrets.token_urlsafe)  # only this tab is ever told it
    visit: str = field(
        default_factory=lambda: secrets.token_hex(4)
    )  # tells the player of a new one
    greeting: str = ""  # the id of the latest that has been answered
    earlier_secret: str = ""  # of the session whose work was taken back
    came_by_link: bool = False
    is_asking: bool = False  # whether the link's file may be this tab's own, from before a reload

    # The browser's history has an entry for each real change.
    changes: int = 0
    last_entry: Settings | None = None
    address: str = ""  # the query, as it was last written

    # Passing things, which are no part of the user's work.
    incoming: tuple[File, ReadOptions | None] | None = None  # uploaded, and not yet read
    reading: threading.Lock = field(default_factory=threading.Lock)  # held while that is read
    refusal: Refusal | None = None
    complaints: dict[str, str] = field(default_factory=dict)  # by the control that they are about
    stopped_search: object = None
    removed_steps: list[tuple[int, Step]] = field(default_factory=list)  # each with its place
    step_boxes: dict[str, dict[str, Any]] = field(default_factory=dict)  # typed, and not yet used
    last_of_all: list[Callable[[], None]] = field(default_factory=list)  # see `widgets.after_edits`
    has_webgl: bool = True
    last_edit: str = ""  # the player's id for the latest edit that has been applied
    files_taken: int = 0
    table_edits: int = 0
    page: str = ""
    folds: dict[str, tuple[bool, bool]] = field(default_factory=dict)  # wanted open, and open
    drawn: set[str] = field(default_factory=set)  # on this page; another page has its own widgets

    def __post_init__(self) -> None:
        TABS[self.secret] = self


TABS: WeakValueDictionary[str, Tab] = WeakValueDictionary()
