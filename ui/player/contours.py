"""Draw the contours and the path on them."""

import numpy as np

from playground.player.contours import ContourPicture

from .. import plots
from ..plots import Json
from .live import Style, live

HOVER: Json = {"hovertemplate": "%{x}, %{y}<extra></extra>", "showlegend": False}
RINGS: Json = {
    "fill": "toself",  # every other band, since the rings run in opposite directions
    "fillcolor": "rgba(128,128,128,0.06)",
    "showlegend": False,
    "hoveron": "points",
    "hoverinfo": "text",
}
CROSS = {"symbol": "x-thin", "line": {"color": plots.OPTIMUM, "width": 2.5}}


def contour_figure(picture: ContourPicture, styles: list[Style]) -> Json:
    # One trace, broken between the rings: Plotly's time goes by the number of traces.
    turned = (ring[:: (-1) ** place] for place, (_, ring) in enumerate(picture.rings))
    x, y = np.vstack([part for ring in turned for part in (ring, [np.nan] * 2)]).T
    costs = [cost for cost, ring in picture.rings for _ in range(len(ring) + 1)]
    traces = [plots.line("contours", "rgba(133,146,163,0.55)", 1, x=x, y=y, text=costs, **RINGS)]
    is_race = len(picture.runs) > 1
    for run, label in picture.runs.items():
        (colour, dash), where = styles[run], {"x": "across", "y": "up", "last": picture.last_step}
        trail = plots.line(label if is_race else "path", colour, 2 if is_race else 1.3, dash)
        trail |= HOVER | {"showlegend": is_race}
        trail |= {"mode": "lines+markers", "marker": {"color": colour, "size": 3.5}}
        head = plots.dots("now", colour, 10, 1, showlegend=False)
        traces += [live(trail, run, "trail", **where), live(head, run, "head", **where)]
    if picture.optimum is not None:
        x, y = picture.optimum[:, None]
        traces.append(plots.dots("optimum", plots.OPTIMUM, 13, 1, marker=CROSS, x=x, y=y, **HOVER))
    # Equal axes show the true shape. The zoom gives that up to show the zig-zag.
    equal: Json = {} if picture.last_step else {"scaleanchor": "x"}
    return plots.figure(
        traces,
        margin=plots.MARGIN | {"t": 8, "l": 70},
        xaxis=plots.axis(picture.labels[0], picture.spans[0], showgrid=False),
        yaxis=plots.axis(picture.labels[1], picture.spans[1], showgrid=False, **equal),
    )
