"""The parts of a scene, in the shape that the browser reads."""

from collections.abc import Hashable, Mapping
from typing import Any, Literal

from ..plots import Json

Motion = Literal["whole", "trail", "head", "blend"]


def live(trace: Json, lane: int, motion: Motion, **columns: Any) -> Json:
    """A trace that follows a lane's frames: all of them, those so far, or the current one.

    A "blend" adds up fixed `shapes` in the amounts that the current frame gives.
    """
    return {**trace, "live": {"lane": lane, "motion": motion, **columns}}


def panel(title: str, figure: Json, about: Hashable, note: str = "", *controls: Json) -> Json:
    """The user's zoom and camera are kept for as long as `about` stays the same."""
    return {
        "title": title,
        "figure": figure,
        "about": str(hash(about)),
        "note": note,
        "controls": controls,
    }


def choice(name: str, label: str, value: str, options: Mapping[str, str]) -> Json:
    return {"name": name, "label": label, "value": value, "options": list(options.items())}


def switch(name: str, label: str, value: bool) -> Json:
    return {"name": name, "label": label, "value": value}
