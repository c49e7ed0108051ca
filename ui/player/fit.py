"""Draw the houses and the fit."""

import numpy as np

from playground.player.fit import SURFACE_SIDE, FitPicture, Touch

from .. import plots
from ..plots import Json
from .live import Style, live

EYE = {"x": -1.4, "y": -2.45, "z": 0.75}


def fit_figure(picture: FitPicture, styles: list[Style]) -> Json:
    draw = (_predicted, _curve, _surface)[len(picture.points)]
    chart = draw(picture, colour := styles[picture.run][0])
    if picture.batches:
        kind, size = ("scatter3d", 6) if len(picture.points) == 2 else ("scatter", 12)
        rings = plots.rings("batch", colour, size, type=kind, hoverinfo="skip")
        columns = dict(zip("xyz", picture.batches, strict=False))
        chart["data"].append(live(rings, picture.run, "frame", optional=True, **columns))
    return chart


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
    if touch := picture.touch:
        traces[0] = live(traces[0], picture.run, "houses")
        if touch.errors != "none":
            traces.insert(0, _errors(picture, touch))
    fit = plots.line("fit", colour, 3, x=picture.points[0])
    x_axis, y_axis = map(plots.axis, picture.labels, picture.spans)
    traces.append(_blended(fit, picture, shapes=picture.shapes))
    return plots.figure(traces, xaxis=x_axis, yaxis=y_axis)


def _errors(picture: FitPicture, touch: Touch) -> Json:
    x, y = picture.houses[:, : picture.training]
    squares = touch.errors == "squares"
    width = 1.2 if len(x) < 60 else 0.4 if squares else 0.8
    trace = plots.line("errors", plots.ERRORS, width, x=x, y=y, hoverinfo="skip", opacity=0.6)
    trace |= {"fill": "toself", "fillcolor": "rgba(220,75,30,0.2)"} if squares else {}
    more: Json = {"shapes": touch.fitted, "bounds": _bounds(picture), "squares": squares}
    return live(trace, picture.run, "errors", amounts="fitted", **more)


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
    return plots.solid_figure(traces, picture.labels, picture.spans, EYE)


def _groups(picture: FitPicture) -> list[tuple[str, str, slice]]:
    training = ("Training", plots.ROWS, slice(picture.training))
    held = ("Held out", plots.HELD_OUT, slice(picture.training, None))
    return [training, held] if picture.training < picture.houses.shape[1] else [training]


def _dot(picture: FitPicture) -> tuple[float, float]:
    """Size and opacity."""
    return (8, 0.95) if picture.houses.shape[1] < 60 else (5, 0.65)


def _blended(trace: Json, picture: FitPicture, **more: object) -> Json:
    return live(trace, picture.run, "blend", amounts="fit", bounds=_bounds(picture), **more)


def _bounds(picture: FitPicture) -> list[float]:
    span = picture.spans[-1]
    return list(span + np.array([-1e4, 1e4]) * np.ptp(span))
