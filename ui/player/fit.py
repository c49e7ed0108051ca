"""Draw the houses and the fit."""

import numpy as np

from playground import words
from playground.player.fit import SURFACE_SIDE, FitPicture

from .. import plots
from ..plots import Json
from .live import Style, live

CAMERA = {"eye": {"x": -1.15, "y": -2.0, "z": 0.6}, "center": {"x": 0, "y": 0, "z": -0.2}}


def fit_figure(picture: FitPicture, styles: list[Style]) -> Json:
    draw = (_predicted, _curve, _surface)[len(picture.points)]
    return draw(picture, styles[picture.run][0])


def _predicted(picture: FitPicture, _colour: str) -> Json:
    (label,), (span,), (actual,) = picture.labels, picture.spans, picture.houses
    traces = [plots.line("perfect", plots.OPTIMUM, 1.5, "dash", x=span, y=span)]
    for name, colour, rows in _groups(picture):
        dots = plots.dots(name, colour, *_dot(picture), x=actual[rows])
        traces.append(_blended(dots, picture, shapes=picture.shapes[:, rows]))
    x_axis = plots.axis(f"actual {label}", span)
    return plots.figure(traces, xaxis=x_axis, yaxis=plots.axis(f"predicted {label}", span))


def _curve(picture: FitPicture, colour: str) -> Json:
    x, y = picture.houses
    traces = [
        plots.dots(name, tint, *_dot(picture), x=x[rows], y=y[rows])
        for name, tint, rows in _groups(picture)
    ]
    fit = plots.line("fit", colour, 3, x=picture.points[0])
    x_axis, y_axis = map(plots.axis, picture.labels, picture.spans)
    traces.append(_blended(fit, picture, shapes=picture.shapes))
    return plots.figure(traces, xaxis=x_axis, yaxis=y_axis)


def _surface(picture: FitPicture, colour: str) -> Json:
    size, side = 2.5 if picture.houses.shape[1] > 20 else 5, SURFACE_SIDE
    traces = [
        plots.dots(name, tint, size * (0.8 if rows.start else 1), 1, type="scatter3d")
        | dict(zip("xyz", picture.houses[:, rows], strict=True))
        for name, tint, rows in _groups(picture)
    ]
    corner = np.arange(side * side).reshape(side, side)[:-1, :-1].ravel()
    mesh = {
        "type": "mesh3d",
        "name": "fit",
        "color": colour,
        "opacity": 0.5,
        "lighting": {"ambient": 0.9, "diffuse": 0.3, "specular": 0},
        "x": picture.points[0],
        "y": picture.points[1],
        "i": np.append(corner, corner),
        "j": np.append(corner + 1, corner + side),
        "k": np.tile(corner + side + 1, 2),
    }
    traces.append(_blended(mesh, picture, shapes=picture.shapes, side=side))
    space: Json = {"aspectmode": "cube", "camera": CAMERA}
    for letter, label, span in zip("xyz", picture.labels, picture.spans, strict=True):
        space[f"{letter}axis"] = plots.axis(label, span, nticks=5, showspikes=False)
        space[f"{letter}axis"]["title"] = {"text": words.chart_text(label, 22)}
    chart = plots.figure(traces, scene=space, margin={"l": 0, "r": 0, "t": 0, "b": 0})
    legend = {"itemsizing": "constant", "yanchor": "top", "bgcolor": "rgba(0,0,0,0)"}
    chart["layout"]["legend"] |= legend
    return chart


def _groups(picture: FitPicture) -> list[tuple[str, str, slice]]:
    training = ("Training", plots.ROWS, slice(picture.training))
    held = ("Held out", plots.HELD_OUT, slice(picture.training, None))
    return [training, held] if picture.training < picture.houses.shape[1] else [training]


def _dot(picture: FitPicture) -> tuple[float, float]:
    """Size and opacity."""
    return (8, 0.95) if picture.houses.shape[1] < 60 else (5, 0.65)


def _blended(trace: Json, picture: FitPicture, **more: object) -> Json:
    span = picture.spans[-1]
    bounds = (span + np.array([-1e4, 1e4]) * np.ptp(span)).tolist()
    return live(trace, picture.run, "blend", amounts="fit", bounds=bounds, **more)
