"""Draw the cost as a bowl, and along one weight."""

import numpy as np

from playground.player.cost_views import BowlPicture, CutPicture

from .. import plots
from ..plots import Json
from .live import Style, live

QUIET: Json = {"showlegend": False, "hoverinfo": "skip"}


def bowl_figure(picture: BowlPicture, styles: list[Style]) -> Json:
    colour, (across, up), heights = styles[picture.run][0], picture.grid, picture.heights
    surface = {
        "type": "surface",
        "name": "cost",
        "x": across,
        "y": up,
        "z": heights.tolist(),
        "colorscale": [[0, plots.OPTIMUM], [0.2, plots.ROWS], [1, plots.ROWS]],
        "showscale": False,
        "opacity": 0.4,
        "contours": {"z": {"show": True, "color": plots.ROWS, "highlight": False}}
        | {axis: {"highlight": False} for axis in "xy"},
    }
    solid, where = QUIET | {"type": "scatter3d"}, {"x": "across", "y": "up", "z": "height"}
    traces = [surface]
    if picture.optimum is not None:
        best: Json = dict(zip("xyz", picture.optimum[:, None], strict=True))
        traces.append(plots.dots("optimum", plots.OPTIMUM, 4, 1, **solid, **best))
    traces += [
        live(plots.line("path", colour, 4, **solid), picture.run, "trail", **where),
        live(plots.dots("now", colour, 6, 1, **solid), picture.run, "head", **where),
    ]
    spans = [across[[0, -1]], up[[0, -1]], np.array([-0.03, 1.03]) * heights.max()]
    return plots.solid_figure(traces, picture.labels, spans, {"x": 1.9, "y": -2.35, "z": 1.2})


def cut_figure(picture: CutPicture, styles: list[Style]) -> Json:
    run, colour, top = picture.run, styles[picture.run][0], picture.top
    curve = plots.line("cost", plots.ROWS, 2, x=picture.points)
    tangent = plots.line("tangent", plots.ERRORS, 2, hoverinfo="skip")
    landing = plots.rings("next step", colour, 13)
    shapes: Json = {"shapes": picture.shapes, "bounds": [-1e4 * top, 1e4 * top]}
    traces = [
        live(curve, run, "blend", amounts="cut", **shapes),
        live(tangent, run, "frame", x="tangent_x", y="tangent_y"),
        live(plots.line("step", colour, 1.5, **QUIET), run, "frame", x="next_x", y="next_y"),
        live(landing, run, "frame", x="next_x", y="next_y"),
        live(plots.dots("now", colour, 10, 1, **QUIET), run, "head", x="across", y="cost"),
    ]
    x_axis = plots.axis(picture.label, picture.points[[0, -1]])
    return plots.figure(traces, xaxis=x_axis, yaxis=plots.axis("cost J", [-0.1 * top, 1.05 * top]))
