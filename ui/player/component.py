"""Send a scene to the browser, and take the player's edits back into the settings."""

from functools import partial

import streamlit as st

from playground.player.grips import let_go
from playground.player.scenes import Scene
from playground.settings import Settings

from ..plots import CONFIG
from ..state import tab
from ..tab.tab import Tab
from .assets import FOLDER, STATIC
from .message import pack, to_json

LOADER = (STATIC / "loader.js").read_text(encoding="utf-8")
LOADER += f'export default (component) => mount("{FOLDER}", component);'
STYLES = "player", "charts", "hand", "layout"  # the later ones override
STYLE = "".join((STATIC / f"{name}.css").read_text(encoding="utf-8") for name in STYLES)


def play(scene: Scene, key: str) -> None:
    mount = st.components.v2.component("player", js=LOADER, css=STYLE, isolate_styles=False)
    data = message_for(scene, tab(), tab().session.settings)
    mount(key=key, data=data, on_edits_change=partial(_apply_edits, key))


def message_for(scene: Scene, own: Tab, settings: Settings) -> bytes:
    extras = {"lastEdit": own.last_edit, "visit": own.visit, "hasWebgl": own.has_webgl}
    extras |= {"secret": own.secret, "version": version_of(settings)}
    return pack(to_json(scene) | extras | {"config": CONFIG})


def version_of(settings: Settings) -> str:
    """A direct answer suits only the scene that was drawn from the same settings."""
    return str(hash(settings))


def _apply_edits(key: str) -> None:
    """The player repeats each edit until a scene confirms it, so some may have been applied."""
    own, edits = tab(), st.session_state[key].get("edits") or []
    ids = [edit["id"] for edit in edits]
    for edit in edits[ids.index(own.last_edit) + 1 if own.last_edit in ids else 0 :]:
        own.last_edit, changes = edit["id"], dict(edit.get("changes", {}))
        own.has_webgl = changes.pop("hasWebgl", own.has_webgl)
        if "grip" in edit:
            let_go(own.session, edit["grip"], edit["at"], own.has_webgl)
        elif changes:
            own.session.try_change(**changes)
