"""Send a scene to the browser, and take the player's edits back into the settings."""

from functools import partial

import streamlit as st

from playground.player.scenes import Scene

from ..plots import CONFIG
from ..state import tab
from .assets import FOLDER, STATIC
from .message import pack, to_json

LOADER = (STATIC / "loader.js").read_text(encoding="utf-8")
LOADER += f'export default (component) => mount("{FOLDER}", component);'
STYLE = (STATIC / "player.css").read_text(encoding="utf-8")


def play(scene: Scene, key: str) -> None:
    mount = st.components.v2.component("player", js=LOADER, css=STYLE, isolate_styles=False)
    own = tab()
    extras = {"lastEdit": own.last_edit, "visit": own.visit, "hasWebgl": own.has_webgl}
    data = pack(to_json(scene) | extras | {"config": CONFIG})
    mount(key=key, data=data, on_edit_change=partial(_apply_edit, key))


def _apply_edit(key: str) -> None:
    own, edit = tab(), st.session_state[key].get("edit")
    if not edit:
        return
    changes = dict(edit["changes"])
    own.last_edit = edit["id"]
    own.has_webgl = changes.pop("hasWebgl", own.has_webgl)
    if changes:
        own.session.try_change(**changes)
