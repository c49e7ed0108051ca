"""The server's half of `keeper.js`, which writes the address and remembers the tab's work."""

import math
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from core import InputError
from playground.opening import recovered
from playground.project_file import read_index, read_pins, write_index

from .routes import RETURNED
from .tab import TABS, Tab

SCRIPT = Path(__file__).with_name("keeper.js").read_text(encoding="utf-8")


def keep(tab: Tab) -> bool:
    """Returns whether the tab's earlier work came back, so that the page must be drawn afresh."""
    session, project = tab.session, tab.session.project
    if (entry := project.settings.unpaused) != tab.last_entry:
        tab.changes += tab.last_entry is not None
        tab.last_entry = entry
    tab.address = session.address()
    data = {
        "secret": tab.secret,
        "address": tab.address,
        "changes": tab.changes,
        "page": tab.page,
        "index": write_index(project, tab.page).decode(),
        "files": [file.fingerprint for file in project.files],
        "taken": tab.files_taken,
        "answered": tab.greeting,
        "asking": tab.is_asking,
    }
    mount = st.components.v2.component("keeper", js=SCRIPT)
    greeting = mount(key="keeper", data=data, on_greeting_change=lambda: None).get("greeting")
    if not greeting or greeting["id"] == tab.greeting:
        return False
    tab.greeting, tab.is_asking = greeting["id"], False
    # Greetings can overlap, and the second must not undo what was done since the first.
    if greeting["secret"] not in ("", tab.secret, tab.earlier_secret):
        tab.earlier_secret = greeting["secret"]
        take_back(tab, greeting)
    if went_to := greeting.get("wentTo"):
        session.open_link(dict(parse_qsl(went_to, keep_blank_values=True)))
        tab.last_entry = None
    if pins := read_pins(greeting.get("pins", [])):
        session.adopt(session.project.with_pins_back(pins), *session.notices)
    return True


def take_back(tab: Tab, greeting: dict[str, Any]) -> None:
    session, earlier = tab.session, TABS.get(greeting["secret"])
    found = RETURNED.pop(greeting["secret"], {})
    if earlier:
        with earlier.reading:  # wait, so that a large file is not read twice at once
            pass
    found |= {file.fingerprint: file for file in earlier.session.project.files} if earlier else {}
    with suppress(InputError):  # an index from a newer release is left alone
        opened = read_index(greeting["index"].encode())
        files = [
            replace(found[key], name=name) for key, name in opened.names.items() if key in found
        ]
        project, notices = recovered(opened, files)
        link, own = session.settings, session.notices
        project = replace(project, given=session.project.given or project.given)  # the link's
        if earlier:  # so that nothing is read, worked out or typed again
            session.workspace.learn_from(earlier.session.workspace)
            tab.step_boxes, tab.removed_steps = earlier.step_boxes, earlier.removed_steps
        session.adopt(session.project.joined_by(project))
        # A new page's address may be another than the one that the tab left.
        if greeting["isNewPage"] and not greeting.get("isOvertaken"):
            session.open_settings(link)
            notices += own
        session.notices += notices
        tab.last_entry = None
        if tab.incoming and greeting["isNewPage"] and (earlier or tab.came_by_link):
            # A reload carries on. It opens the command's file again only for want of its rows.
            key = tab.incoming[0].fingerprint
            if key != session.settings.data.file or session.project.file(key):
                tab.incoming = None
    _take_over_upload(tab, earlier, greeting)


def _take_over_upload(tab: Tab, earlier: Tab | None, greeting: dict[str, Any]) -> None:
    """The tab may have left before it heard what became of a file."""
    session = tab.session
    if earlier and (earlier.incoming or earlier.files_taken > greeting.get("taken", math.inf)):
        session.adopt(session.project.joined_by(earlier.session.project), *earlier.session.notices)
        tab.incoming, tab.refusal = earlier.incoming, earlier.refusal
        tab.complaints = earlier.complaints
        session.workspace.learn_from(earlier.session.workspace)  # the link displaced its table
    elif name := greeting.get("sending"):
        session.notices.append(f"The upload of {name} was cut short. Upload it again.")
