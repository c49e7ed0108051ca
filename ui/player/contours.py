"""Draw the contours and the path on them."""

from playground.player.contours import ContourPicture

from .. import plots
from ..plots import Json
from .live import Style, live

HOVER: Json = {"hovertemplate": "%{x:.6~g}, %{y:.6~g}<extra></extra>", "showlegend": False}
RING: Json = {
    "fill": "toself",
    "fillcolor": "rgba(128,128,128,0.035)",
    "showlegend": False,
    "hoveron": "points",
    "hoverinfo": "name",
    "hoverlabel": {"namelength": -1},
}
CROSS = {"symbol": "x-thin", "line": {"color": plots.OPTIMUM, "width": 2.5}}


def contour_figure(picture: ContourPicture, styles: list[Style]) -> Json:
    traces = [
        plots.line(cost, "rgba(133,146,163,0.55)", 1, x=ring[:, 0], y=ring[:, 1], **RING)
        for cost, ring in picture.rings
    ]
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
        margin=plots.MARGIN | {"t": 8, "l": 64},
        xaxis=plots.axis(picture.labels[0], picture.spans[0], showgrid=False),
        yaxis=plots.axis(picture.labels[1], picture.spans[1], showgrid=False, **equal),
    )
