"""Draw the learning curve."""

from playground import words
from playground.player.curve import CurvePicture, Line

from .. import plots
from ..plots import Json
from .live import Style, live

STEP_ZERO = 0.4  # where step 0 is drawn on a log axis, which has no zero


def curve_figure(picture: CurvePicture, styles: list[Style]) -> Json:
    traces: list[Json] = []
    for line in picture.lines:
        colour, dash = styles[line.run]
        colour = plots.HELD_OUT if line.column == "held" else colour
        traces += _curve(line, colour, dash, picture)
    if lowest := picture.lowest:
        x = [max(lowest.step, STEP_ZERO * picture.log_steps)]
        hover = f"lowest held-out cost, at step {lowest.step:,}<extra></extra>"
        traces.append(
            plots.rings("lowest", plots.HELD_OUT, 14, x=x, y=[lowest.cost], hovertemplate=hover)
        )
    return plots.figure(
        traces,
        xaxis=step_axis(picture.end, picture.log_steps, picture.unit),
        yaxis=plots.axis(picture.label, picture.span, picture.log_cost),
        shapes=[_goal(height, picture.goal * (not i)) for i, height in enumerate(picture.goals)],
    )


def _goal(height: float, name: str) -> Json:
    across = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": height, "y1": height}
    label = {"text": name, "textposition": "start", "font": {"color": plots.OPTIMUM}}
    style = {"color": plots.OPTIMUM, "width": 1.5, "dash": "dash"}
    return across | {"line": style, "label": label, "layer": "between"}


def _curve(line: Line, colour: str, dash: str, picture: CurvePicture) -> list[Json]:
    run, label = line.run, line.label
    where = {"x": "step", "y": line.column, "leftmost": STEP_ZERO * picture.log_steps}
    hover = picture.unit + " %{x:,.0f}<br>%{y}"
    quiet: Json = {"showlegend": False, "hoverinfo": "skip"}
    return [
        live(plots.line(label, colour, 1.5, dash, opacity=0.3, **quiet), run, "whole", **where),
        live(plots.line(label, colour, 2.5, dash, hovertemplate=hover), run, "trail", **where),
        live(plots.dots(label, colour, 9, 1, **quiet), run, "head", **where),
    ]


def step_axis(end: int, log: bool, unit: str = "step") -> Json:
    if not log:
        return plots.axis(unit, [-0.02 * end, 1.03 * end])
    powers = range(16) if end < 1e4 else range(2, 16, 2) if end < 1e6 else range(3, 16, 3)
    labels = ["0", *(words.number(10**power) for power in powers)]
    ticks: Json = {"tickvals": [STEP_ZERO, *(10.0**power for power in powers)], "ticktext": labels}
    return plots.axis(unit, [STEP_ZERO * 0.85, end * 1.3], True, tickangle=0, **ticks)
