"""Send a scene to the browser, and take the player's edits back into the settings."""

import json
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from core.arrays import Floats

from ..plots import CONFIG, Json
from ..state import session
from .assets import FOLDER, STATIC

LOADER = (STATIC / "loader.js").read_text(encoding="utf-8")
LOADER += f'export default (component) => mount("{FOLDER}", component);'
STYLE = (STATIC / "player.css").read_text(encoding="utf-8")


def play(scene: Json, key: str) -> None:
    mount = st.components.v2.component("player", js=LOADER, css=STYLE, isolate_styles=False)
    current = session()
    extras = {"lastEdit": current.last_edit, "config": CONFIG, "hasWebgl": current.has_webgl}
    mount(key=key, data=pack(scene | extras), on_edit_change=partial(_apply_edit, key))


def _apply_edit(key: str) -> None:
    current, edit = session(), st.session_state[key].get("edit")
    if not edit:
        return
    changes = dict(edit["changes"])
    current.last_edit = edit["id"]
    current.has_webgl = changes.pop("hasWebgl", current.has_webgl)
    current.try_change(**changes)


def pack(scene: Json) -> bytes:
    """A 4-byte length, that much JSON, then the arrays that the JSON points to."""
    chunks = bytearray()

    def place(array: Any) -> Any:
        if not isinstance(array, np.ndarray):
            return array.item()  # a NumPy scalar
        start, kind = len(chunks), "f4" if array.dtype == np.float32 else "f8"
        chunks.extend(array.astype("<" + kind, copy=False).tobytes())
        chunks.extend(bytes(-len(chunks) % 8))
        return {"$array": [kind, start, array.size]}

    text = json.dumps(scene, default=place, allow_nan=False).encode()
    text += b" " * (-(len(text) + 4) % 8)  # typed arrays must start on a multiple of their size
    return len(text).to_bytes(4, "little") + text + chunks


def compact(values: Floats) -> Any:
    """Half the bytes, where float32 has the range for it."""
    largest = np.abs(values).max(initial=0)
    return values.astype(np.float32) if 1e-20 < largest < 1e37 else values
