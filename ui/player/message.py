"""A scene as the bytes that the browser reads. `scene.d.ts` declares their shape."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np

from core.arrays import Floats
from playground.player.contours import ContourPicture
from playground.player.cost_views import BowlPicture, CutPicture
from playground.player.curve import CurvePicture, Lowest
from playground.player.fit import FitPicture, Touch
from playground.player.runs import PlayedRun
from playground.player.scenes import Picture, Scene
from playground.player.timeline import EVERY_STEP

from ..plots import Json
from .contours import contour_figure
from .cost_views import bowl_figure, cut_figure
from .curve import curve_figure
from .fit import fit_figure
from .live import Style, style_of

FIGURES: dict[type, Callable[[Any, list[Style]], Json]] = {
    CurvePicture: curve_figure,
    ContourPicture: contour_figure,
    BowlPicture: bowl_figure,
    CutPicture: cut_figure,
    FitPicture: fit_figure,
}
FLOAT32_DIGITS = 6


def to_json(scene: Scene) -> Json:
    styles = [style_of(run.role, place) for place, run in enumerate(scene.runs)]
    equation = scene.equation
    precise = {"step", "equation"} if equation and equation.digits > FLOAT32_DIGITS else {"step"}
    runs = [_run(run, style, precise) for run, style in zip(scene.runs, styles, strict=True)]
    for picture in scene.pictures:
        if isinstance(picture, FitPicture):
            lit = {name: _compact(values) for name, values in picture.batches.items()}
            runs[picture.run]["frames"] = runs[picture.run]["frames"] | lit
    return {
        "layout": scene.layout,
        "unit": scene.unit,
        "longRun": EVERY_STEP,
        "step": {"name": scene.step[0], "value": scene.step[1]},
        "iterations": scene.length and vars(scene.length),
        "sliders": [
            vars(each) | {"colour": style_of(each.role)[0], "limits": [*map(vars, each.limits)]}
            for each in scene.sliders
        ],
        "controls": [*map(vars, scene.controls)],
        "runs": runs,
        "panels": [_panel(picture, styles) for picture in scene.pictures],
        "equation": equation and equation.parts(),
        "hand": scene.hand and asdict(scene.hand),
    }


def pack(message: Json | None) -> bytes:
    """A 4-byte length, that much JSON, then the arrays that the JSON points to."""
    chunks = bytearray()

    def place(array: Any) -> Any:
        if not isinstance(array, np.ndarray):
            return array.item()  # a NumPy scalar
        start, kind = len(chunks), "f4" if array.dtype == np.float32 else "f8"
        chunks.extend(array.astype("<" + kind, copy=False).tobytes())
        chunks.extend(bytes(-len(chunks) % 8))
        return {"$array": [kind, start, array.size]}

    text = json.dumps(message, default=place, allow_nan=False).encode()
    text += b" " * (-(len(text) + 4) % 8)  # typed arrays must start on a multiple of their size
    return len(text).to_bytes(4, "little") + text + chunks


def _run(run: PlayedRun, style: Style, precise: set[str]) -> Json:
    previews = None
    if run.previews:
        columns = run.previews.frames.items()
        previews = {
            "frames": {name: each if name in precise else _compact(each) for name, each in columns},
            "verdicts": [each and vars(each) for each in run.previews.verdicts],
        }
    return {
        "label": run.label,
        "colour": style[0],
        "frames": run.frames,
        "verdict": run.verdict and asdict(run.verdict),
        "slider": run.slider,
        "previews": previews,
    }


def _panel(picture: Picture, styles: list[Style]) -> Json:
    return {
        "title": picture.title,
        "figure": FIGURES[type(picture)](picture, styles),
        "about": str(hash(picture.about)),
        "note": picture.note,
        "controls": [*map(vars, picture.controls)],
        "touch": _touch(picture),
    }


def _touch(picture: Picture) -> Json | None:
    match picture:
        case ContourPicture(has_ball=True):
            return {"kind": "ball"}
        case CurvePicture(lowest=Lowest(is_early=True) as lowest):
            return {"kind": "stop", "step": lowest.step, "cost": lowest.cost}
        case FitPicture(touch=Touch(mode="line") as touch):
            return {"kind": "line", "handles": touch.handles}
        case FitPicture(touch=Touch() as touch):
            return {"kind": "houses", "rows": touch.rows, "across": touch.can_move_across}
    return None


def _compact(values: Floats) -> Any:
    """Half the bytes, where float32 has the range for it."""
    largest = np.abs(values).max(initial=0)
    return values.astype(np.float32) if 1e-20 < largest < 1e37 else values
